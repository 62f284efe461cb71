//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"

	"github.com/tidwall/gjson"

	"rouse/test/scripted"
)

const peer = "OpenCode"

// openCode is `opencode serve` in a checkout.
type openCode struct{ *process }

// startOpenCode returns nil if the peer is left out.
func (b *bench) startOpenCode(repo string) *openCode {
	if b.openCode == "" {
		return nil
	}
	config := must(json.Marshal(vars{
		"model": "scripted/bench", "enabled_providers": []string{"scripted"},
		"provider": vars{"scripted": vars{
			"npm": "@ai-sdk/openai-compatible", "models": vars{"bench": vars{}},
			"options": vars{"baseURL": b.model.url, "apiKey": scripted.Key},
		}},
		// Rouse does none of this work.
		"agent": vars{"title": vars{"disable": true}}, "formatter": false, "lsp": false, "share": "disabled",
	}))
	cmd := exec.Command(b.openCode, "serve", "--hostname", "127.0.0.1", "--port", "0")
	cmd.Dir, cmd.Env = repo, []string{"OPENCODE_CONFIG_CONTENT=" + string(config), "OPENCODE_PURE=1", "TMPDIR=" + b.tempDir()}
	for _, name := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "PROJECT_CONFIG", "CLAUDE_CODE"} {
		cmd.Env = append(cmd.Env, "OPENCODE_DISABLE_"+name+"=1")
	}
	return &openCode{b.start(cmd, `listening on (http://\S+)\s`)}
}

func (o *openCode) newSession() string { return post(o.url+"/session", "", vars{}).Get("id").Str }

// follow has to come before the prompt, since the stream has no past.
func (o *openCode) follow(sessionID string, c *cue) *listener {
	stream := must(openEvents(http.MethodGet, o.url+"/event", "", nil))
	must(stream.data()) // server.connected
	return listen(sessionFeed{stream, sessionID}, c)
}

func (o *openCode) say(sessionID string, c *cue) {
	post(o.url+"/session/"+sessionID+"/prompt_async", "", vars{"parts": []vars{{"type": "text", "text": c.prompt}}})
}

func (o *openCode) perform(c *cue) *listener {
	sessionID := o.newSession()
	l := o.follow(sessionID, c)
	o.say(sessionID, c)
	return l
}

// sessionFeed picks one session's events from the server's.
type sessionFeed struct {
	*eventStream
	sessionID string
}

func (f sessionFeed) next() (string, error) {
	data, err := f.data()
	if err != nil || gjson.GetBytes(data, "properties.sessionID").Str != f.sessionID {
		return "", err
	}
	switch gjson.GetBytes(data, "type").Str {
	case "message.part.delta":
		return gjson.GetBytes(data, "properties.delta").Str, nil
	case "session.error":
		return "", fmt.Errorf("%s failed: %.500s", peer, data)
	case "session.idle":
		return "", io.EOF
	}
	return "", nil
}

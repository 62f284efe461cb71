package adapters

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// The puppet is this test binary as an ACP agent. It takes orders from its model, one at a time,
// and writes nothing unless it is told to. Each request reports on the order before it.
const (
	puppetArgument = "puppet"
	puppetVersion  = "puppet 1.2.3"
)

func puppetFlags(t *testing.T) []string {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	return []string{"--agent-command", fmt.Sprintf("puppet='%s' %s", self, puppetArgument)}
}

func newPuppetCrew(owner *rig.Client, settings rig.Vars) *crew {
	owner.T.Helper()
	return newCrew(owner, domain.ProviderOpenAI, merged(acpAgent("puppet"), settings))
}

// order returns the puppet's report.
func (r *run) order(text string) string {
	r.T.Helper()
	r.start(scripted.Turn{Text: text})
	r.awaitRequest()
	return r.last.Prompt
}

// say returns once the server has read what the puppet wrote.
func (r *run) say(word string) {
	r.T.Helper()
	r.order("say " + word)
	stream := r.RunEvents(r.id, 0)
	defer stream.Close()
	stream.Until("text", word)
}

// dismiss lets the puppet finish, which it must do cleanly.
func (r *run) dismiss() {
	r.T.Helper()
	r.start(scripted.Turn{Text: "finish"})
	r.end(is{"status": "COMPLETED", "errorCode": ""})
}

type puppet struct {
	input *bufio.Reader
	// session holds the parameters of session/new.
	session string
}

func runPuppet() {
	if slices.Contains(os.Args, "--version") {
		fmt.Println(puppetVersion)
		return
	}
	p := &puppet{input: bufio.NewReader(os.Stdin)}
	for request := p.receive(); request.Exists(); request = p.receive() {
		var result rig.Vars
		switch request.Get("method").Str {
		case "initialize":
			result = rig.Vars{"protocolVersion": 1, "agentCapabilities": rig.Vars{"mcpCapabilities": rig.Vars{"http": true}}}
		case "session/new":
			p.session, result = request.Get("params").Raw, rig.Vars{"sessionId": "s"}
		case "session/prompt":
			p.obey()
			result = rig.Vars{"stopReason": "end_turn"}
		default:
			continue
		}
		p.send(rig.Vars{"id": request.Get("id").Value(), "result": result})
	}
}

func (p *puppet) receive() gjson.Result {
	line, _ := p.input.ReadString('\n')
	return gjson.Parse(line)
}

func (p *puppet) send(message rig.Vars) {
	message["jsonrpc"] = "2.0"
	fmt.Printf("%s\n", must(json.Marshal(message)))
}

func (p *puppet) obey() {
	for report := p.session; ; {
		verb, argument, _ := strings.Cut(nextOrder(report), " ")
		switch report = "done"; verb {
		case "say":
			p.send(rig.Vars{"method": "session/update", "params": rig.Vars{"sessionId": "s", "update": rig.Vars{
				"sessionUpdate": "agent_message_chunk", "content": rig.Vars{"type": "text", "text": argument},
			}}})
		case "ask":
			p.send(rig.Vars{"id": 1, "method": "session/request_permission", "params": rig.Vars{
				"sessionId": "s",
				"toolCall":  rig.Vars{"toolCallId": "c", "kind": "execute", "title": argument},
				"options":   []rig.Vars{{"optionId": "allowed", "name": "Yes", "kind": "allow_once"}},
			}})
			report = p.receive().Get("result.outcome.optionId").Str
		case "run":
			command := exec.Command("sh", "-c", argument)
			command.Stdout, command.Stderr = os.Stdout, os.Stderr
			report = fmt.Sprint(command.Run())
		case "exit":
			os.Exit(0)
		default:
			return
		}
	}
}

func nextOrder(report string) string {
	body := must(json.Marshal(rig.Vars{
		"model":    os.Getenv("OPENAI_MODEL"),
		"messages": []rig.Vars{{"role": "user", "content": report}},
		"tools":    []rig.Vars{{"type": "function", "function": rig.Vars{"name": "obey"}}},
	}))
	request := must(http.NewRequest(http.MethodPost, os.Getenv("OPENAI_BASE_URL")+"/chat/completions", bytes.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+os.Getenv("OPENAI_API_KEY"))
	response := must(http.DefaultClient.Do(request)) //nolint:bodyclose // The next line does.
	defer response.Body.Close()
	return gjson.GetBytes(must(io.ReadAll(response.Body)), "choices.0.message.content").Str
}

// must ends the puppet, whose standard error then appears in the run's failure.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

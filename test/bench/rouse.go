//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"rouse/test/scripted"
)

// rouse is the product, with its defaults but for the flags in serve.
type rouse struct {
	*process
	data, token          string
	workspaceID, agentID string
}

func (b *bench) startRouse(flags ...string) *rouse {
	r := &rouse{data: b.tempDir()}
	b.serve(r, flags...)
	return r
}

// serve starts a server on r's data, which may be a stopped one's.
func (b *bench) serve(r *rouse, flags ...string) {
	flags = append([]string{"serve", "--data", r.data, "--listen", "127.0.0.1:0", "--sandbox", "require", "--drain", "0", "--max-runs", "1000"}, flags...)
	if b.profiles != "" {
		flags = append(flags, "--pprof", "127.0.0.1:0")
	}
	for _, name := range []string{"claude-code", "opencode", "gemini"} {
		flags = append(flags, "--agent-command", name+"=absent-"+name)
	}
	r.process = b.start(exec.Command(b.rouse, flags...), `(http://\S+)/graphql`)
	r.token = strings.TrimSpace(string(must(os.ReadFile(filepath.Join(r.data, "owner.token")))))
}

// startTeam starts a server with a workspace that has the repo and one agent on the harness.
func (b *bench) startTeam(repo string, flags ...string) *rouse {
	r := b.startRouse(flags...)
	r.workspaceID = r.create("Workspace", vars{"name": "bench"})
	r.create("Repo", vars{"workspaceID": r.workspaceID, "name": "app", "source": repo})
	providerID := r.create("Provider", vars{"name": "scripted", "kind": "OPENAI", "baseURL": b.model.url, "apiKey": scripted.Key})
	r.agentID = r.create("Agent", vars{"workspaceID": r.workspaceID, "name": "coder", "providerID": providerID, "model": "bench"})
	return r
}

func (r *rouse) database() string { return filepath.Join(r.data, "rouse.db") }

// ask returns the first field of an operation.
func (r *rouse) ask(token, document string, variables vars) gjson.Result {
	response := post(r.url+"/graphql", token, vars{"query": document, "variables": variables})
	expect(!response.Get("errors").Exists(), "%.80s: %.500s", document, response.Get("errors").Raw)
	return response.Get("data.*")
}

func (r *rouse) create(typeName string, input vars) string {
	return r.ask(r.token, `mutation($input: Create`+typeName+`Input!) { create`+typeName+`(input: $input) { id } }`, vars{"input": input}).Get("id").Str
}

// members adds people to the workspace, and returns their tokens.
func (r *rouse) members(n int) []string {
	tokens := make([]string, n)
	for i := range tokens {
		userID := r.create("User", vars{"name": "member " + count(i)})
		r.ask(r.token, `mutation($input: SetMemberInput!) { setMember(input: $input) { id } }`,
			vars{"input": vars{"workspaceID": r.workspaceID, "userID": userID, "role": "MEMBER"}})
		tokens[i] = r.ask(r.token, `mutation($id: ID!) { createToken(input: {name: "bench", userID: $id}) { secret } }`, vars{"id": userID}).Get("secret").Str
	}
	return tokens
}

func (r *rouse) newConversation() string {
	return r.create("Conversation", vars{"workspaceID": r.workspaceID})
}

// say returns the run that the message woke.
func (r *rouse) say(conversationID string, c *cue) string {
	return r.ask(r.token, `mutation($input: SendMessageInput!) { sendMessage(input: $input) { runs { id } } }`,
		vars{"input": vars{"conversationID": conversationID, "text": c.prompt}}).Get("runs.0.id").Str
}

func (r *rouse) follow(token, runID string, c *cue) *listener {
	return listen(dial(r.url, token).follow(runID, 0), c)
}

func (r *rouse) perform(c *cue) *listener { return r.follow(r.token, r.say(r.newConversation(), c), c) }

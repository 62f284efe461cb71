package wakes

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	followPresence = `subscription($id: ID!) { presence(workspaceID: $id) { agent { name } state run { id } } }`
	orgChart       = `($id: ID!) { orgChart(workspaceID: $id) { agent { name } depth presence { state } } }`
	runTree        = `($id: ID!) { runTree(runID: $id) { run { id } aboveID relation depth } }`
)

var refusal = scripted.Turn{Status: http.StatusBadRequest, ErrorMessage: "The request is malformed."}

func (c crew) presence(name, fields string) gjson.Result {
	c.T.Helper()
	return c.read("Agent", c.ids[name], "presence { "+fields+" }").Get("presence")
}

func presenceCases(t *testing.T, server *rig.Server) {
	server.Case(t, "presence follows an agent's runs", func(t *testing.T, owner *rig.Client) {
		release := make(chan struct{})
		c := newCrew(owner, func(req request) scripted.Turn {
			if req.Turn == 0 {
				return scripted.Turn{Text: "Hm.", Hold: release, Calls: []scripted.Call{call("ask_user", rig.Vars{"question": "Which?"})}}
			}
			return refusal
		}, "tester")
		stream := c.joinedBy("VIEWER").Subscribe(followPresence, byID(c.WorkspaceID))
		assert.Equal(t, []string{"IDLE", "IDLE"}, stream.Take(2).Strings("state"))

		c.Do(`mutation($id: ID!) { takeOver(conversationID: $id) { id } }`, byID(c.ConversationID))
		runID := c.Say("Go.")
		seen := stream.Until("state", "QUEUED")
		c.Do(`mutation($id: ID!) { handBack(conversationID: $id) { id } }`, byID(c.ConversationID))
		seen = append(seen, stream.Until("state", "WORKING")...)
		close(release)
		seen = append(seen, stream.Until("state", "WAITING")...)

		asked := last(c.Subscribe(followNotifications, byID(c.WorkspaceID)).Until("kind", "QUESTION_ASKED"))
		c.Do(`mutation($id: ID!) { answerQuestion(id: $id, answer: "This.") { id } }`, byID(asked.Get("subjectID").Str))
		seen = append(seen, stream.Until("state", "FAILING")...)
		assert.Empty(t, seen.Where("agent.name", "tester"))
		assert.Equal(t, runID, last(seen).Get("run.id").Str)
		assert.Equal(t, c.Run(runID).Get("endedAt").Str, c.presence("coder", "lastActiveAt").Get("lastActiveAt").Str)
		assert.Equal(t, []string{"QUESTION_ASKED", "RUN_FAILED"}, c.notifications().Strings("kind"))
	})

	server.Case(t, "the org chart puts each agent after its superior", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, calling(), "tester", "lead", "retired")
		for name, superior := range map[string]string{"coder": "lead", "tester": "coder", "lead": "retired"} {
			c.update("Agent", c.ids[name], rig.Vars{"reportsToID": c.ids[superior]})
		}
		stream := c.Subscribe("subscription"+orgChart, byID(c.WorkspaceID))
		stream.Until("#.agent.name", `["retired","lead","coder","tester"]`)
		c.archive("retired")
		c.Finish(c.Say("@coder hello."))
		stream.Until("#.agent.name", `["lead","coder","tester"]`)
		assert.Equal(t, "[0,1,2]", c.Do("query"+orgChart, byID(c.WorkspaceID)).Get("#.depth").Raw)
	})

	server.Case(t, "the run tree is the same from any of its runs, and is for members", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, func(req request) scripted.Turn {
			if req.task == "Go." && req.Turn > 0 {
				return scripted.Turn{Text: "@tester look."}
			}
			return calling(call("task", rig.Vars{"prompt": "Count."}))(req)
		}, "tester")
		root := c.Say("Go.")
		mentioned := last(c.settle()).Get("id").Str
		retried := c.Do(`mutation($id: ID!) { retryRun(id: $id) { id } }`, byID(mentioned)).Get("id").Str
		c.Finish(retried)
		c.Finish(c.Say("Something else."))

		tree := c.Do("query"+runTree, byID(retried))
		entries := rig.Items(tree.Array())
		assert.Equal(t, []string{"ROOT", "SUBAGENT", "CAUSED", "RETRY"}, entries.Strings("relation"))
		assert.Equal(t, []string{"", root, root, mentioned}, entries.Strings("aboveID"))
		assert.Equal(t, []string{"0", "1", "1", "2"}, entries.Strings("depth"))
		assert.Equal(t, tree.Raw, c.joinedBy("VIEWER").Do("query"+runTree, byID(root)).Raw)

		outsider := c.outsider()
		outsider.Refused("NOT_FOUND", "query"+runTree, byID(root))
		outsider.Refused("NOT_FOUND", "query"+orgChart, byID(c.WorkspaceID))
		for document, id := range map[string]string{
			"subscription" + runTree: root, "subscription" + orgChart: c.WorkspaceID, followPresence: c.WorkspaceID, followNotifications: c.WorkspaceID,
		} {
			assert.Equal(t, "NOT_FOUND", outsider.Subscribe(document, byID(id)).Failure(), document)
		}
	})
}

package modes

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	sendCommand = `mutation($input: SendMessageInput!) { sendMessage(input: $input) { notice message { id } runs { id } } }`
	counts      = "messages { totalCount } runs { totalCount }"
)

func (c *crew) input(text string, key any) rig.Vars {
	return rig.Vars{"input": rig.Vars{"conversationID": c.ConversationID, "text": text, "idempotencyKey": key}}
}

// command returns the notice of a command that must act at once. The idempotency key may be nil.
func (c *crew) command(text string, key any) string {
	c.T.Helper()
	sent := c.Do(sendCommand, c.input(text, key))
	has(c.T, sent, is{"message": "", "runs": "[]"})
	return sent.Get("notice").Str
}

func TestCommandsThatActAtOnce(t *testing.T) {
	server := serve(t)

	server.Case(t, "/todo edits the list that the agent shares, and is never a message", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, nil)
		for _, step := range [][2]string{
			{"/todo", "The to-do list is empty."},
			{"/todo Write\n2. [x] docs", "1. [ ] Write 2. [x] docs"},
			{"/todo clear", "The to-do list is empty."},
			{"/todo remove the old flag", "1. [ ] remove the old flag"},
			{"/todo add list", "1. [ ] remove the old flag\n2. [ ] list"},
			{"/todo done 2", "1. [ ] remove the old flag\n2. [x] list"},
			{"/todo remove 1", "1. [x] list"},
			{"/todo undo 1", "1. [ ] list"},
			{"/todo list", "1. [ ] list"},
		} {
			assert.Equal(t, step[1], c.command(step[0], nil), step[0])
		}
		for _, bad := range []string{"/todo done", "/todo done 0", "/todo remove 2", "/todo undo 1 1", "/todo add"} {
			c.Refused("BAD_INPUT", sendCommand, c.input(bad, nil))
		}
		c.Refused("LIMIT_EXCEEDED", sendCommand, c.input("/todo "+strings.Repeat("é", 501), nil))
		onlooker, _ := owner.Join(c.WorkspaceID, "VIEWER")
		onlooker.Refused("FORBIDDEN", sendCommand, c.input("/todo clear", nil))

		first := c.command("/todo Feed the cat", "once")
		c.command("/todo remove 1", nil)
		assert.Equal(t, first, c.command("/todo Feed the cat", "once"))
		has(t, c.conversation(counts), is{"messages.totalCount": "0", "runs.totalCount": "0"})

		o := c.run("Go.", calls("todo_list",
			rig.Vars{"action": "done", "number": 1}, rig.Vars{"action": "add", "text": "Rotate " + scripted.Key}, rig.Vars{"action": "tick"}))
		assert.Contains(t, o.prompt(), "to-do list: 1.")
		assert.Equal(t, []string{"false", "false", "true"}, o.events.Results().Strings("isError"))
		todos := c.conversation("todos { text done }")
		has(t, todos, is{"todos.#.done": "[true,false]", "todos.0.text": "Feed the cat"})
		assert.NotContains(t, todos.Raw, scripted.Key)
		assert.Len(t, c.notices("CONVERSATION_CHANGED"), 11)
	})

	server.Case(t, "/compact puts a summary in place of older messages, and calls no model", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, nil)
		assert.Contains(t, c.command("/compact", nil), "no older messages")
		exchange := func(number int) {
			c.run(fmt.Sprintf("Request %d.", number), scripted.Turn{Text: fmt.Sprintf("Preamble %d. %sOutcome %[1]d.", number, strings.Repeat("Hmm. ", 100))})
		}
		summary := func() string { return c.conversation("historySummary").Get("historySummary").Str }
		for number := 1; number <= 3; number++ {
			exchange(number)
		}
		c.Refused("LIMIT_EXCEEDED", sendCommand, c.input("/compact "+strings.Repeat("é", 2001), nil))
		notice := c.command("/compact Keep the API stable.", "once")
		has(t, c.conversation(counts), is{"messages.totalCount": "6", "runs.totalCount": "3"})
		assert.Len(t, c.Model.Requests(), 3)
		first := summary()
		assert.Regexp(t, `(?s)Keep the API stable\..*Request 1\..*Outcome 1\.$`, first)

		o := c.run("Request 4.", calls("get_messages", rig.Vars{}))
		_, fromSummary, _ := strings.Cut(o.prompt(), "Keep the API stable.")
		assert.Regexp(t, `(?s)Request 1\..*Outcome 1\..*Preamble 2\..*Preamble 3\.`, fromSummary)
		assert.NotContains(t, fromSummary, "Preamble 1.")
		assert.Contains(t, o.events.Results()[0].Get("output").Str, "Preamble 1.")

		assert.Equal(t, notice, c.command("/compact Keep the API stable.", "once"))
		assert.Equal(t, first, summary())
		c.command("/compact", nil)
		assert.Regexp(t, `(?s)^\Q`+first+`\E\n[^\n]*Request 2\.\n[^\n]*Outcome 2\.$`, summary())
		assert.Len(t, c.notices("CONVERSATION_CHANGED"), 2)
	})
}

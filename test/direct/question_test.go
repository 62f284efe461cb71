package direct

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/dbtest"
	"rouse/test/rig"
)

const (
	questionFields = `id text options status answer createdAt expiresAt answeredBy { name }`
	answerQuestion = `mutation($id: ID!, $answer: String!) { answerQuestion(id: $id, answer: $answer) { ` + questionFields + ` } }`
)

var whichDatabase = call("ask_user", rig.Vars{"question": "Which database?", "options": []string{"SQLite", "Postgres"}})

// awaitQuestion returns the id of a run's first question, once it is asked.
func (c *crew) awaitQuestion(runID string) string {
	c.T.Helper()
	c.awaitNote(runID, "question")
	return c.read("Run", runID, "questions { edges { node { id } } }").Get("questions.edges.0.node.id").Str
}

// asking returns a run that waits for an answer.
func (c *crew) asking() (runID, questionID string) {
	c.T.Helper()
	runID, req := c.begin()
	req.answer(whichDatabase)
	return runID, c.awaitQuestion(runID)
}

func answerTo(id, answer string) rig.Vars { return rig.Vars{"id": id, "answer": answer} }

func TestQuestion(t *testing.T) {
	server := serve(t)

	server.Case(t, "the run is blocked until the first answer, which stands", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, id := c.asking()
		assert.Contains(t, c.awaitBlocked(runID), "Which database?")
		asked := c.read("Question", id, questionFields)
		has(t, asked, is{"text": "Which database?", "options.1": "Postgres", "status": "PENDING"})
		assert.InDelta(t, 30, asked.Get("expiresAt").Time().Sub(asked.Get("createdAt").Time()).Minutes(), 0.5)

		c.joinedBy("VIEWER").Refused("FORBIDDEN", answerQuestion, answerTo(id, "Oracle"))
		outsider, _ := owner.Join(owner.Create("Workspace", rig.Vars{"name": "other"}), "ADMIN")
		outsider.Refused("NOT_FOUND", answerQuestion, answerTo(id, "Oracle"))
		c.Refused("BAD_INPUT", answerQuestion, answerTo(id, " "))
		c.Refused("LIMIT_EXCEEDED", answerQuestion, answerTo(id, strings.Repeat("a", 50_000)))

		has(t, c.joinedBy("MEMBER").Do(answerQuestion, answerTo(id, "Both.")), is{"status": "ANSWERED", "answer": "Both."})
		has(t, c.Do(answerQuestion, answerTo(id, "Both.")), is{"answeredBy.name": "a MEMBER"})
		c.Refused("CONFLICT", answerQuestion, answerTo(id, "SQLite"))
		req := c.next()
		assert.Equal(t, "a MEMBER answered:\nBoth.", req.result().Output)
		has(t, c.Run(runID), is{"liveness": "ALIVE", "waitingFor": ""})
		c.end(runID, req)
		assert.Equal(t, []string{id}, c.notices("QUESTION_ASKED"))
		assert.Equal(t, []string{id}, c.notices("QUESTION_SETTLED"))
	})

	server.Case(t, "a message answers it, and is not delivered again", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, id := c.asking()
		assert.Equal(t, runID, c.Say("Postgres, please."))
		req := c.next()
		assert.Contains(t, req.result().Output, "Postgres, please.")
		assert.Empty(t, req.told())
		has(t, c.read("Question", id, questionFields), is{"status": "ANSWERED", "answer": "Postgres, please."})
		c.end(runID, req)
		has(t, c.read("Conversation", c.ConversationID, "runs { totalCount }"), is{"runs.totalCount": "1"})
	})

	server.Case(t, "it expires when its run is stopped", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, id := c.asking()
		has(t, c.Do(stopRun, byID(runID)), is{"endReason": "STOPPED"})
		has(t, c.read("Question", id, questionFields), is{"status": "EXPIRED"})
		c.Refused("CONFLICT", answerQuestion, answerTo(id, "SQLite"))
	})

	server.Case(t, "one past a limit is an error for the model", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, req := c.begin()
		for says, arguments := range map[string]rig.Vars{
			"question must": {"question": " "},
			"wait_minutes":  {"question": "Why?", "wait_minutes": 1441},
			"20 options":    {"question": "Why?", "options": strings.Split(strings.Repeat("a", 21), "")},
			"Each option":   {"question": "Why?", "options": []string{""}},
		} {
			req = c.step(req, call("ask_user", arguments))
			assert.True(t, req.result().IsError)
			assert.Contains(t, req.result().Output, says)
		}
		c.end(runID, req)
		assert.Empty(t, c.notices("QUESTION_ASKED"))
	})
}

func TestAQuestionIsAnsweredOrExpiredOnAnyNode(t *testing.T) {
	t.Parallel()
	key := base64.StdEncoding.EncodeToString([]byte("a dummy key of thirty-two bytes."))
	nodes := rig.Options{Database: dbtest.Postgres(t), Env: map[string]string{"ROUSE_SECRET_KEY": key}}
	c := newCrew(rig.Start(t, nodes).Client)
	runID, req := c.begin()
	there := c.as(rig.NewClient(t, rig.Start(t, nodes).URL, c.Token))

	req.answer(call("ask_user", rig.Vars{"question": "Why\x00?", "options": []string{"\x00"}}))
	has(t, there.Do(answerQuestion, answerTo(there.awaitQuestion(runID), "Because.")), is{"text": "Why\uFFFD?"})
	req = c.next()
	assert.Contains(t, req.result().Output, "Because.")

	stream := c.RunEvents(runID, int(c.Run(runID).Get("lastSeq").Int()))
	req.answer(whichDatabase)
	stream.Until("kind", "question")
	// The shortest wait is a minute, so the test moves the deadline.
	id := c.read("Run", runID, "questions(where: {status: PENDING}) { edges { node { id } } }").Get("questions.edges.0.node.id").Str
	require.NoError(t, dbtest.Open(t, nodes.Database).ExecSQL(t.Context(), `UPDATE questions SET expires_at = created_at WHERE id = $1`, id))
	there.Refused("CONFLICT", answerQuestion, answerTo(id, "Too late."))
	req = c.next()
	assert.Contains(t, req.result().Output, "best judgement")
	c.end(runID, req)
}

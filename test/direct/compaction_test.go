package direct

import (
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const window = 8000

// longRun makes so many different calls on a model with a small window, then says "Done."
func longRun(turns int64) scripted.Script {
	var taken atomic.Int64
	return scripted.Windowed(window, func(req scripted.Request) scripted.Turn {
		if len(req.Tools) == 0 {
			return scripted.Turn{Text: "The model's notes."}
		}
		if n := taken.Add(1); n <= turns {
			return call("read", rig.Vars{"path": fmt.Sprint(strings.Repeat("missing/", 20), n)})
		}
		return done
	})
}

// assertCompacted asserts that a long run came to its end, and paid for its summaries without showing them.
func assertCompacted(t *testing.T, team *rig.Team, turns int) rig.Items {
	t.Helper()
	runID := team.Say("Find the file.")
	events := team.Finish(runID)
	has(t, team.Run(runID), is{"status": "COMPLETED", "reply.text": "Done.", "usage.inputTokens": strconv.FormatInt(team.Model.Served().InputTokens, 10)})
	assert.Equal(t, turns, len(events.Results()))
	assert.NotEmpty(t, events.Where("kind", "compaction"))
	requests := team.Model.Requests()
	assert.Regexp(t, `(?s)Find the file\..*The model's notes\.`, requests[len(requests)-1].Prompt)
	return events
}

func TestCompaction(t *testing.T) {
	server := serve(t)

	server.Case(t, "500 turns finish in a small window, with no request refused", func(t *testing.T, owner *rig.Client) {
		team := owner.NewTeam(domain.ProviderAnthropic, longRun(500))
		team.Do(`mutation($id: ID!, $window: Int) { updateAgent(id: $id, input: {contextWindow: $window}) { id } }`, rig.Vars{"id": team.AgentID, "window": window})
		assert.Empty(t, assertCompacted(t, team, 500).Where("kind", "attempt_abandoned"))
	})

	server.Case(t, "a window that is not known is learned from an overflow", func(t *testing.T, owner *rig.Client) {
		team := owner.NewTeam(domain.ProviderOpenAI, longRun(100))
		team.Do(`mutation($id: ID!) { updateAgent(id: $id, input: {model: "local-model"}) { id } }`, byID(team.AgentID))
		events := assertCompacted(t, team, 100)
		assert.Len(t, events.Where("kind", "attempt_abandoned"), 1)
		assert.Greater(t, len(events.Where("kind", "compaction")), 1)
	})
}

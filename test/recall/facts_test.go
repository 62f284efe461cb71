package recall_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
	"rouse/test/scripted"
)

// caller is a room whose agent calls what it is given.
type caller struct {
	*room
	calls chan scripted.Call
}

func newCaller(owner *rig.Client) caller {
	calls := make(chan scripted.Call, 1)
	return caller{calls: calls, room: newRoom(owner, func(scripted.Request) scripted.Turn {
		select {
		case call := <-calls:
			return scripted.Turn{Calls: []scripted.Call{call}}
		default:
			return scripted.Turn{Text: "Done."}
		}
	})}
}

func (c caller) call(name string, arguments rig.Vars) scripted.ToolResult {
	c.calls <- scripted.Call{Name: name, Args: arguments}
	_, last := c.ask("Go on.")
	require.Len(c.T, last.ToolResults, 1)
	return last.ToolResults[0]
}

func TestFacts(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})

	server.Case(t, "an agent saves, finds and retires them", func(t *testing.T, owner *rig.Client) {
		c := newCaller(owner)
		messageID := c.post("The ledger is append-only.")
		saved := c.call("save_memory", rig.Vars{"text": "The ledger takes the key " + scripted.Key})
		fact := c.Do(`query($id: ID!) { searchFacts(workspaceID: $id, query: "ledger") { id text agent { id } } }`, rig.Vars{"id": c.WorkspaceID}).Get("0")
		factID := fact.Get("id").Str
		require.Equal(t, c.AgentID, fact.Get("agent.id").Str)
		require.Contains(t, saved.Output, factID)
		require.NotContains(t, fact.Get("text").Str, scripted.Key)

		found := c.call("search_memory", rig.Vars{"query": "ledgers\x00"}).Output
		require.Equal(t, []string{factID, messageID}, ids(gjson.Get(found, "..#(id)#")))
		require.False(t, c.call("retire_memory", rig.Vars{"id": factID}).IsError)
		require.Empty(t, c.facts("ledger"))
	})

	server.Case(t, "an agent is held to its guardrails and its workspace", func(t *testing.T, owner *rig.Client) {
		c, elsewhere := newCaller(owner), newRoom(owner, nil)
		own, foreign := c.save("Otters hold hands."), elsewhere.save("Otters are foreign.")
		require.Contains(t, c.call("retire_memory", rig.Vars{"id": foreign}).Output, "has no fact")
		require.Equal(t, []string{foreign}, elsewhere.facts("otter"))

		c.Do(`mutation($id: ID!) { setGuardrail(input: {workspaceID: $id, effect: WORKSPACE_MUTATION, decision: DENY}) { id } }`, rig.Vars{"id": c.WorkspaceID})
		require.True(t, c.call("save_memory", rig.Vars{"text": "Otters float."}).IsError)
		require.True(t, c.call("retire_memory", rig.Vars{"id": own}).IsError)
		require.Equal(t, []string{own}, c.facts("otter"))
	})

	server.Case(t, "bad input and missing roles are refused", func(t *testing.T, owner *rig.Client) {
		r := newRoom(owner, nil)
		for text, code := range map[string]string{" \n": "BAD_INPUT", "a\x00b": "BAD_INPUT", strings.Repeat("x", 4097): "LIMIT_EXCEEDED"} {
			r.Refused(code, saveFact, rig.Vars{"id": r.WorkspaceID, "text": text})
		}
		r.Refused("BAD_INPUT", searchFacts, rig.Vars{"id": r.WorkspaceID, "query": "any", "first": 101})
		r.Refused("BAD_INPUT", setEmbeddingModel, rig.Vars{"id": r.ProviderID, "model": "small"})

		id := r.save("Herons wade.")
		onlooker, _ := r.Join(r.WorkspaceID, "VIEWER")
		require.Equal(t, []string{id}, ids(onlooker.Do(searchFacts, rig.Vars{"id": r.WorkspaceID, "query": "heron"})))
		onlooker.Refused("FORBIDDEN", saveFact, rig.Vars{"id": r.WorkspaceID, "text": "Herons fly."})
		onlooker.Refused("FORBIDDEN", retireFact, rig.Vars{"id": id})
		onlooker.Refused("FORBIDDEN", setEmbeddingModel, rig.Vars{"id": r.ProviderID})
	})
}

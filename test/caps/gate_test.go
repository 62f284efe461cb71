package caps

import (
	"encoding/base64"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/domain"
	"rouse/runtime/price"
	"rouse/test/agentcli"
	"rouse/test/dbtest"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestTwentyEndlessRunsSpendMostOfAGateAndNoMore(t *testing.T) {
	t.Parallel()
	need.Program(t, "bwrap")
	server := rig.Start(t, rig.Options{Flags: []string{
		"--sandbox", "require", "--max-runs", "20", "--agent-command", "claude-code=" + agentcli.Path(t, "claude"),
	}})
	c := newCrew(server.Client, domain.ProviderAnthropic, together)
	policyID := c.gate(100)
	c.hire("claude", rig.Vars{"budgetPolicyID": policyID, "adapter": "CLAUDE_CODE"})
	c.hire("own", rig.Vars{"budgetPolicyID": policyID})
	var runs []string
	for _, agent := range slices.Concat([]string{"claude", "claude"}, slices.Repeat([]string{"own"}, 18)) {
		runs = append(runs, c.start(agent, nil))
	}

	c.release(runs)

	for _, id := range runs {
		c.end(id, overBudget)
	}
	c.assertUsedUp(100)
	for _, req := range c.Model.Requests() {
		assert.Equal(t, price.DefaultModel(c.kind), req.Model, "the bill assumes one price")
	}
	spent, reserved := c.standing(policyID)
	assert.GreaterOrEqual(t, spent, c.bill())
	assert.LessOrEqual(t, spent, int64(100*cent))
	assert.Zero(t, reserved)
}

func TestAWorkspacesGateHoldsAcrossNodes(t *testing.T) {
	t.Parallel()
	key := base64.StdEncoding.EncodeToString([]byte("a dummy key of thirty-two bytes."))
	// Four runs can be under way only if each node has two.
	nodes := rig.Options{Database: dbtest.Postgres(t), Flags: []string{"--max-runs", "2"}, Env: map[string]string{"ROUSE_SECRET_KEY": key}}
	c := newCrew(rig.Start(t, nodes).Client, domain.ProviderOpenAI, together)
	there := c.through(rig.Start(t, nodes))
	policyID := c.gateWorkspace(40)
	c.hire("other", nil)
	runs := []string{c.start("coder", nil), c.start("other", nil), there.start("coder", nil), there.start("other", nil)}

	c.release(runs)

	for _, id := range runs {
		c.end(id, overBudget)
	}
	c.assertUsedUp(40)
	spent, reserved := c.standing(policyID)
	assert.InDelta(t, c.bill(), spent, float64(len(c.Model.Requests())), "each request is rounded by itself")
	assert.Zero(t, reserved)
	assert.Contains(t, c.read("Workspace", c.WorkspaceID, "budgetIncidents { edges { node { level } } }").Raw, "HARD")
}

func TestACrashChargesAnOpenReservationAndNotAWaitingRequest(t *testing.T) {
	t.Parallel()
	crashing := rig.StartProcess(t, rig.Options{})
	c := newCrew(crashing.Client, domain.ProviderAnthropic, scripted.Turns(scripted.Turn{Text: "Working.", Hold: make(chan struct{})}))
	policyID := c.gateWorkspace(50)
	holder := c.start("coder", nil)
	c.await(holder, "__typename", "TextEvent")
	waiter := c.start("coder", nil)
	c.await(waiter, "kind", "budget")
	_, held := c.standing(policyID)
	assert.Positive(t, held)

	crashing.Kill()
	c = c.through(rig.Start(t, rig.Options{Data: crashing.Data}))

	assert.Equal(t, []string{"true"}, c.windows(holder).Strings("estimated"))
	assert.Empty(t, c.windows(waiter))
	for _, id := range []string{holder, waiter} {
		assert.Empty(t, c.windows(c.Recovery(id)), "nothing is left for a recovery")
	}
	spent, reserved := c.standing(policyID)
	assert.Equal(t, []int64{held, 0}, []int64{spent, reserved})
}

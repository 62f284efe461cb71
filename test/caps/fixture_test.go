package caps

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/runtime/price"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	cent  = domain.MicrosPerCent
	usage = `{ inputTokens outputTokens cacheReadTokens cacheWriteTokens costMicros priced }`
)

var (
	overBudget = is{"status": "ERROR", "errorCode": "BUDGET_EXCEEDED", "errorFamily": "BUDGET_EXCEEDED"}
	overCap    = is{"status": "ERROR", "errorCode": "CAP_REACHED", "errorFamily": "BUDGET_EXCEEDED"}
	completed  = is{"status": "COMPLETED"}
)

// crew is a team whose model counts tokens as a vendor would, and keeps to a request's output limit.
type crew struct {
	*rig.Team
	kind domain.ProviderKind
}

func newCrew(owner *rig.Client, kind domain.ProviderKind, script scripted.Script) *crew {
	owner.T.Helper()
	return &crew{owner.NewTeam(kind, scripted.Billed(scripted.ForCLI(script))), kind}
}

// through is the same crew on another server.
func (c *crew) through(server *rig.Server) *crew {
	team := *c.Team
	team.Client = rig.NewClient(c.T, server.URL, c.Token)
	return &crew{&team, c.kind}
}

// endless never stops by itself, and spends about three cents a turn.
func endless(req scripted.Request) scripted.Turn {
	turn := shell(req, fmt.Sprint("echo ", req.Turn))
	turn.Text, turn.Tokens.OutputTokens = "Going on.", 2500
	return turn
}

// together keeps each run in its first command until release, so that all of them spend at once.
func together(req scripted.Request) scripted.Turn {
	if req.Turn == 0 {
		return shell(req, "until [ -e released ]; do sleep 0.2; done")
	}
	return endless(req)
}

func (c *crew) release(runIDs []string) {
	c.T.Helper()
	var paths []string
	for _, id := range runIDs {
		c.await(id, "__typename", "ToolCallEvent")
		paths = append(paths, c.read("Run", id, "conversation { worktrees { path } }").Get("conversation.worktrees.0.path").Str)
	}
	for _, path := range paths {
		require.NoError(c.T, os.WriteFile(filepath.Join(path, "released"), nil, 0o644))
	}
}

func shell(req scripted.Request, command string) scripted.Turn {
	turn := rig.Shell(command)
	if slices.Contains(req.Tools, "Bash") {
		turn.Calls[0].Name = "Bash"
	}
	return turn
}

func (c *crew) gate(cents int) string {
	c.T.Helper()
	return c.Create("BudgetPolicy", rig.Vars{"workspaceID": c.WorkspaceID, "name": "gate", "monthlyCents": cents, "enforcement": "GATE"})
}

func (c *crew) gateWorkspace(cents int) string {
	c.T.Helper()
	policyID := c.gate(cents)
	c.Do(`mutation($id: ID!, $policy: ID) { setWorkspaceBudget(workspaceID: $id, policyID: $policy) { id } }`, rig.Vars{"id": c.WorkspaceID, "policy": policyID})
	return policyID
}

func (c *crew) hire(name string, settings rig.Vars) string {
	c.T.Helper()
	input := rig.Vars{"workspaceID": c.WorkspaceID, "name": name, "providerID": c.ProviderID}
	maps.Copy(input, settings)
	return c.Create("Agent", input)
}

func (c *crew) setPrice(model string, input, output float64) {
	c.T.Helper()
	c.Do(`mutation($input: SetModelPriceInput!) { setModelPrice(input: $input) { id } }`,
		rig.Vars{"input": rig.Vars{"providerID": c.ProviderID, "model": model, "input": input, "output": output}})
}

// start wakes an agent in a new conversation, and returns its run.
func (c *crew) start(agent string, settings rig.Vars) string {
	c.T.Helper()
	input := rig.Vars{"conversationID": c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID}), "text": "@" + agent + " Go."}
	maps.Copy(input, settings)
	runs := c.Send(input).Get("runs")
	require.Equal(c.T, `["`+agent+`"]`, runs.Get("#.agent.name").Raw)
	return runs.Get("0.id").Str
}

func (c *crew) await(runID, field, value string) gjson.Result {
	c.T.Helper()
	stream := c.RunEvents(runID, 0)
	defer stream.Close()
	items := stream.Until(field, value)
	return items[len(items)-1]
}

func (c *crew) end(runID string, want is) rig.Items {
	c.T.Helper()
	events := c.Finish(runID)
	has(c.T, c.Run(runID), want)
	return events
}

// windows waits for a run's end, and returns its usage events.
func (c *crew) windows(runID string) rig.Items {
	c.T.Helper()
	stream := c.Subscribe(`subscription($id: ID!) { runEvents(runID: $id) {
		__typename ... on UsageEvent { model estimated price { input output } usage `+usage+` } } }`, rig.Vars{"id": runID})
	defer stream.Close()
	return stream.Rest().Of("UsageEvent")
}

func (c *crew) read(typeName, id, fields string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, rig.Vars{"id": id})
}

func (c *crew) standing(policyID string) (spent, reserved int64) {
	c.T.Helper()
	policy := c.read("BudgetPolicy", policyID, "monthToDateMicros reservedMicros")
	return policy.Get("monthToDateMicros").Int(), policy.Get("reservedMicros").Int()
}

// bill is what the model's server has counted, at the list price of the default model.
func (c *crew) bill() int64 {
	c.T.Helper()
	rate, known := price.Lookup(c.kind, price.DefaultModel(c.kind))
	require.True(c.T, known)
	return rate.Cost(c.Model.Served())
}

// assertUsedUp asserts that the bill is within a ceiling, and at least half of it.
func (c *crew) assertUsedUp(cents int64) {
	c.T.Helper()
	c.T.Logf("%d requests cost %d of %d micro-dollars", len(c.Model.Requests()), c.bill(), cents*cent)
	assert.LessOrEqual(c.T, c.bill(), cents*cent)
	assert.GreaterOrEqual(c.T, c.bill(), cents*cent/2)
}

// is holds the values at paths of a result. Null reads as an empty string.
type is = map[string]string

func has(t testing.TB, result gjson.Result, want is) {
	t.Helper()
	got := is{}
	for path := range want {
		got[path] = result.Get(path).String()
	}
	assert.Equal(t, want, got, "in %.2000s", result.Raw)
}

package money

import (
	"context"
	"maps"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/store"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// The model "house" charges for output alone, so that a request's size is no part of any figure.
const (
	house         = "house"
	tokensPerCent = 100
)

const (
	updateAgent  = `mutation($id: ID!, $input: UpdateAgentInput!) { updateAgent(id: $id, input: $input) { id } }`
	createPolicy = `mutation($input: CreateBudgetPolicyInput!) { createBudgetPolicy(input: $input) { id } }`
	updatePolicy = `mutation($id: ID!, $input: UpdateBudgetPolicyInput!) { updateBudgetPolicy(id: $id, input: $input) { id } }`
	deletePolicy = `mutation($id: ID!) { deleteBudgetPolicy(id: $id) }`
	setBudget    = `mutation($id: ID!, $policy: ID) { setWorkspaceBudget(workspaceID: $id, policyID: $policy) { budgetPolicy { id } } }`
)

// firm is a team on the house model, with no repo to check out.
type firm struct {
	*rig.Team
	// cents is what each answer of newFirm's model costs.
	cents *atomic.Int64
}

func newFirm(owner *rig.Client) *firm {
	cents := new(atomic.Int64)
	f := newScriptedFirm(owner, func(scripted.Request) scripted.Turn {
		return scripted.Turn{Text: "Done.", Tokens: costing(cents.Load())}
	})
	f.cents = cents
	return f
}

func newScriptedFirm(owner *rig.Client, script scripted.Script) *firm {
	owner.T.Helper()
	team := &rig.Team{Client: owner, Model: scripted.Start(owner.T, script), WorkspaceID: owner.Create("Workspace", rig.Vars{"name": "firm"})}
	team.ProviderID = owner.Create("Provider", rig.Vars{"name": "scripted", "kind": domain.ProviderAnthropic, "baseURL": team.Model.URL, "apiKey": scripted.Key})
	owner.Do(`mutation($input: SetModelPriceInput!) { setModelPrice(input: $input) { id } }`,
		rig.Vars{"input": rig.Vars{"providerID": team.ProviderID, "model": house, "input": 0, "output": domain.MicrosPerCent / tokensPerCent}})
	return (&firm{Team: team}).hire("coder", nil)
}

func costing(cents int64) domain.Tokens {
	return domain.Tokens{InputTokens: 10, OutputTokens: cents * tokensPerCent}
}

func merged(base, more rig.Vars) rig.Vars {
	maps.Copy(base, more)
	return base
}

// as is the same firm through another client.
func (f *firm) as(client *rig.Client) *firm {
	team := *f.Team
	team.Client = client
	return &firm{Team: &team, cents: f.cents}
}

// hire is the same firm with a new agent, in a conversation of its own.
func (f *firm) hire(name string, settings rig.Vars) *firm {
	f.T.Helper()
	other := f.as(f.Client)
	other.AgentID = f.Create("Agent", merged(rig.Vars{"workspaceID": f.WorkspaceID, "name": name, "providerID": f.ProviderID, "model": house}, settings))
	return other.elsewhere(name + "'s work")
}

// elsewhere is the same agent in a new conversation.
func (f *firm) elsewhere(title string) *firm {
	f.T.Helper()
	other := f.as(f.Client)
	other.ConversationID = f.Create("Conversation", rig.Vars{"workspaceID": f.WorkspaceID, "agentIDs": []string{f.AgentID}, "title": title})
	return other
}

// spend has the agent complete a run that costs so much.
func (f *firm) spend(cents int64) {
	f.T.Helper()
	f.cents.Store(cents)
	runID := f.Say("go")
	f.Finish(runID)
	require.Equal(f.T, "COMPLETED", f.Run(runID).Get("status").Str)
}

func (f *firm) configure(settings rig.Vars) {
	f.T.Helper()
	f.Do(updateAgent, rig.Vars{"id": f.AgentID, "input": settings})
}

func (f *firm) newPolicy(cents int, settings rig.Vars) string {
	f.T.Helper()
	return f.Create("BudgetPolicy", merged(rig.Vars{"workspaceID": f.WorkspaceID, "name": "monthly", "monthlyCents": cents}, settings))
}

// act calls a mutation that takes an id and returns something with a status, and returns that.
func (f *firm) act(mutation, id string) string {
	f.T.Helper()
	return f.Do(acting(mutation), rig.Vars{"id": id}).Get("status").Str
}

func acting(mutation string) string {
	return `mutation($id: ID!) { ` + mutation + `(id: $id) { status } }`
}

func (f *firm) read(typeName, id, fields string) gjson.Result {
	f.T.Helper()
	return f.Do(`query($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, rig.Vars{"id": id})
}

func (f *firm) status() string {
	f.T.Helper()
	return f.read("Agent", f.AgentID, "status").Get("status").Str
}

// follow subscribes to the workspace's events from the first.
func (f *firm) follow() *rig.Stream {
	f.T.Helper()
	return f.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id, after: 0) { seq type subjectID data } }`, rig.Vars{"id": f.WorkspaceID})
}

// ledger writes the spend of days that no test can wait for.
type ledger struct {
	db  *store.DB
	ctx context.Context
}

func openLedger(t *testing.T, server *rig.Server, database string) ledger {
	db, err := store.Open(t.Context(), server.Data, database)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return ledger{db, viewer.System(t.Context())}
}

func (l ledger) entry(f *firm, day, model string) *ent.SpendDayCreate {
	return l.db.SpendDay.Create().SetWorkspaceID(uuid.MustParse(f.WorkspaceID)).SetAgentID(uuid.MustParse(f.AgentID)).
		SetConversationID(uuid.MustParse(f.ConversationID)).SetDay(day).SetModel(model).SetRequests(1)
}

// has asserts the values at paths of a result. Null reads as an empty string.
func has(t testing.TB, result gjson.Result, want is) {
	t.Helper()
	got := is{}
	for path := range want {
		got[path] = result.Get(path).String()
	}
	assert.Equal(t, want, got, "in %.2000s", result.Raw)
}

type is = map[string]string

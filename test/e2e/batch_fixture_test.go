package e2e

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/catalog"
	"rouse/store"
	"rouse/test/rig"
)

// projects is how many an archive has. Each adds at least one row to every list.
const projects = 9

// archive is a workspace of past work, written straight to the database of a running server.
type archive struct {
	owner, member *rig.Client
	db            *store.DB
	system        context.Context

	workspaceID, memberID uuid.UUID
}

func newArchive(t *testing.T, server *rig.Server, database string) *archive {
	db, err := store.Open(t.Context(), server.Data, database)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	a := &archive{owner: server.Client, db: db, system: viewer.System(t.Context())}

	var memberID string
	a.workspaceID = uuid.MustParse(a.owner.Create("Workspace", rig.Vars{"name": "archive"}))
	a.member, memberID = a.owner.Join(a.workspaceID.String(), "MEMBER")
	a.memberID = uuid.MustParse(memberID)
	for n := 1; n <= projects; n++ {
		a.addProject(n)
	}
	return a
}

// addProject adds n ended runs that cost n each, and n more through subagents. They count for the
// nth goal, orchestration, pipeline run and step, and for a ticket two levels below "epic n".
func (a *archive) addProject(n int) {
	ctx, db, w, name := a.system, a.db, a.workspaceID, fmt.Sprintf("p%d", n)
	create := func(typeName string, input rig.Vars) uuid.UUID {
		return uuid.MustParse(a.owner.Create(typeName, input))
	}

	annex := create("Workspace", rig.Vars{"name": name})
	db.Member.Create().SetWorkspaceID(annex).SetUserID(a.memberID).SetRole(domain.RoleViewer).ExecX(ctx)
	for seq, userID := range []uuid.UUID{uuid.New(), a.memberID, a.memberID} {
		db.Notification.Create().SetWorkspaceID(annex).SetUserID(userID).SetSeq(seq + 1).SetKind(domain.NotifyChainCut).
			SetText(fmt.Sprint(seq)).SetSubjectID(annex).ExecX(ctx)
	}
	annexPolicy := create("BudgetPolicy", rig.Vars{"workspaceID": annex, "name": name, "monthlyCents": 100})
	db.Workspace.UpdateOneID(annex).SetBudgetPolicyID(annexPolicy).ExecX(ctx)

	provider := create("Provider", rig.Vars{"name": name, "kind": "DEMO"})
	a.owner.Do(`mutation($input: SetModelPriceInput!) { setModelPrice(input: $input) { __typename } }`,
		rig.Vars{"input": rig.Vars{"providerID": provider, "model": name, "input": n, "output": n}})
	policy := create("BudgetPolicy", rig.Vars{"workspaceID": w, "name": name, "monthlyCents": 100})
	agent := create("Agent", rig.Vars{"workspaceID": w, "name": name, "providerID": provider, "budgetPolicyID": policy})
	annexAgent := create("Agent", rig.Vars{"workspaceID": annex, "name": name, "providerID": provider})
	repo := db.Repo.Create().SetWorkspaceID(w).SetName(name).SetSource("/nowhere").SetDefaultBranch("main").SaveX(ctx)
	space := create("Space", rig.Vars{"workspaceID": w, "name": name, "agentIDs": []uuid.UUID{agent}, "repoIDs": []uuid.UUID{repo.ID}, "checkerID": agent})
	conversation := db.Conversation.Create().SetWorkspaceID(w).SetSpaceID(space).SetTitle(name).SaveX(ctx).ID
	db.Worktree.Create().SetWorkspaceID(w).SetConversationID(conversation).SetRepo(repo).SetPath("/" + name).SetBranch(name).SetBaseCommit(name).ExecX(ctx)
	for workspaceID, agentID := range map[uuid.UUID]uuid.UUID{w: agent, annex: annexAgent} {
		for _, day := range []string{"2001-01-01", time.Now().UTC().Format(time.DateOnly)} {
			db.SpendDay.Create().SetWorkspaceID(workspaceID).SetAgentID(agentID).SetConversationID(conversation).
				SetModel(name).SetDay(day).SetCostMicros(int64(n)).ExecX(ctx)
		}
	}

	ticket := func(title string) *ent.TicketCreate {
		return db.Ticket.Create().SetWorkspaceID(w).SetTitle(fmt.Sprint(title, " ", n)).SetBody("").SetStatus(domain.TicketDone).SetAssigneeID(agent).SetSpaceID(space)
	}
	epic := ticket("epic").SaveX(ctx)
	story := ticket("story").SetParent(epic).SaveX(ctx)
	task := ticket("task").SetParent(story).SetConversationID(conversation).SaveX(ctx)
	ticket("sequel").SetParent(epic).AddBlockers(story, task).ExecX(ctx)

	steps := []domain.PipelineStep{{Key: "work", Kind: domain.StepAgent}, {Key: "follow", Kind: domain.StepTicket, TicketID: &task.ID}}
	definition := domain.PipelineDefinition{Name: name, Steps: steps}
	pipeline := db.Pipeline.Create().SetWorkspaceID(w).SetName(name).SetDefinition(definition).SaveX(ctx)
	pipelineRun := db.PipelineRun.Create().SetWorkspaceID(w).SetPipeline(pipeline).SetDefinition(definition).
		SetStatus(domain.PipelineCompleted).SetTrigger(domain.TriggerManual).SetInputJSON([]byte("{}")).SaveX(ctx)
	step := func(s domain.PipelineStep) *ent.StepRun {
		return db.StepRun.Create().SetWorkspaceID(w).SetPipelineRun(pipelineRun).SetKey(s.Key).SetKind(s.Kind).
			SetStatus(domain.StepCompleted).SetNillableTicketID(s.TicketID).SaveX(ctx)
	}
	step(steps[1])
	work := step(steps[0])
	goal := db.Goal.Create().SetWorkspaceID(w).SetConversationID(conversation).SetAgentID(agent).SetKind(domain.KindGoal).
		SetText(name).SetStatus(domain.GoalMet).SetBudgetCents(1).SetSegmentCents(1).SaveX(ctx)

	run := func() *ent.RunCreate {
		return db.Run.Create().SetWorkspaceID(w).SetConversationID(conversation).SetAgentID(agent).SetWakeReason(domain.WakeUserMessage).
			SetMode(domain.ModeChat).SetAdapter(domain.AdapterHarness).SetLiveness(domain.LivenessAlive)
	}
	ended := func() *ent.RunCreate {
		return run().SetStatus(domain.RunCompleted).SetEndReason(domain.EndFinished).SetEndedAt(time.Now().UTC())
	}
	proposer := ended().SaveX(ctx)
	orchestration := db.Orchestration.Create().SetWorkspaceID(w).SetConversationID(conversation).SetRun(proposer).SetGoal(name).
		SetRoles([]domain.ProposedRole{}).SetProposedTickets([]domain.ProposedTicket{}).SetBudgetCents(1).SetStatus(domain.OrchestrationCompleted).SaveX(ctx)
	for i := range n {
		// The order by time is against that of the ids, and has ties.
		message := db.Message.Create().SetWorkspaceID(w).SetSpaceID(space).SetConversationID(conversation).SetUserID(a.memberID).
			SetText(fmt.Sprint("message ", i)).SetCreatedAt(time.Date(2020, 1, 20-i/2, 0, 0, 0, 0, time.UTC)).SaveX(ctx)
		r := ended().SetMessage(message).SetCausedByID(proposer.ID).SetGoal(goal).SetTicket(task).SetPipelineRun(pipelineRun).SetStepRun(work).
			SetOrchestration(orchestration).SetCostMicros(int64(n)).SetSubagentCostMicros(int64(n)).SetInputTokens(1).SetPriced(n != 2).SaveX(ctx)
		db.PromptRecord.Create().SetRunID(r.ID).SetSections(fmt.Appendf(nil, `[{"text": %q}]`, r.ID)).ExecX(ctx)
		db.Finding.Create().SetWorkspaceID(w).SetRun(r).SetSeverity(domain.SeverityNit).SetTitle(name).SetDetail("").ExecX(ctx)
		for _, check := range []string{"tests", catalog.OwnCheckPrefix + fmt.Sprint(i)} {
			db.CheckResult.Create().SetWorkspaceID(w).SetRun(r).SetRepoID(repo.ID).SetName(check).SetCommand("").SetSnapshot("").
				SetPassed(false).SetOutput(fmt.Sprint(i)).SetDurationMillis(1).ExecX(ctx)
		}
		r.Update().SetFirstCheckpointID(uuid.New()).ExecX(ctx)
	}
	run().SetStatus(domain.RunPending).SetNotBefore(time.Now().UTC().Add(time.Duration(n) * 24 * time.Hour)).ExecX(ctx)
}

// list is a connection, and what to select of each of its rows.
type list struct{ typeName, field, filter, selection string }

// rows returns the newest of a list, oldest first.
func (a *archive) rows(client *rig.Client, l list, size int) rig.Items {
	client.T.Helper()
	page := fmt.Sprintf(`%s(last: %d, where: {%s}) { totalCount edges { node { id %s } } }`, l.field, size, l.filter, l.selection)
	if l.field == "workspaces" || l.field == "providers" {
		return client.Do("{ "+page+" }", nil).Get("edges.#.node").Array()
	}
	return client.Do(fmt.Sprintf(`{ workspace(id: %q) { %s } }`, a.workspaceID, page), nil).Get("*.edges.#.node").Array()
}

const (
	wholePage = `{ totalCount pageInfo { hasNextPage hasPreviousPage startCursor endCursor } edges { cursor node { id } } }`
	sums      = `{ inputTokens costMicros priced }`
)

// batched has every field that is read for all the rows of a list at once, or one of its kind.
var batched = map[string]list{
	"runs":                       {"Run", "runs", "", `task status waitingFor agent { name } message { text } reply { text } usage { costMicros } totalUsage { costMicros }`},
	"runs with their places":     {"Run", "runs", "", `plan { id } proposal { id } conversation { takenOverAt worktrees { path repo { source } } }`},
	"runs with their results":    {"Run", "runs", "status: COMPLETED", `checkResults { name run { agent { name } } } findings ` + wholePage + ` questions ` + wholePage + ` subagents ` + wholePage},
	"runs with their prompts":    {"Run", "runs", "", `prompt { text }`},
	"runs that wait":             {"Run", "runs", "status: PENDING", `waitingFor`},
	"runs with a shared row":     {"Run", "runs", "", `conversation { mode messages(first: 2) { edges { node { user { name } } } } }`},
	"conversations":              {"Conversation", "conversations", "", `title mode todos { text } space { name }`},
	"conversations' settings":    {"Conversation", "conversations", "", `mode autonomy`},
	"conversations' connections": {"Conversation", "conversations", "", `messages(first: 1) ` + wholePage + ` runs(last: 1, where: {spawnedByIDIsNil: true}) { edges { node { summary agent { name } } } }`},
	"pages three deep":           {"Space", "spaces", "", `conversations(first: 3) { edges { node { runs(first: 3) { edges { node { findings(first: 3) ` + wholePage + ` } } } } } }`},
	"spaces":                     {"Space", "spaces", "", `name mode checker { name } agents { name provider { name } } repos { name }`},
	"agents":                     {"Agent", "agents", "", `name provider { name } reportsTo { name } monthToDateMicros tickets ` + wholePage},
	"agents' presence":           {"Agent", "agents", "", `presence { state pending lastActiveAt agent { budgetPolicy { name } } run { conversation { title } } }`},
	"tickets":                    {"Ticket", "tickets", "", `title status assignee { name } parent { title } space { name }`},
	"tickets' relatives":         {"Ticket", "tickets", "", `children ` + wholePage + ` blockers ` + wholePage + ` blocks(last: 1) ` + wholePage + ` runs(first: 1) { totalCount }`},
	"tickets' usage":             {"Ticket", "tickets", "", `usage ` + sums + ` totalUsage ` + sums},
	"tickets' checks":            {"Ticket", "tickets", `titleHasPrefix: "task"`, `checkResults { name output }`},
	"goals":                      {"Goal", "goals", "", `usage ` + sums + ` runs(first: 2) ` + wholePage},
	"orchestrations":             {"Orchestration", "orchestrations", "", `usage ` + sums + ` runs(first: 2) ` + wholePage},
	"pipelines":                  {"Pipeline", "pipelines", "", `runs(first: 1, orderBy: {field: CREATED_AT, direction: DESC}) ` + wholePage},
	"pipeline runs":              {"PipelineRun", "pipelineRuns", "", `usage ` + sums + ` steps { key ticket { title } usage ` + sums + ` runs(first: 1) ` + wholePage + ` }`},
	"budget policies":            {"BudgetPolicy", "budgetPolicies", "", `monthToDateMicros reservedMicros`},
	"providers":                  {"Provider", "providers", "", `prices { model input }`},
	"workspaces": {"Workspace", "workspaces", "", `monthToDateMicros budgetPolicy { monthToDateMicros } notifications(first: 1) ` + wholePage +
		` agents(first: 2) { edges { node { presence { state } } } }`},
}

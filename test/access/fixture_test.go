// Package access tests what the server refuses: other people's data, and requests past its limits.
package access

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent/migrate"
	"rouse/ent/viewer"
	"rouse/store"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	skillFile    = "---\nname: sample\ndescription: A sample.\n---\nDo it."
	pipelineFile = "name: sample\nsteps:\n  ask:\n    approval: Go on?\n"
)

// rows holds the id of one row of each type.
type rows map[string]string

// own lists the ids that belong to the workspace alone.
func (r rows) own() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Values(r)), func(id string) bool { return id == r["Provider"] })
}

// tenant is a workspace with a row of every type, and its owner's client. Its texts hold its marker.
type tenant struct {
	*rig.Client
	marker string
	rows   rows
}

func newTenant(owner *rig.Client, db *store.DB, marker string) *tenant {
	team := owner.NewTeam(domain.ProviderAnthropic, scripted.Turns(rig.Shell("echo "+marker+" > note.txt"), scripted.Turn{Text: marker}))
	client, userID := owner.Join(team.WorkspaceID, "OWNER")
	team.Client = client
	workspace := team.WorkspaceID
	r := rows{
		"Workspace": workspace, "Repo": team.RepoID, "Provider": team.ProviderID, "Agent": team.AgentID,
		"Conversation": team.ConversationID, "User": userID, "Run": team.Say(marker),
	}
	client.Finish(r["Run"])
	id := func(format string, args ...any) string {
		return client.Do("mutation { "+fmt.Sprintf(format, args...)+" { id } }", nil).Get("id").Str
	}
	id(`updateWorkspace(id: %q, input: {name: %q})`, workspace, marker)
	id(`updateAgent(id: %q, input: {persona: %q})`, team.AgentID, marker)
	id(`updateConversation(id: %q, input: {title: %q})`, team.ConversationID, marker)
	r["Skill"] = id(`createSkill(input: {workspaceID: %q, content: %q})`, workspace, skillFile+marker)
	r["Fact"] = id(`saveFact(workspaceID: %q, text: %q)`, workspace, "sample "+marker)
	r["Guardrail"] = id(`setGuardrail(input: {workspaceID: %q, commandPrefix: %q, decision: DENY})`, workspace, marker)
	r["BudgetPolicy"] = id(`createBudgetPolicy(input: {workspaceID: %q, name: %q, monthlyCents: 10000})`, workspace, marker)
	r["Ticket"] = id(`createTicket(input: {workspaceID: %q, title: %q})`, workspace, marker)
	r["Schedule"] = id(`createHeartbeat(input: {conversationID: %q, agentID: %q, note: %q, cron: "@every 24h"})`, team.ConversationID, team.AgentID, marker)
	r["Pipeline"] = id(`savePipeline(workspaceID: %q, definition: {name: "first", steps: [{key: "ask", kind: APPROVAL, message: %q}]})`, workspace, marker)
	r["PipelineRun"] = id(`startPipeline(id: %q)`, r["Pipeline"])
	settle(owner.T, db)

	found := client.Post(fmt.Sprintf(`{
		run(id: %q) { messageID conversation { spaceID worktrees { id } checkpoints { edges { node { id } } } } workspace { members(where: {userID: %q}) { edges { node { id } } } } }
		pipelineRun(id: %q) { steps { id } } tokens { edges { node { id } } } }`, r["Run"], userID, r["PipelineRun"]), nil).Get("data")
	for typeName, path := range map[string]string{
		"Message": "run.messageID", "Space": "run.conversation.spaceID", "Worktree": "run.conversation.worktrees.0.id",
		"Checkpoint": "run.conversation.checkpoints.edges.0.node.id", "Member": "run.workspace.members.edges.0.node.id",
		"StepRun": "pipelineRun.steps.0.id", "Token": "tokens.edges.0.node.id",
	} {
		r[typeName] = found.Get(path).Str
	}
	tn := &tenant{client, marker, r}
	tn.addAgentsWork(db)
	return tn
}

// addAgentsWork stores what would otherwise take a run each, in the state in which it waits for a person.
func (tn *tenant) addAgentsWork(db *store.DB) {
	ctx, marker, later := viewer.System(tn.T.Context()), tn.marker, time.Now().Add(time.Hour)
	id := func(typeName string) uuid.UUID { return uuid.MustParse(tn.rows[typeName]) }
	workspace, conversation, run, agent := id("Workspace"), id("Conversation"), id("Run"), id("Agent")
	for typeName, made := range map[string]uuid.UUID{
		"Approval": db.Approval.Create().SetWorkspaceID(workspace).SetRunID(run).SetSummary(marker).SetReason(marker).
			SetStatus("PENDING").SetExpiresAt(later).SaveX(ctx).ID,
		"Question": db.Question.Create().SetWorkspaceID(workspace).SetRunID(run).SetText(marker).SetOptions([]string{}).
			SetStatus("PENDING").SetExpiresAt(later).SaveX(ctx).ID,
		"Plan": db.Plan.Create().SetWorkspaceID(workspace).SetConversationID(conversation).SetRunID(run).SetGoal(marker).
			SetSteps([]domain.PlanStep{}).SetStatus("PROPOSED").SaveX(ctx).ID,
		"Orchestration": db.Orchestration.Create().SetWorkspaceID(workspace).SetConversationID(conversation).SetRunID(run).SetGoal(marker).
			SetRoles([]domain.ProposedRole{}).SetProposedTickets([]domain.ProposedTicket{}).SetBudgetCents(100).SetStatus("PROPOSED").SaveX(ctx).ID,
		"Finding": db.Finding.Create().SetWorkspaceID(workspace).SetRunID(run).SetSeverity("NIT").SetTitle(marker).SetDetail(marker).SaveX(ctx).ID,
		"Goal": db.Goal.Create().SetWorkspaceID(workspace).SetConversationID(conversation).SetAgentID(agent).SetKind("GOAL").SetText(marker).
			SetStatus("PAUSED").SetBudgetCents(100).SetSegmentCents(100).SaveX(ctx).ID,
		"BudgetIncident": db.BudgetIncident.Create().SetWorkspaceID(workspace).SetAgentID(agent).SetLevel("WARNING").SetPeriod("2020-01").
			SetCeilingCents(100).SetSpentMicros(1).SaveX(ctx).ID,
		"CheckResult": db.CheckResult.Create().SetWorkspaceID(workspace).SetRunID(run).SetRepoID(id("Repo")).SetName(marker).SetCommand(marker).
			SetSnapshot(marker).SetPassed(true).SetOutput(marker).SetDurationMillis(1).SaveX(ctx).ID,
		"AuditEntry": db.AuditEntry.Create().SetWorkspaceID(workspace).SetUserID(id("User")).SetUserName(marker).SetMutation(marker).
			SetArgumentsJSON([]byte("{}")).SaveX(ctx).ID,
		"Notification": tn.notify(db, tn.rows["User"], 1000),
	} {
		tn.rows[typeName] = made.String()
	}
}

func (tn *tenant) notify(db *store.DB, userID string, seq int) uuid.UUID {
	return db.Notification.Create().SetWorkspaceID(uuid.MustParse(tn.rows["Workspace"])).SetUserID(uuid.MustParse(userID)).SetSeq(seq).
		SetKind("RUN_FAILED").SetText(tn.marker).SetSubjectID(uuid.MustParse(tn.rows["Run"])).SaveX(viewer.System(tn.T.Context())).ID
}

// settle waits until the server has no reaction left to carry out.
func settle(t testing.TB, db *store.DB) {
	require.Eventually(t, func() bool {
		busy, err := store.QuerySQL(t.Context(), db, func(id *int64) []any { return []any{id} },
			"SELECT id FROM river_job WHERE state IN ('available', 'running')")
		return err == nil && len(busy) == 0
	}, time.Minute, 10*time.Millisecond)
}

// restless tables change with nobody's data: by leases, by who is listening, and by refusals being recorded.
var restless = []string{"workers", "approvers", "audit_entries"}

// dump returns each row of the database as a line that starts with its table.
func dump(t testing.TB, db *store.DB) map[string]bool {
	lines := map[string]bool{}
	for _, table := range migrate.Tables {
		if slices.Contains(restless, table.Name) {
			continue
		}
		var columns []string
		for _, column := range table.Columns {
			columns = append(columns, `quote("`+column.Name+`")`)
		}
		found, err := store.QuerySQL(t.Context(), db, func(line *string) []any { return []any{line} },
			"SELECT "+strings.Join(columns, " || ' ' || ")+" FROM "+table.Name)
		require.NoError(t, err)
		for _, line := range found {
			lines[table.Name+" "+line] = true
		}
	}
	return lines
}

package notification

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/member"
	"rouse/ent/pipelinerun"
	"rouse/ent/run"
	"rouse/runtime/journal"
	"rouse/store"
)

// maxExcerpt is in characters.
const maxExcerpt = 200

// draft is a notification for some people. The zero draft is for nobody.
type draft struct {
	to             []uuid.UUID
	kind           domain.NotificationKind
	text           string
	subjectID      uuid.UUID
	conversationID *uuid.UUID
}

// facts are those of a domain event that notifications go by.
type facts struct {
	RunID, CallerID, ConversationID      *uuid.UUID
	Status, PreviousStatus, Text, Period string
	EndReason                            domain.EndReason
	Continued                            bool
	SpentMicros, CeilingCents            int64
}

func (s *Service) draft(ctx context.Context, workspaceID uuid.UUID, notice journal.Notice) (d draft, err error) {
	var f facts
	if err := json.Unmarshal(notice.Data, &f); err != nil {
		return d, fmt.Errorf("read facts of %s: %w", notice.Type, err)
	}
	switch id := notice.SubjectID; notice.Type {
	case journal.MessageReceived:
		d, err = s.ofRun(ctx, f.RunID, domain.NotifyAgentFinished, "replied")
	case journal.AgentRunCompleted:
		if domain.RunStatus(f.Status) == domain.RunError && f.EndReason != domain.EndStopped && !f.Continued {
			d, err = s.ofRun(ctx, &id, domain.NotifyRunFailed, "failed")
		}
	case journal.ApprovalRequested:
		d, err = s.ofRun(ctx, f.RunID, domain.NotifyApprovalNeeded, "needs an approval")
	case journal.QuestionAsked:
		d, err = s.ofRun(ctx, f.RunID, domain.NotifyQuestionAsked, "has a question")
	case journal.PlanSubmitted:
		d, err = s.ofRun(ctx, f.RunID, domain.NotifyDecisionNeeded, "submitted a plan")
	case journal.OrchestrationChanged:
		if domain.OrchestrationStatus(f.Status) == domain.OrchestrationProposed {
			d, err = s.ofRun(ctx, f.RunID, domain.NotifyDecisionNeeded, "proposed an orchestration")
		}
	case journal.ChainCut:
		d = draft{to: person(f.CallerID), kind: domain.NotifyChainCut, text: f.Text, conversationID: f.ConversationID}
	case journal.GoalChanged:
		d, err = s.ofGoal(ctx, id, f.Status)
	case journal.TicketChanged:
		if f.Status != f.PreviousStatus {
			d, err = s.ofTicket(ctx, id, f.Status)
		}
	case journal.PipelineRunChanged:
		d, err = s.ofPipelineRun(ctx, id, f.Status)
	case journal.StepChanged:
		d, err = s.ofStep(ctx, id, f.Status)
	case journal.BudgetThresholdCrossed:
		d, err = s.ofBudget(ctx, workspaceID, f)
	}
	d.subjectID = notice.SubjectID
	return d, err
}

func person(id *uuid.UUID) []uuid.UUID {
	if id == nil {
		return nil
	}
	return []uuid.UUID{*id}
}

// ofRun takes one statement, since every reply comes here.
func (s *Service) ofRun(ctx context.Context, runID *uuid.UUID, kind domain.NotificationKind, did string) (draft, error) {
	if runID == nil {
		return draft{}, nil
	}
	type brief struct {
		callerID, conversationID *uuid.UUID
		agent, status, summary   string
	}
	found, err := store.QuerySQL(ctx, s.db, func(b *brief) []any { return []any{&b.callerID, &b.conversationID, &b.agent, &b.status, &b.summary} },
		`SELECT r.caller_id, r.conversation_id, a.name, r.status, substr(COALESCE(r.summary, ''), 1, $2)
		FROM runs r JOIN agents a ON a.id = r.agent_id WHERE r.id = $1`, *runID, maxExcerpt)
	// What an agent had said before it failed or was stopped is stored too, but it has not finished.
	if len(found) == 0 || kind == domain.NotifyAgentFinished && domain.RunStatus(found[0].status) != domain.RunCompleted {
		return draft{}, err
	}
	r := found[0]
	return draft{to: person(r.callerID), kind: kind, text: sentence(r.agent+" "+did, r.summary), conversationID: r.conversationID}, err
}

// sentence adds the start of a detail, on the same line.
func sentence(what, detail string) string {
	if detail = strings.Join(strings.Fields(fmt.Sprintf("%.*s", maxExcerpt, detail)), " "); detail == "" {
		return what + "."
	}
	return what + ": " + detail
}

func (s *Service) ofGoal(ctx context.Context, id uuid.UUID, status string) (draft, error) {
	if now := domain.GoalStatus(status); now == domain.GoalActive || now == domain.GoalPaused {
		return draft{}, nil
	}
	last, err := s.db.Run.Query().Where(run.GoalID(id)).Order(ent.Desc(run.FieldID)).WithGoal().First(ctx)
	if err != nil {
		return draft{}, err
	}
	return draft{
		to: person(last.CallerID), kind: domain.NotifyGoalEnded, conversationID: &last.ConversationID,
		text: sentence("A goal ended as "+status, last.Edges.Goal.Text),
	}, nil
}

func (s *Service) ofTicket(ctx context.Context, id uuid.UUID, status string) (draft, error) {
	if now := domain.TicketStatus(status); now != domain.TicketDone && now != domain.TicketFailed && now != domain.TicketCancelled {
		return draft{}, nil
	}
	t, err := s.db.Ticket.Get(ctx, id)
	if err != nil {
		return draft{}, err
	}
	return draft{
		to: person(cmp.Or(t.CallerID, t.CreatedByID)), kind: domain.NotifyTicketEnded, conversationID: t.ConversationID,
		text: sentence("A ticket ended as "+status, t.Title),
	}, nil
}

func (s *Service) ofPipelineRun(ctx context.Context, id uuid.UUID, status string) (draft, error) {
	if domain.PipelineStatus(status) == domain.PipelineRunning {
		return draft{}, nil
	}
	r, err := s.db.PipelineRun.Query().Where(pipelinerun.ID(id)).WithPipeline().Only(ctx)
	if err != nil {
		return draft{}, err
	}
	text := sentence("An orchestration ended as "+status, "")
	if p := r.Edges.Pipeline; p != nil {
		text = sentence("A pipeline ended as "+status, p.Name)
	}
	return draft{to: person(r.CallerID), kind: domain.NotifyPipelineEnded, text: text}, nil
}

func (s *Service) ofStep(ctx context.Context, id uuid.UUID, status string) (draft, error) {
	if domain.StepStatus(status) != domain.StepWaiting {
		return draft{}, nil
	}
	step, err := s.db.StepRun.Get(ctx, id)
	if err != nil || step.Kind != domain.StepApproval {
		return draft{}, err
	}
	r, err := s.db.PipelineRun.Get(ctx, step.PipelineRunID)
	if err != nil {
		return draft{}, err
	}
	return draft{to: person(r.CallerID), kind: domain.NotifyDecisionNeeded, text: sentence("A pipeline's step waits for approval", step.Key)}, nil
}

func (s *Service) ofBudget(ctx context.Context, workspaceID uuid.UUID, f facts) (draft, error) {
	d := draft{kind: domain.NotifyBudgetThreshold, text: fmt.Sprintf("$%.2f of a budget of $%.2f is spent in %s.",
		float64(f.SpentMicros)/1e6, float64(f.CeilingCents)/100, f.Period)}
	admins, err := s.db.Member.Query().Where(member.WorkspaceID(workspaceID), member.RoleIn(domain.RoleAdmin, domain.RoleOwner)).All(ctx)
	for _, admin := range admins {
		d.to = append(d.to, admin.UserID)
	}
	return d, err
}

package runtime

import (
	"cmp"
	"context"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/goal"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/command"
	"rouse/runtime/journal"
	"rouse/runtime/wake"
)

const (
	defaultSegmentCents = 500
	defaultGoalCents    = 5000
	maxGoalTokens       = 1 << 40
)

// startGoal stores a goal and its first segment, in the transaction that holds the conversation's lock.
func (d *Dispatcher) startGoal(ctx context.Context, said *ent.Message, order command.Command, agentID uuid.UUID, cause wake.Wake) (*ent.Run, error) {
	if err := d.refuseSecondGoal(ctx, said.ConversationID, agentID); err != nil {
		return nil, err
	}
	if order.Tokens == 0 {
		if err := d.refuseUnpriced(ctx, agentID); err != nil {
			return nil, err
		}
	}
	segmentCents := cmp.Or(order.SegmentCents, defaultSegmentCents)
	if cause.CapMicros != nil {
		segmentCents = min(segmentCents, int(*cause.CapMicros/domain.MicrosPerCent))
	}
	create := d.db.Goal.Create().SetWorkspaceID(said.WorkspaceID).SetConversationID(said.ConversationID).SetAgentID(agentID).
		SetKind(domain.KindGoal).SetText(order.Text).SetStatus(domain.GoalActive).
		SetBudgetCents(cmp.Or(order.BudgetCents, defaultGoalCents)).SetSegmentCents(segmentCents).SetEverySeconds(int(order.Every.Seconds()))
	if order.Kind == command.Loop {
		create.SetKind(domain.KindLoop)
	}
	if order.Tokens > 0 {
		create.SetTokenCap(order.Tokens)
	}
	g, err := create.Save(ctx)
	if err == nil {
		err = d.announceGoal(ctx, g)
	}
	if err != nil {
		return nil, err
	}
	return d.queueSegment(ctx, g, domain.Usage{}, cause)
}

func (d *Dispatcher) refuseUnpriced(ctx context.Context, agentID uuid.UUID) error {
	a, err := d.db.Agent.Get(ctx, agentID)
	if err != nil {
		return err
	}
	model, err := d.parts.UnpricedModel(ctx, a)
	if model != "" {
		return fault.New(fault.Unpriced, "the model %q has no price, so no budget can bound this: "+
			"add a cap such as --tokens 2m, or have the server's owner set a price with setModelPrice", model)
	}
	return err
}

func (d *Dispatcher) refuseSecondGoal(ctx context.Context, conversationID, agentID uuid.UUID) error {
	active, err := d.db.Goal.Query().Where(goal.ConversationID(conversationID), goal.AgentID(agentID), goal.StatusEQ(domain.GoalActive)).FirstID(ctx)
	if err == nil {
		return fault.New(fault.Conflict, "the agent is working on goal %s in this conversation; pause or cancel that first", active)
	}
	return ent.MaskNotFound(err)
}

// PauseGoal lets a running segment finish, and drops one that has not started.
func (d *Dispatcher) PauseGoal(ctx context.Context, id uuid.UUID) (*ent.Goal, error) {
	return d.changeGoal(ctx, id, func(ctx context.Context, g *ent.Goal) error {
		if g.Status != domain.GoalActive {
			return alreadyOr(g, domain.GoalPaused)
		}
		if err := d.setGoalStatus(ctx, g, domain.GoalPaused, "A person paused it."); err != nil {
			return err
		}
		waiting, err := g.QueryRuns().Where(run.StatusEQ(domain.RunPending)).All(ctx)
		for _, r := range waiting {
			err = cmp.Or(err, d.closeRun(ctx, r, outcome{err: errStopped}))
		}
		return err
	})
}

// ResumeGoal goes on for the viewer, with a clean record of failures.
func (d *Dispatcher) ResumeGoal(ctx context.Context, id uuid.UUID) (*ent.Goal, error) {
	userID := viewer.From(ctx).UserID
	return d.changeGoal(ctx, id, func(ctx context.Context, g *ent.Goal) error {
		if g.Status == domain.GoalActive || isOver(g) {
			return alreadyOr(g, domain.GoalActive)
		}
		return d.reactivate(ctx, g, userID)
	})
}

// CancelGoal returns once its segment has stopped, or after stopWait.
func (d *Dispatcher) CancelGoal(ctx context.Context, id uuid.UUID) (*ent.Goal, error) {
	cancelled, err := d.changeGoal(ctx, id, func(ctx context.Context, g *ent.Goal) error {
		if isOver(g) {
			return alreadyOr(g, domain.GoalCancelled)
		}
		return d.setGoalStatus(ctx, g, domain.GoalCancelled, "A person cancelled it.")
	})
	if err != nil {
		return nil, err
	}
	return cancelled, d.stopRuns(ctx, run.GoalID(id))
}

// TopUpGoal applies from the next segment on.
func (d *Dispatcher) TopUpGoal(ctx context.Context, id uuid.UUID, cents int, tokens int64) (*ent.Goal, error) {
	if err := check.Cents("cents", cents); err != nil {
		return nil, err
	}
	if tokens < 0 || tokens > maxGoalTokens || tokens == 0 && cents == 0 {
		return nil, fault.New(fault.BadInput, "give cents above zero, or from 1 to %d tokens", int64(maxGoalTokens))
	}
	userID := viewer.From(ctx).UserID
	return d.changeGoal(ctx, id, func(ctx context.Context, g *ent.Goal) error {
		if isOver(g) {
			return alreadyOr(g, domain.GoalActive)
		}
		if err := check.Cents("the budget with these cents", g.BudgetCents+cents); err != nil {
			return err
		}
		update := d.db.Goal.UpdateOneID(id).AddBudgetCents(cents)
		if tokens > 0 {
			// A first cap counts from what has been used.
			used, _, err := d.goalUsage(ctx, g)
			if err != nil {
				return err
			}
			update.SetTokenCap(min(*cmp.Or(g.TokenCap, new(used.Total()))+tokens, maxGoalTokens))
		}
		g, err := update.Save(ctx)
		if err != nil {
			return err
		} else if g.Status == domain.GoalExhausted {
			return d.reactivate(ctx, g, userID)
		}
		return d.announceGoal(ctx, g)
	})
}

func isOver(g *ent.Goal) bool { return g.Status == domain.GoalMet || g.Status == domain.GoalCancelled }

// alreadyOr lets a change be repeated, and otherwise refuses it.
func alreadyOr(g *ent.Goal, wanted domain.GoalStatus) error {
	if g.Status == wanted {
		return nil
	}
	return fault.New(fault.Conflict, "the goal is %s", strings.ToLower(string(g.Status)))
}

func (d *Dispatcher) changeGoal(ctx context.Context, id uuid.UUID, change func(context.Context, *ent.Goal) error) (*ent.Goal, error) {
	seen, err := d.db.Goal.Get(ctx, id)
	if err == nil {
		err = viewer.Require(ctx, seen.WorkspaceID, domain.RoleMember)
	}
	if err != nil {
		return nil, err
	}
	err = d.inConversation(ctx, seen.ConversationID, func(ctx context.Context, _ *ent.Conversation) error {
		g, err := d.db.Goal.Get(ctx, id)
		if err != nil {
			return err
		}
		return change(ctx, g)
	})
	if err != nil {
		return nil, err
	}
	return d.db.Goal.Get(ctx, id)
}

func (d *Dispatcher) reactivate(ctx context.Context, g *ent.Goal, callerID uuid.UUID) error {
	if err := d.refuseSecondGoal(ctx, g.ConversationID, g.AgentID); err != nil {
		return err
	}
	g, err := d.db.Goal.UpdateOneID(g.ID).SetStatus(domain.GoalActive).SetFailures(0).ClearReason().Save(ctx)
	if err == nil {
		err = d.announceGoal(ctx, g)
	}
	if err != nil {
		return err
	}
	last, err := g.QueryRuns().Order(ent.Desc(run.FieldID)).First(ctx)
	if err != nil || !last.Status.Ended() {
		return err
	}
	used, _, err := d.goalUsage(ctx, g)
	if err != nil {
		return err
	}
	if isSpent(g, used) {
		return fault.New(fault.Conflict, "nothing is left of the goal's budget; top it up")
	}
	_, err = d.queueSegment(ctx, g, used, wake.Wake{Reason: domain.WakeFollowUp}.ActingFor(&callerID, last))
	return err
}

func (d *Dispatcher) setGoalStatus(ctx context.Context, g *ent.Goal, status domain.GoalStatus, reason string) error {
	g, err := d.db.Goal.UpdateOneID(g.ID).SetStatus(status).SetReason(reason).Save(ctx)
	if err != nil {
		return err
	}
	return d.announceGoal(ctx, g)
}

func (d *Dispatcher) announceGoal(ctx context.Context, g *ent.Goal) error {
	return d.journal.Publish(ctx, g.WorkspaceID, journal.GoalChanged, g.ID, map[string]any{
		"conversationID": g.ConversationID, "agentID": g.AgentID, "status": g.Status, "budgetCents": g.BudgetCents,
	})
}

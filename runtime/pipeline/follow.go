package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/orchestration"
	"rouse/ent/run"
	"rouse/ent/ticket"
	"rouse/ent/viewer"
	"rouse/internal/ptr"
)

// Follow starts a run of TICKET steps, with no saved pipeline behind it, in the transaction in ctx. Such a step starts nothing: it
// mirrors its ticket. The run fails once a ticket has failed or was cancelled and no other can go on, and completes once all are done
// and no run in their conversations is unfinished. It is for the server.
func (s *Service) Follow(ctx context.Context, workspaceID, callerID uuid.UUID, d domain.PipelineDefinition) (started *ent.PipelineRun, err error) {
	err = s.db.Tx(viewer.System(ctx), func(ctx context.Context) (err error) {
		started, err = s.begin(ctx, s.db.PipelineRun.Create().SetWorkspaceID(workspaceID).SetDefinition(d).
			SetTrigger(domain.TriggerOrchestration).SetInputJSON([]byte("{}")).SetCallerID(callerID))
		return err
	})
	return started, err
}

func ticketsOf(r *ent.PipelineRun) (ids []uuid.UUID) {
	for _, step := range r.Definition.Steps {
		if step.TicketID != nil {
			ids = append(ids, *step.TicketID)
		}
	}
	return ids
}

var mirrored = map[domain.TicketStatus]domain.StepStatus{
	domain.TicketOpen: domain.StepPending, domain.TicketBlocked: domain.StepPending,
	domain.TicketInProgress: domain.StepRunning, domain.TicketInReview: domain.StepWaiting,
	domain.TicketDone: domain.StepCompleted, domain.TicketFailed: domain.StepFailed, domain.TicketCancelled: domain.StepCancelled,
}

func (f *flow) mirrorTickets(ctx context.Context) error {
	ids := ticketsOf(f.run)
	// The tickets that agents add have no step, but hold the ones that do.
	added := ticket.HasOrchestrationWith(orchestration.PipelineRunID(f.run.ID))
	tickets, err := f.db.Ticket.Query().Where(ticket.WorkspaceID(f.run.WorkspaceID), ticket.Or(ticket.IDIn(ids...), added)).Order(ticket.ByID()).WithBlockers().WithChildren().All(ctx)
	if err != nil {
		return err
	}
	var failure string
	for _, step := range f.ordered() {
		followed := &ent.Ticket{Title: step.Key, Status: domain.TicketCancelled}
		if i := slices.IndexFunc(tickets, func(t *ent.Ticket) bool { return t.ID == ptr.Value(step.TicketID) }); i >= 0 {
			followed = tickets[i]
		}
		if err := f.mirror(ctx, step, followed); err != nil {
			return err
		}
		if failure == "" && givenUp(followed) {
			failure = fmt.Sprintf("The ticket %q is %s.", followed.Title, followed.Status)
		}
	}
	stuck := stuckAmong(tickets)
	if i := slices.IndexFunc(tickets, givenUp); failure == "" && i >= 0 && slices.ContainsFunc(ids, func(id uuid.UUID) bool { return stuck[id] }) {
		failure = fmt.Sprintf("The ticket %q is %s.", tickets[i].Title, tickets[i].Status)
	}
	if slices.ContainsFunc(tickets, func(t *ent.Ticket) bool {
		awaited := slices.Contains(ids, t.ID) || t.Status == domain.TicketInProgress
		return awaited && !ended(mirrored[t.Status]) && (failure == "" || !stuck[t.ID])
	}) {
		return nil
	}
	if busy, err := f.db.Run.Query().Where(run.Or(run.TicketIDIn(ids...), run.PipelineRunID(f.run.ID)), run.StatusIn(domain.RunPending, domain.RunRunning)).Exist(ctx); busy || err != nil {
		return err
	}
	if failure == "" {
		return f.end(ctx, domain.PipelineCompleted, "")
	}
	for _, step := range f.ordered() {
		if !ended(step.Status) {
			if err := f.set(ctx, step, domain.StepSkipped, "A ticket that it waits for cannot be done."); err != nil {
				return err
			}
		}
	}
	return f.end(ctx, domain.PipelineFailed, failure)
}

func (f *flow) mirror(ctx context.Context, step *ent.StepRun, t *ent.Ticket) error {
	status := mirrored[t.Status]
	if status == step.Status && ptr.Value(t.ConversationID) == ptr.Value(step.ConversationID) {
		return nil
	}
	update := f.update(step).SetNillableConversationID(t.ConversationID)
	if t.ConversationID != nil {
		update.SetAttempts(1)
	}
	if err := f.store(ctx, step, update); err != nil || status == step.Status {
		return err
	}
	var reason string
	if status == domain.StepFailed {
		reason = ptr.Value(t.Result)
	}
	return f.set(ctx, step, status, reason)
}

func givenUp(t *ent.Ticket) bool {
	return t.Status == domain.TicketFailed || t.Status == domain.TicketCancelled
}

// stuckAmong finds the open tickets that wait for a blocker which was given up, directly or through others.
// A ticket's blockers hold its children too, and a parent waits for its children.
func stuckAmong(tickets []*ent.Ticket) map[uuid.UUID]bool {
	held, stuck := map[uuid.UUID]bool{}, map[uuid.UUID]bool{}
	isStuck := func(t *ent.Ticket) bool { return stuck[t.ID] }
	for known := -1; known < len(held)+len(stuck); {
		known = len(held) + len(stuck)
		for _, t := range tickets {
			if held[ptr.Value(t.ParentID)] || slices.ContainsFunc(t.Edges.Blockers, givenUp) || slices.ContainsFunc(t.Edges.Blockers, isStuck) {
				held[t.ID] = true
			}
			if !ended(mirrored[t.Status]) && (held[t.ID] || slices.ContainsFunc(t.Edges.Children, isStuck)) {
				stuck[t.ID] = true
			}
		}
	}
	return stuck
}

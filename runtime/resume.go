package runtime

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/message"
	"rouse/ent/run"
	"rouse/ent/steer"
	"rouse/runtime/check"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/model"
	"rouse/runtime/prompt"
	"rouse/runtime/replay"
)

// inheritance is what a recovery takes over from the attempts before it.
type inheritance struct {
	// attempts is oldest first.
	attempts []*ent.Run
	// past is nil unless the harness made all of them, and makes this one.
	past *replay.History
	// replayed holds the ids of the messages that are in past.
	replayed []uuid.UUID
}

// origin is the first attempt at the run's work.
func (e *execution) origin() *ent.Run {
	if len(e.attempts) > 0 {
		return e.attempts[0]
	}
	return e.run
}

// inherit lets a recovery go on from where its earlier attempts left off.
func (e *execution) inherit(ctx context.Context) (err error) {
	if e.attempts, err = e.earlierAttempts(ctx, e.run); err != nil || len(e.attempts) == 0 {
		return err
	}
	var ids []uuid.UUID
	for _, attempt := range e.attempts {
		ids = append(ids, attempt.ID)
	}
	delivered, err := e.db.Run.Query().Where(run.IDIn(ids...), run.Or(run.HasPlan(), run.HasProposal(), run.HasFindings(), run.VerdictNotNil())).Exist(ctx)
	if err != nil {
		return err
	}
	if e.status.delivered.Store(delivered); delivered || changedFiles(e.run) {
		e.markProductive()
	}
	if e.driver.isProgram() || slices.ContainsFunc(e.attempts, func(r *ent.Run) bool { return r.Adapter != domain.AdapterHarness }) {
		return nil
	}
	e.past = new(replay.History)
	for _, attempt := range e.attempts {
		if err := e.replay(ctx, attempt); err != nil {
			return err
		}
	}
	if !e.past.Finished && (len(e.past.Turns) > 0 || e.past.Summary != "") {
		// It also opens a new turn, and vendors ask for the signatures of their reasoning only within the last.
		e.past.Turns = append(e.past.Turns, model.Message{Parts: []model.Part{model.Text{Text: prompt.Interrupted()}}})
	}
	return nil
}

func (e *execution) replay(ctx context.Context, attempt *ent.Run) error {
	var entries []journal.Entry
	steering := map[uuid.UUID]string{}
	var claim *event.ToolCall
	for entry, err := range e.journal.Stored(ctx, attempt.ID, 0) {
		if err != nil {
			return err
		}
		switch stored := entry.Event.(type) {
		case event.Debug:
			if err := e.recallSteer(ctx, attempt, stored.MessageID, steering); err != nil {
				return err
			}
		case event.ToolCall:
			if stored.Name == completeGoalName {
				claim = &stored
			}
		case event.ToolResult:
			if stored.IsPartial {
				continue
			}
			var arguments completeGoalArguments
			if claim != nil && claim.CallID == stored.CallID && !stored.IsError && json.Unmarshal(claim.Arguments, &arguments) == nil {
				e.goalClaim.Store(new(check.Storable(arguments.Summary)))
			}
		}
		entries = append(entries, entry)
	}
	e.past.Add(entries, steering)
	return nil
}

// recallSteer passes over a message that was never recorded as taken, since the next attempt was handed that one.
func (e *execution) recallSteer(ctx context.Context, attempt *ent.Run, id uuid.UUID, steering map[uuid.UUID]string) error {
	if id == uuid.Nil {
		return nil
	}
	if taken, err := attempt.QuerySteers().Where(steer.MessageID(id), steer.Delivered(true)).Exist(ctx); err != nil || !taken {
		return err
	}
	said, err := e.newestMessages(message.ID(id)).Only(ctx)
	if err != nil {
		return err
	}
	steering[id], e.replayed = prompt.Steering(spoken(said).Author, said.Text), append(e.replayed, id)
	return nil
}

// tellOfAttempts is for an agent that may not remember them.
func (e *execution) tellOfAttempts(_ context.Context, input *prompt.Input) error {
	if e.run.ContinuationSummary != nil && e.past == nil {
		input.Notices = append(input.Notices, prompt.Continuation(*e.run.ContinuationSummary))
	}
	return nil
}

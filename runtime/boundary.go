package runtime

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/intervention"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/mode"
	"rouse/runtime/prompt"
)

// wrapUpPercent is the share of its cap at which a run is told to finish.
const wrapUpPercent = 80

// directionTopic wakes a conversation's running runs when a person steers, pauses, resumes or stops one.
func directionTopic(conversationID uuid.UUID) string { return "direction:" + conversationID.String() }

// inbox is what a running agent has still to be told, and what it has been told once already.
type inbox struct {
	// One goroutine at a time uses this group: the harness's loop, or the one that steers a program.
	steersHandedOut     []uuid.UUID
	lastIntervention    uuid.UUID
	reminded, wrappedUp bool

	// nudges are the server's own steers. One that is never delivered starts no run.
	mu     sync.Mutex
	nudges []string
	nudged chan struct{}
}

func (i *inbox) nudge(text string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if !slices.Contains(i.nudges, text) {
		i.nudges = append(i.nudges, text)
	}
	signal(i.nudged)
}

func (i *inbox) nextNudge() (adapter.Steer, bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if len(i.nudges) == 0 {
		return adapter.Steer{}, false
	}
	next := i.nudges[0]
	i.nudges = i.nudges[1:]
	return fromServer(next), true
}

func fromServer(text string) adapter.Steer {
	return adapter.Steer{Text: text, Delivered: func() error { return nil }}
}

// boundary is the harness's pause between two turns. See adapter.Loop.
func (e *execution) boundary(ctx context.Context, finished bool) (steers []adapter.Steer, err error) {
	ctx = viewer.System(ctx)
	e.checkpointIfTouched(ctx)
	if e.top().run.CapMicros != nil || e.top().run.CapTokens != nil {
		// The last request's usage must be in the row that suggestWrapUp reads.
		if _, err := e.sink.Sync(); err != nil {
			return nil, err
		}
	}
	top, held, err := e.awaitRelease(ctx, !finished)
	if err != nil {
		return nil, err
	}
	if !held {
		if steers, err = outlast(ctx, e.Dispatcher, e.fromPeople); err != nil {
			return nil, err
		}
	}
	if !finished {
		e.suggestWrapUp(top)
		for nudge, ok := e.inbox.nextNudge(); ok; nudge, ok = e.inbox.nextNudge() {
			steers = append(steers, nudge)
		}
	} else if len(steers) == 0 && e.owesDeliverable() && !e.inbox.reminded {
		e.inbox.reminded = true
		e.note(event.TopicReminder, "The agent was about to end without calling %s, and is reminded once.", mode.Of(e.run.Mode).Deliverable)
		steers = append(steers, fromServer(prompt.Reminder(e.run.Mode)))
	}
	return steers, nil
}

// awaitRelease returns the top run's row, and whether a person holds it. With block, it waits until none does.
func (e *execution) awaitRelease(ctx context.Context, block bool) (top *ent.Run, held bool, err error) {
	watch := e.db.Watch(directionTopic(e.run.ConversationID))
	defer watch.Close()
	var waitingFor string
	endWait := func() {}
	defer func() { endWait() }()
	for {
		changed := watch.Changed()
		top, err = outlast(ctx, e.Dispatcher, e.db.Run.Query().Where(run.ID(e.top().run.ID)).WithConversation().Only)
		if err != nil {
			return nil, false, err
		}
		hold := holdOn(top, top.Edges.Conversation)
		e.trail.held.Store(hold != "")
		if hold == "" && waitingFor != "" {
			e.note(event.TopicPause, "The run goes on.")
			e.checkpoint(ctx, domain.CheckpointFound)
		}
		if hold == "" || !block {
			return top, hold != "", nil
		}
		if hold != waitingFor {
			// What a person changes from now on must not be part of how the run found the worktrees.
			if err := e.trail.begin(); err != nil {
				return nil, false, err
			}
			endEarlier := endWait
			waitingFor, endWait = hold, e.wait(hold)
			endEarlier()
			e.note(event.TopicPause, "The run waits for %s.", hold)
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, false, context.Cause(ctx)
		}
	}
}

// holdOn says what a run that a person holds is waiting for, and otherwise nothing.
func holdOn(r *ent.Run, c *ent.Conversation) string {
	switch {
	case c.TakenOverAt != nil:
		return "a person to hand the conversation back"
	case r.Paused:
		return "a person to resume it"
	}
	return ""
}

// fromPeople returns what people have done to the worktrees, and then what they have written, which only a top run is sent.
func (e *execution) fromPeople(ctx context.Context) (steers []adapter.Steer, err error) {
	notices, last, err := e.interventions(ctx, intervention.IDGT(e.inbox.lastIntervention))
	if err != nil {
		return nil, err
	}
	messages, err := e.takeSteers(ctx, maxWaitingSteers)
	if err != nil {
		return nil, err
	}
	e.inbox.lastIntervention = cmp.Or(last, e.inbox.lastIntervention)
	for _, notice := range notices {
		steers = append(steers, fromServer(prompt.Notice(notice)))
	}
	return append(steers, messages...), nil
}

// suggestWrapUp counts the room that a request needs as used. With a long history, that is more than the last fifth of a cap.
func (e *execution) suggestWrapUp(top *ent.Run) {
	used := journal.TotalUsageOf(top)
	micros, tokens := e.meter.InputRoom()
	near := func(used int64, limit *int64) bool { return limit != nil && used >= *limit*wrapUpPercent/100 }
	if !e.inbox.wrappedUp && (near(used.CostMicros+micros, top.CapMicros) || near(used.Total()+tokens, top.CapTokens)) {
		e.inbox.wrappedUp = true
		e.note(event.TopicBudget, "With the room that a request needs, the run has used %d%% of its cap, and is told to wrap up.", wrapUpPercent)
		e.inbox.nudge(prompt.WrapUp())
	}
}

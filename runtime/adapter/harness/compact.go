package harness

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/model"
)

const (
	// minTask is the least that the prompt is shortened to. A run that has no room for it fails.
	minTask = 2000
	// maxSummary keeps a large window from being spent on notes.
	maxSummary = 24_000
)

// askWithinWindow gets the next answer, and compacts the history first if it has to. A refused
// request is sent again only if it has become smaller.
func (r *run) askWithinWindow(ctx context.Context) (*model.Reply, error) {
	var overflow error
	for refusedSize := 0; ; {
		messages := r.history.messages()
		if sizeOf(messages) > r.window.room() {
			if err := r.compact(ctx); err != nil {
				return nil, err
			}
			messages = r.history.messages()
		}
		size := sizeOf(messages)
		if overflow != nil && size >= refusedSize {
			return nil, fault.New(fault.ContextOverflow,
				"the model's context window is too small for the system prompt and tools (%d bytes) and the shortest form of the task and history (%d bytes): %v",
				r.window.fixed, refusedSize, overflow)
		}
		a, err := r.ask(ctx, model.Request{Model: r.req.Model, Effort: r.req.Effort, System: r.req.System, Tools: r.tools, Messages: messages}, r.show)
		if err == nil || fault.CodeOf(err) != fault.ContextOverflow {
			r.window.accepted(size, a.tokens)
			return a.reply, err
		}
		overflow, refusedSize = err, size
		r.window.refused(size)
	}
}

// compact shrinks the history to fit its room. The task and the steering may take three quarters of it.
// Of the rest, the summary may take a quarter and the newest turns another, or the last turn all that is left.
func (r *run) compact(ctx context.Context) error {
	old, room := r.history, r.window.room()
	verbatim := room / 4 * 3
	steering := lengthOf(withSteering(old.told, old.turns))
	next := history{task: shorten(r.req.Prompt, max(verbatim-min(steering, verbatim/3), minTask)), summary: old.summary}
	free := room - len(next.task) - min(steering, verbatim-len(next.task)) - len(toldHeading+summaryHeading) - 2*partOverhead

	start := newestTurns(old.turns, free/4)
	next.told = newestTexts(withSteering(old.told, old.turns[:start]), verbatim-len(next.task))
	summaryLimit := min(free/4, maxSummary)
	// Steering that is still in its turn has not taken its share yet.
	turnsLimit := free - summaryLimit + max(min(steering, verbatim-len(next.task))-lengthOf(next.told), 0)
	var fits bool
	if next.turns, fits = shortenInputs(old.turns[start:], turnsLimit); !fits {
		start, next.turns = len(old.turns), nil
		next.told = newestTexts(withSteering(old.told, old.turns), verbatim-len(next.task))
	}

	var done []string
	if start > 0 {
		summary, author, err := r.summarize(ctx, old.turns[:start], summaryLimit)
		if err != nil {
			return err
		}
		next.summary = summary
		done = append(done, fmt.Sprintf("Replaced %d older messages with %s.", start, author))
	}
	next.summary = shorten(next.summary, summaryLimit)
	if len(next.task) < len(old.task) {
		done = append(done, fmt.Sprintf("Left out the middle of the prompt, of which %d of %d bytes remain.", len(next.task), len(r.req.Prompt)))
	}
	if sizeOf(next.turns) < sizeOf(old.turns[start:]) {
		done = append(done, "Shortened the results or messages of the last turn.")
	}
	if !slices.Equal(next.told, withSteering(old.told, old.turns[:start])) {
		done = append(done, "Not all earlier steering fits word for word.")
	}

	before, after := sizeOf(old.messages()), sizeOf(next.messages())
	if after >= before {
		return nil
	}
	for i := range next.turns {
		next.turns[i].Rebased = true
	}
	r.history = next
	done = append(done, fmt.Sprintf("The history went from about %d to %d tokens.", r.window.inTokens(before), r.window.inTokens(after)))
	record := &event.Compaction{Summary: next.summary}
	for _, message := range slices.Backward(next.turns) {
		if calls := message.Calls(); len(calls) > 0 {
			record.FirstKeptCall = calls[0].ID
		}
	}
	return r.sink.Emit(event.Debug{Topic: event.TopicCompaction, Message: strings.Join(done, " "), Compaction: record})
}

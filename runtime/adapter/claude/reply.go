package claude

import (
	"rouse/runtime/event"
	"rouse/runtime/tool"
)

// reply emits the main agent's text and thinking once, though the CLI prints each block as deltas and again whole.
type reply struct {
	sink event.Sink
	// streamed is the id of the message that the latest deltas belong to.
	streamed string
	// starts holds where each of that message's blocks began, in order.
	starts []blockStart
	// afterText is true if new text would join earlier text, and separate if it must not.
	afterText, separate bool
}

type blockStart struct {
	index, event        int
	afterText, separate bool
}

func (r *reply) stream(l *line) error {
	switch e := l.Event; {
	case e.Type == "message_start":
		r.streamed, r.starts = e.Message.ID, nil
	case l.Abandoned != nil:
		return r.abandon(l.Abandoned.From)
	case e.Delta.Text != "" || e.Delta.Thinking != "":
		if len(r.starts) == 0 || r.starts[len(r.starts)-1].index != e.Index {
			last, err := r.sink.Sync()
			if err != nil {
				return err
			}
			r.starts = append(r.starts, blockStart{e.Index, last + 1, r.afterText, r.separate})
		}
		return r.emit(e.Delta.Text, e.Delta.Thinking)
	}
	return nil
}

// whole takes a finished block, which is news only if the CLI fell back to a request without streaming.
func (r *reply) whole(messageID string, b block) error {
	if messageID == r.streamed {
		return nil
	}
	return r.emit(b.Text, b.Thinking)
}

func (r *reply) emit(text, thinking string) error {
	switch {
	case thinking != "":
		r.interrupted()
		return r.sink.Emit(event.Thinking{Text: tool.Clean(thinking)})
	case text == "":
		return nil
	case r.separate:
		text = "\n\n" + text
	}
	r.afterText, r.separate = true, false
	return r.sink.Emit(event.Text{Text: tool.Clean(text)})
}

// interrupted notes an event that ends a stretch of text.
func (r *reply) interrupted() { r.afterText, r.separate = false, false }

// endParagraph keeps the next answer from running on from the last.
func (r *reply) endParagraph() { r.separate = r.afterText }

// abandon discards the blocks from an index on. The CLI keeps the earlier ones, and has the model go on from there.
func (r *reply) abandon(from int) error {
	starts := r.starts
	r.streamed, r.starts = "", nil
	for _, start := range starts {
		if start.index < from {
			continue
		}
		last, err := r.sink.Sync()
		if err != nil {
			return err
		}
		r.afterText, r.separate = start.afterText, start.separate
		return r.sink.Emit(event.Debug{
			Topic: event.TopicAttemptAbandoned, Message: "The model's answer broke off.", Discard: &event.Range{From: start.event, To: last},
		})
	}
	return nil
}

package harness

import (
	"slices"
	"strings"

	"rouse/runtime/model"
	"rouse/runtime/replay"
)

// partOverhead stands for what a protocol wraps around each part.
const partOverhead = 16

const (
	toldHeading    = "# Messages that you got while you worked, oldest first"
	summaryHeading = "# Your work so far\n\nThese notes replace your earlier turns, which no longer fit. Go on from where they end."
)

// history is what the model is sent: one opening message, then whole turns. A turn is an answer
// of the model and all that it was told after it, so no call is ever parted from its result.
type history struct {
	task string
	// told is the steering of the turns that summary replaces, word for word.
	told    []string
	summary string
	turns   []model.Message
}

// resumed is the history of a run that goes on from past, which is empty for a first attempt.
func resumed(task string, past replay.History) history {
	for _, message := range past.Turns {
		for i, part := range message.Parts {
			if asked, ok := part.(model.ToolCall); ok {
				message.Parts[i] = withValidName(asked)
			}
		}
	}
	return history{task: task, told: past.Told, summary: past.Summary, turns: past.Turns}
}

func (h *history) tell(parts ...model.Part) {
	h.turns = append(h.turns, model.Message{Parts: parts})
}

func (h *history) messages() []model.Message {
	opening := []string{h.task}
	if len(h.told) > 0 {
		opening = append(append(opening, toldHeading), h.told...)
	}
	if h.summary != "" {
		opening = append(opening, summaryHeading, h.summary)
	}
	return slices.Concat(saying(strings.Join(opening, "\n\n")), h.turns)
}

func saying(text string) []model.Message {
	return []model.Message{{Parts: []model.Part{model.Text{Text: text}}}}
}

func sizeOf(messages []model.Message) (size int) {
	for _, message := range messages {
		for _, part := range message.Parts {
			size += partOverhead
			switch part := part.(type) {
			case model.Text:
				size += len(part.Text)
			case model.Thinking:
				size += max(len(part.Text), len(part.Signature))
			case model.ToolCall:
				size += len(part.ID) + len(part.Name) + len(part.Arguments) + len(part.Signature)
			case model.ToolResult:
				size += len(part.CallID) + len(part.Output)
			}
		}
	}
	return size
}

func lengthOf(texts []string) (length int) {
	for _, text := range texts {
		length += partOverhead + len(text)
	}
	return length
}

// newestTurns returns where the newest turns that fit in limit begin. They include the last one, whatever its size.
func newestTurns(turns []model.Message, limit int) int {
	start, size := len(turns), 0
	for i, message := range slices.Backward(turns) {
		size += sizeOf(turns[i : i+1])
		if !message.FromModel && i > 0 {
			continue
		}
		if size > limit && start < len(turns) {
			break
		}
		start = i
	}
	return start
}

// withSteering adds the steering of turns to told. A text that is repeated keeps only its last place.
func withSteering(told []string, turns []model.Message) []string {
	told = slices.Clone(told)
	for _, message := range turns {
		for _, part := range message.Parts {
			if said, ok := part.(model.Text); ok && !message.FromModel && said.Text != continuePrompt {
				told = append(slices.DeleteFunc(told, func(text string) bool { return text == said.Text }), said.Text)
			}
		}
	}
	return told
}

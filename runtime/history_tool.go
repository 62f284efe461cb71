package runtime

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/message"
	"rouse/ent/viewer"
	"rouse/runtime/tool"
)

const (
	messagesPerCall = 32
	// maxHistoryOutput leaves room in a tool's result for the line that says how to go on.
	maxHistoryOutput = tool.MaxOutput - 1000
	// maxPiece is how many characters fit in a result even if JSON takes six bytes for each.
	maxPiece = 7500
)

type getMessagesArguments struct {
	Before string `json:"before,omitempty" jsonschema_description:"The id of a message. Only older ones are returned."`
	ID     string `json:"id,omitempty" jsonschema_description:"The id of one message, to get all of it."`
	Space  bool   `json:"space,omitempty" jsonschema_description:"Include the other conversations of this space."`
	Offset int    `json:"offset,omitempty" jsonschema_description:"With id, the nextOffset of the piece before."`
}

func (e *execution) getMessagesTool() tool.Tool {
	return tool.New(tool.Spec[getMessagesArguments]{
		Name:        "get_messages",
		Description: "Get this conversation's messages, newest first, one JSON object on each line. It reaches those that are too old for the prompt.",
		ReadOnly:    true,
		Run: func(ctx context.Context, arguments getMessagesArguments, _ func(string)) tool.Result {
			id, err := uuid.Parse(cmp.Or(arguments.ID, arguments.Before, uuid.Max.String()))
			if err != nil || arguments.Offset < 0 || arguments.Offset > 0 && arguments.ID == "" {
				return tool.Errorf("give before, or id with an offset; both are ids of messages")
			}
			which := message.And(message.ConversationID(e.conversation.ID), message.IDLT(id))
			if arguments.ID != "" {
				which = message.And(message.SpaceID(e.space.ID), message.ID(id))
			} else if arguments.Space {
				which = message.And(message.SpaceID(e.space.ID), message.IDLT(id))
			}
			page, err := e.newestMessages(which).Limit(messagesPerCall).All(viewer.System(ctx))
			if err != nil {
				return tool.Errorf("the server could not read the messages; try again")
			}
			return tool.Result{Output: cmp.Or(listMessages(page, arguments.Offset), "There is no such message.")}
		},
	})
}

func listMessages(page []*ent.Message, offset int) string {
	var out strings.Builder
	shown := 0
	for _, m := range page {
		line := messageLine(m, offset)
		if shown > 0 && out.Len()+len(line) > maxHistoryOutput {
			break
		}
		out.WriteString(line)
		shown++
	}
	if shown < len(page) || shown == messagesPerCall {
		fmt.Fprintf(&out, "[For older messages, call again with before %q.]\n", page[shown-1].ID)
	}
	return out.String()
}

// messageLine holds a piece of the text, from an offset in characters, and says where the next piece starts.
func messageLine(m *ent.Message, offset int) string {
	said := spoken(m)
	rest := []rune(said.Text)
	rest = rest[min(offset, len(rest)):]
	fields := map[string]any{
		"id": m.ID, "at": m.CreatedAt.UTC().Format(time.RFC3339), "author": said.Author, "isAgent": said.IsAgent,
		"text": string(rest[:min(maxPiece, len(rest))]),
	}
	if len(rest) > maxPiece {
		fields["nextOffset"] = offset + maxPiece
	}
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(fields) // Strings always encode.
	return line.String()
}

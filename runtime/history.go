package runtime

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/message"
	"rouse/ent/predicate"
	"rouse/ent/run"
	"rouse/ent/steer"
	"rouse/ent/viewer"
	"rouse/runtime/prompt"
	"rouse/runtime/tool"
)

const (
	historyPage = 32
	// maxHistoryOutput leaves room in a tool's result for the line that says how to go on.
	maxHistoryOutput = tool.MaxOutput - 1000
	// maxPiece is how many characters fit in a result even if JSON takes six bytes for each.
	maxPiece = 7500
)

// messagesBefore starts a query for the conversation's messages, newest first.
func (e *execution) messagesBefore(before uuid.UUID) *ent.MessageQuery {
	return e.db.Message.Query().Where(message.ConversationID(e.conversation.ID), message.IDLT(before)).
		WithUser().WithAgent().Order(ent.Desc(message.FieldID)).Limit(historyPage)
}

func spoken(m *ent.Message) prompt.Message {
	if m.Edges.Agent != nil {
		return prompt.Message{Author: m.Edges.Agent.Name, IsAgent: true, Text: m.Text}
	}
	return prompt.Message{Author: valueOf(m.Edges.User).Name, Text: m.Text}
}

// history returns a little more of the newest messages than a prompt holds, oldest first.
func (e *execution) history(ctx context.Context, only ...predicate.Message) ([]prompt.Message, error) {
	var history []prompt.Message
	before := uuid.Max
	for characters := 0; characters <= prompt.MaxHistory; {
		page, err := e.messagesBefore(before).Where(e.notAwaitingDelivery).Where(only...).All(ctx)
		if err != nil {
			return nil, err
		}
		for _, m := range page {
			history = append(history, spoken(m))
			characters += utf8.RuneCountInString(m.Text)
			before = m.ID
		}
		if len(page) < historyPage {
			break
		}
	}
	slices.Reverse(history)
	return history, nil
}

// notAwaitingDelivery leaves out the task and the messages that wait for this agent, so that each is delivered once.
func (e *execution) notAwaitingDelivery(messages *sql.Selector) {
	runs, steers := sql.Table(run.Table), sql.Table(steer.Table)
	messages.Where(sql.NotExists(sql.Select(runs.C(run.FieldID)).From(runs).Where(sql.And(
		sql.ColumnsEQ(runs.C(run.FieldMessageID), messages.C(message.FieldID)),
		sql.EQ(runs.C(run.FieldAgentID), e.agent.ID),
		sql.In(runs.C(run.FieldStatus), domain.RunPending, domain.RunRunning),
	))))
	messages.Where(sql.NotIn(messages.C(message.FieldID),
		sql.Select(steers.C(steer.FieldMessageID)).From(steers).Where(sql.EQ(steers.C(steer.FieldRunID), e.run.ID))))
}

type getMessagesArguments struct {
	Before string `json:"before,omitempty" jsonschema_description:"The id of a message. Only older ones are returned."`
	ID     string `json:"id,omitempty" jsonschema_description:"The id of one long message, to get more of it."`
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
			query := e.messagesBefore(id)
			if arguments.ID != "" {
				query = e.messagesBefore(uuid.Max).Where(message.ID(id))
			}
			page, err := query.All(viewer.System(ctx))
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
	if shown < len(page) || shown == historyPage {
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

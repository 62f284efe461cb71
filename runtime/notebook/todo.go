package notebook

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/tool"
)

const (
	maxTodos      = 100
	maxTodoLength = 500
)

// edit is one use of the list, by a person or an agent.
type edit struct {
	Action string `json:"action" jsonschema:"enum=list,enum=add,enum=done,enum=undo,enum=remove,enum=clear"`
	Text   string `json:"text,omitempty" jsonschema_description:"For add: the new item."`
	Number int    `json:"number,omitempty" jsonschema_description:"For done, undo and remove: the item's number in the list."`
}

// Todo carries out /todo, and says what the list now is. The transaction in ctx holds the lock that returned locked.
func (s *Service) Todo(ctx context.Context, locked *ent.Conversation, userID *uuid.UUID, arguments string) (notice string, err error) {
	if err := viewer.Require(ctx, locked.WorkspaceID, domain.RoleMember); err != nil {
		return "", err
	}
	return s.edit(ctx, locked, userID, parseEdit(arguments))
}

// TodoTool is todo_list. redact removes the run's secrets from text.
func (s *Service) TodoTool(conversationID uuid.UUID, redact func(string) string) tool.Tool {
	return tool.New(tool.Spec[edit]{
		Name:        "todo_list",
		Description: "Read or edit this conversation's to-do list, which people see and edit too. Every call returns the list as it then is.",
		Run: func(ctx context.Context, e edit, _ func(string)) tool.Result {
			e.Text = redact(tool.Clean(e.Text))
			var notice string
			err := s.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
				locked, err := s.journal.Lock(ctx, conversationID)
				if err == nil {
					notice, err = s.edit(ctx, locked, nil, e)
				}
				return err
			})
			switch {
			case err == nil:
				return tool.Result{Output: notice}
			case fault.CodeOf(err) == fault.Internal:
				return tool.Errorf("the server could not reach the list; try again")
			default:
				return tool.Errorf("%v", err)
			}
		},
	})
}

// parseEdit takes words that only start like an action, such as "remove the old flag", for a new item.
func parseEdit(arguments string) edit {
	words := strings.Fields(arguments)
	if len(words) == 0 {
		return edit{Action: "list"}
	}
	action, rest := strings.ToLower(words[0]), strings.Join(words[1:], " ")
	switch action {
	case "add":
		return edit{Action: action, Text: rest}
	case "list", "clear":
		if rest == "" {
			return edit{Action: action}
		}
	case "done", "undo", "remove":
		if !strings.ContainsFunc(rest, unicode.IsLetter) {
			number, _ := strconv.Atoi(rest) // What is no number is no item's either.
			return edit{Action: action, Number: number}
		}
	}
	return edit{Action: "add", Text: arguments}
}

func (s *Service) edit(ctx context.Context, locked *ent.Conversation, userID *uuid.UUID, e edit) (string, error) {
	todos, err := e.apply(slices.Clone(locked.Todos))
	if err == nil && !slices.Equal(todos, locked.Todos) {
		err = s.save(ctx, s.db.Conversation.UpdateOneID(locked.ID).SetTodos(todos), "todos", userID)
	}
	if err != nil {
		return "", err
	}
	return listTodos(todos), nil
}

func (e edit) apply(todos []domain.Todo) ([]domain.Todo, error) {
	switch e.Action {
	case "list":
		return todos, nil
	case "clear":
		return []domain.Todo{}, nil
	case "add":
		return addTodo(todos, oneLine(e.Text))
	case "done", "undo", "remove":
		if e.Number < 1 || e.Number > len(todos) {
			return nil, fault.New(fault.BadInput, "%s needs the number of one item, and the list has %d", e.Action, len(todos))
		}
		if e.Action == "remove" {
			return slices.Delete(todos, e.Number-1, e.Number), nil
		}
		todos[e.Number-1].Done = e.Action == "done"
		return todos, nil
	default:
		return nil, fault.New(fault.BadInput, "the action is list, add, done, undo, remove or clear, not %.40q", e.Action)
	}
}

func addTodo(todos []domain.Todo, text string) ([]domain.Todo, error) {
	switch {
	case text == "":
		return nil, fault.New(fault.BadInput, "add needs the item's text")
	case utf8.RuneCountInString(text) > maxTodoLength:
		return nil, fault.New(fault.LimitExceeded, "an item is limited to %d characters", maxTodoLength)
	case len(todos) >= maxTodos:
		return nil, fault.New(fault.LimitExceeded, "the list is limited to %d items: remove one first", maxTodos)
	}
	return append(todos, domain.Todo{Text: text}), nil
}

func listTodos(todos []domain.Todo) string {
	if len(todos) == 0 {
		return "The to-do list is empty."
	}
	lines := make([]string, len(todos))
	for i, todo := range todos {
		mark := " "
		if todo.Done {
			mark = "x"
		}
		lines[i] = fmt.Sprintf("%d. [%s] %s", i+1, mark, todo.Text)
	}
	return strings.Join(lines, "\n")
}

// oneLine keeps text from passing for another item of a list, or another speaker in a summary.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

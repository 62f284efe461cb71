package runtime

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/receipt"
	"rouse/runtime/command"
	"rouse/runtime/event"
	"rouse/runtime/exchange"
	"rouse/runtime/prompt"
	"rouse/runtime/space"
)

// intercept carries out what a command does at once, in the transaction that holds the conversation's lock.
// It returns nil if the message has still to be stored and delivered.
func (d *Dispatcher) intercept(ctx context.Context, locked *ent.Conversation, order command.Command, userID *uuid.UUID, idempotencyKey *string) (*exchange.SendMessagePayload, error) {
	var notice string
	var err error
	switch order.Kind {
	case command.Todo:
		notice, err = d.parts.Notebook.Todo(ctx, locked, userID, order.Text)
	case command.Compact:
		notice, err = d.parts.Notebook.Compact(ctx, locked, userID, order.Text)
	case command.Plan:
		if err = space.SetMode(ctx, d.db, locked, domain.ModePlan); order.Text != "" {
			return nil, err
		}
		notice = "The space is in PLAN mode."
	default:
		return nil, nil
	}
	if err == nil && idempotencyKey != nil {
		err = d.db.Receipt.Create().SetConversationID(locked.ID).SetIdempotencyKey(*idempotencyKey).SetNotice(notice).Exec(ctx)
	}
	return &exchange.SendMessagePayload{Notice: &notice}, err
}

// receiptFor returns the first result of an intercepted command, or nil.
func (d *Dispatcher) receiptFor(ctx context.Context, conversationID uuid.UUID, idempotencyKey string) (*exchange.SendMessagePayload, error) {
	first, err := d.db.Receipt.Query().Where(receipt.ConversationID(conversationID), receipt.IdempotencyKey(idempotencyKey)).Only(ctx)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return &exchange.SendMessagePayload{Notice: &first.Notice}, nil
}

func setsGoal(order command.Command) bool {
	return order.Kind == command.Goal || order.Kind == command.Loop
}

// task returns what the run is asked, less its command, and the skill that the command calls for.
// Only a person's own text is read for a command.
func (e *execution) task() (task string, directive *prompt.Skill) {
	said := e.run.Edges.Message
	switch {
	case e.run.Edges.Goal != nil:
		return e.run.Edges.Goal.Text, nil
	case e.run.Task != nil || said == nil:
		return valueOf(e.run.Task), nil
	case said.UserID == nil:
		return said.Text, nil
	}
	// sendMessage has refused what does not parse.
	order, _ := command.Parse(said.Text)
	found, isSkill := e.shelf.Find(order.Name)
	switch isSkill = isSkill && order.Kind == command.Skill; {
	case order.Kind == command.Plan:
		return order.Text, nil
	case e.driver.isProgram() && (isSkill || order.Explicit || setsGoal(order)):
		e.note(event.TopicCommand, "Only the built-in harness handles this command, so %s gets it as text.", e.run.Program)
	case isSkill:
		e.note(event.TopicCommand, "The skill %q directs this turn.", found.Name)
		return order.Text, &prompt.Skill{Name: found.Name, Description: found.Description, Body: found.Body, Dir: found.Dir}
	case order.Explicit:
		e.note(event.TopicCommand, "There is no skill named %.100q, so the message is plain text.", order.Name)
	}
	return said.Text, nil
}

package runtime

import (
	"context"
	"slices"
	"unicode/utf8"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/message"
	"rouse/ent/predicate"
	"rouse/runtime/prompt"
	"rouse/store"
)

const (
	// historyPage is small at first, since one message can be a megabyte, and doubles up to maxHistoryPage.
	historyPage, maxHistoryPage = 16, 256
	// lineOverhead is the least that a message's author and quoting add to a prompt.
	lineOverhead = 16
)

func (d *Dispatcher) newestMessages(which ...predicate.Message) *ent.MessageQuery {
	return d.db.Message.Query().Where(which...).WithUser().WithAgent().Order(ent.Desc(message.FieldID))
}

func spoken(m *ent.Message) prompt.Message {
	said := prompt.Message{ID: m.ID, At: m.CreatedAt, Author: valueOf(m.Edges.User).Name, Text: m.Text}
	if m.Edges.Agent != nil {
		said.Author, said.IsAgent = m.Edges.Agent.Name, true
	} else if m.UserID == nil {
		said.Author, said.IsServer = "Rouse", true
	}
	return said
}

// recount adds the conversation's newest messages and, if they leave room, those of the rest of its space.
func (e *execution) recount(ctx context.Context, input *prompt.Input) error {
	undelivered, err := e.undelivered(ctx)
	if err != nil {
		return err
	}
	input.Summary = valueOf(e.conversation.HistorySummary)
	unfolded := message.And(message.ConversationID(e.conversation.ID), message.IDGT(valueOf(e.conversation.SummarizedThroughID)))
	var full bool
	input.History, full, err = e.history(ctx, unfolded, func(m *ent.Message) bool { return !undelivered[m.ID] })
	if err != nil {
		return err
	}
	// A message that came between the two reads is on its way to the agent too.
	if undelivered, err = e.undelivered(ctx); err != nil {
		return err
	}
	if input.History = slices.DeleteFunc(input.History, func(m prompt.Message) bool { return undelivered[m.ID] }); full {
		return nil
	}
	if others, err := e.space.QueryConversations().Where(conversation.IDNEQ(e.conversation.ID)).Exist(ctx); err != nil || !others {
		return err
	}
	// This conversation's are dropped here and not by the database, which would scan past any number of them.
	input.Elsewhere, _, err = e.history(ctx, message.SpaceID(e.space.ID), func(m *ent.Message) bool { return m.ConversationID != e.conversation.ID })
	return err
}

// history reads a little more of the newest messages than a prompt holds, and returns those to keep, oldest first.
func (e *execution) history(ctx context.Context, which predicate.Message, keep func(*ent.Message) bool) (history []prompt.Message, full bool, err error) {
	before, kept, dropped := uuid.Max, 0, 0
	for size := historyPage; kept <= prompt.MaxHistory && dropped <= maxPendingRuns; size = min(2*size, maxHistoryPage) {
		page, err := e.newestMessages(which, message.IDLT(before)).Limit(size).All(ctx)
		if err != nil {
			return nil, false, err
		}
		for _, m := range page {
			if before = m.ID; keep(m) {
				history = append(history, spoken(m))
				kept += utf8.RuneCountInString(m.Text) + lineOverhead
			} else {
				dropped++
			}
		}
		if len(page) < size {
			break
		}
	}
	slices.Reverse(history)
	return history, kept > prompt.MaxHistory, nil
}

// undelivered is the task and the messages that wait for this agent. Prompts leave them out, so that each is delivered once.
func (e *execution) undelivered(ctx context.Context) (map[uuid.UUID]bool, error) {
	rows, err := store.QuerySQL(ctx, e.db, func(ids *[2]uuid.NullUUID) []any { return []any{&ids[0], &ids[1]} },
		`SELECT runs.message_id, steers.message_id FROM runs LEFT JOIN steers ON steers.run_id = runs.id
		WHERE runs.conversation_id = $1 AND runs.agent_id = $2 AND runs.status IN ($3, $4)`,
		e.conversation.ID, e.agent.ID, domain.RunPending, domain.RunRunning)
	ids := map[uuid.UUID]bool{}
	for _, id := range e.replayed {
		ids[id] = true
	}
	for _, row := range rows {
		ids[row[0].UUID], ids[row[1].UUID] = true, true
	}
	return ids, err
}

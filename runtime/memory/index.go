package memory

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/message"
	"rouse/ent/viewer"
	"rouse/store"
)

const (
	// passageBytes suits an excerpt in a prompt, and the input of a small embedding model.
	passageBytes = 1500
	// maxRepeats is how many passages of one text a word is indexed in, so that one long log cannot make it common.
	maxRepeats    = 3
	rowsPerInsert = 100
	backlogBatch  = 500
)

// passage is a row of search_passages. It has either a message or a fact.
type passage struct {
	id            int64
	scope         uuid.UUID
	message, fact uuid.NullUUID
	start, end    int
	terms         string
}

const passageColumns = "id, message_id, fact_id, start_byte, end_byte"

func (p *passage) fields() []any { return []any{&p.id, &p.message, &p.fact, &p.start, &p.end} }

func (p *passage) source() uuid.UUID {
	if p.fact.Valid {
		return p.fact.UUID
	}
	return p.message.UUID
}

// split cuts a text into passages that have origin's scope and source.
func split(origin passage, text string) []passage {
	var passages []passage
	repeats := map[string]int{}
	for p := origin; p.start < len(text); p.start = p.end {
		p.end = p.start + len(opening(text[p.start:], passageBytes))
		found := words(text[p.start:p.end], true)
		slices.Sort(found)
		var terms []string
		for _, word := range slices.Compact(found) {
			if repeats[word]++; repeats[word] <= maxRepeats {
				terms = append(terms, term(p.scope, word))
			}
		}
		p.terms = strings.Join(terms, " ")
		passages = append(passages, p)
	}
	return passages
}

// opening returns up to limit bytes. It ends at a line, a space or a word, the first that it finds in the last third.
func opening(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for end := limit; end > limit-utf8.UTFMax; end-- {
		if utf8.RuneStart(text[end]) {
			limit = end
			break
		}
	}
	head := text[:limit]
	for _, end := range []int{strings.LastIndexByte(head, '\n'), strings.LastIndexByte(head, ' '), strings.LastIndexFunc(head, separates)} {
		if end > limit*2/3 {
			return head[:end]
		}
	}
	return head
}

func passagesOf(m *ent.Message) []passage {
	return split(passage{scope: m.SpaceID, message: uuid.NullUUID{UUID: m.ID, Valid: true}}, m.Text)
}

// Index makes a message searchable, in the transaction that stores it. It is for the server.
func (s *Service) Index(ctx context.Context, stored *ent.Message) error {
	return s.insert(viewer.System(ctx), passagesOf(stored))
}

func (s *Service) insert(ctx context.Context, passages []passage) error {
	for batch := range slices.Chunk(passages, rowsPerInsert) {
		rows := s.db.Builder().Insert("search_passages").
			Columns("scope", "message_id", "fact_id", "start_byte", "end_byte", "terms").Returning("id", "scope")
		for _, p := range batch {
			rows.Values(p.scope, p.message, p.fact, p.start, p.end, p.terms)
		}
		statement, args := rows.Query()
		stored, err := store.QuerySQL(ctx, s.db, func(p *passage) []any { return []any{&p.id, &p.scope} }, statement, args...)
		if err != nil {
			return err
		}
		vectors := s.db.Builder().Insert("search_vectors").Columns("passage_id", "scope")
		for _, p := range stored {
			vectors.Values(p.id, p.scope)
		}
		statement, args = vectors.Query()
		if err := s.db.ExecSQL(ctx, statement, args...); err != nil {
			return err
		}
	}
	return s.scheduleEmbedding(ctx)
}

// CatchUp indexes the messages that a migration left for it. It is for the server, as it starts.
// An interrupted call loses nothing, and nodes that call it at once index no message twice.
func (s *Service) CatchUp(ctx context.Context) error {
	for total := 0; ; {
		var ids []uuid.UUID
		err := s.db.Tx(viewer.System(ctx), func(ctx context.Context) (err error) {
			ids, err = store.QuerySQL(ctx, s.db, column[uuid.UUID], `DELETE FROM search_backlog WHERE message_id IN
				(SELECT message_id FROM search_backlog ORDER BY message_id LIMIT $1) RETURNING message_id`, backlogBatch)
			if err != nil || len(ids) == 0 {
				return err
			}
			messages, err := s.db.Message.Query().Where(message.IDIn(ids...)).Order(message.ByID()).All(ctx)
			if err != nil {
				return err
			}
			var passages []passage
			for _, m := range messages {
				passages = append(passages, passagesOf(m)...)
			}
			return s.insert(ctx, passages)
		})
		if err != nil || len(ids) == 0 {
			return err
		}
		if total += len(ids); total%(20*backlogBatch) == 0 {
			s.log.WithField("messages", total).Info("indexing older messages for search")
		}
	}
}

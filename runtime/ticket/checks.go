package ticket

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/checkresult"
	"rouse/ent/viewer"
	"rouse/runtime/catalog"
	"rouse/store"
)

// LatestChecks returns the newest result of each check in each ticket's conversation. What the server itself
// found wrong counts only until a later run has completed. It takes it that the viewer may read the tickets.
func (s *Service) LatestChecks(ctx context.Context, tickets []*ent.Ticket) ([][]*ent.CheckResult, error) {
	ctx = viewer.System(ctx)
	conversationIDs := batch.Map(tickets, func(t *ent.Ticket) uuid.UUID { return batch.Key(t.ConversationID) })
	conversationOf := map[uuid.UUID]uuid.UUID{}
	return batch.Many(conversationIDs, func(c *ent.CheckResult) uuid.UUID { return conversationOf[c.ID] }, func(ids []uuid.UUID) (latest []*ent.CheckResult, err error) {
		outlines, err := s.outlineChecks(ctx, ids)
		if err != nil {
			return nil, err
		}
		var wanted []uuid.UUID
		seen := map[checkKey]bool{}
		for _, o := range outlines {
			outdated := o.followed && strings.HasPrefix(o.name, catalog.OwnCheckPrefix)
			if !seen[o.checkKey] && !outdated {
				wanted, conversationOf[o.id] = append(wanted, o.id), o.conversationID
			}
			seen[o.checkKey] = true
		}
		slices.Reverse(wanted)
		for some := range slices.Chunk(wanted, maxResultsPerRead) {
			results, err := s.db.CheckResult.Query().Where(checkresult.IDIn(some...)).Order(checkresult.ByID()).All(ctx)
			if err != nil {
				return nil, err
			}
			latest = append(latest, results...)
		}
		return latest, nil
	})
}

// maxResultsPerRead is within the parameters that both databases take.
const maxResultsPerRead = 30_000

// checkKey names a check within a conversation.
type checkKey struct {
	conversationID, repoID uuid.UUID
	name                   string
}

// checkOutline is a result without its output, which can be large.
type checkOutline struct {
	checkKey
	id uuid.UUID
	// followed is set if a later run that could write has completed.
	followed bool
}

// outlineChecks lists all the results in the conversations, newest first.
func (s *Service) outlineChecks(ctx context.Context, conversationIDs []uuid.UUID) ([]checkOutline, error) {
	b := &s.db.Builder().Select().Builder
	query, args := b.WriteString(`SELECT c.id, r.conversation_id, c.repo_id, c.name, EXISTS (
		SELECT 1 FROM runs later WHERE later.conversation_id = r.conversation_id AND later.id > r.id
		AND later.first_checkpoint_id IS NOT NULL AND later.status = `).Arg(domain.RunCompleted).WriteString(`
	) FROM runs r JOIN check_results c ON c.run_id = r.id WHERE r.conversation_id IN (`).
		Args(batch.Map(conversationIDs, func(id uuid.UUID) any { return id })...).WriteString(") ORDER BY c.id DESC").Query()
	fields := func(o *checkOutline) []any { return []any{&o.id, &o.conversationID, &o.repoID, &o.name, &o.followed} }
	return store.QuerySQL(ctx, s.db, fields, query, args...)
}

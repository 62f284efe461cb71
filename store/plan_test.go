package store_test

import (
	"context"
	"strings"
	"testing"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/auditentry"
	"rouse/ent/conversation"
	"rouse/ent/message"
	"rouse/ent/run"
	"rouse/ent/ticket"
	"rouse/ent/viewer"
	"rouse/store"
	"rouse/test/dbtest"
)

func TestAMembersListReadsOnlyTheRowsItIsAbout(t *testing.T) {
	db, id := dbtest.Open(t, ""), uuid.New()
	ctx := viewer.With(t.Context(), &viewer.Viewer{UserID: id, Roles: map[uuid.UUID]domain.Role{id: domain.RoleAdmin}})
	var asked *sql.Selector
	watched, newest := func(s *sql.Selector) { asked = s }, ent.Desc("created_at", "id")
	for index, list := range map[string]interface {
		IDs(context.Context) ([]uuid.UUID, error)
	}{
		"run_conversation_id_id":                  db.Run.Query().Where(watched, run.ConversationID(id)).Order(newest),
		"run_ticket_id":                           db.Run.Query().Where(watched, run.TicketID(id)).Order(run.ByID()),
		"run_workspace_id_created_at_id":          db.Run.Query().Where(watched).Order(newest),
		"ticket_parent_id":                        db.Ticket.Query().Where(watched, ticket.ParentID(id)).Order(ticket.ByID()),
		"message_conversation_id_created_at_id":   db.Message.Query().Where(watched, message.ConversationID(id)).Order(newest),
		"conversation_workspace_id_created_at_id": db.Conversation.Query().Where(watched, conversation.WorkspaceID(id)).Order(newest),
		"auditentry_workspace_id_created_at_id":   db.AuditEntry.Query().Where(watched, auditentry.WorkspaceID(id)).Order(newest),
	} {
		_, err := list.IDs(ctx)
		require.NoError(t, err)
		query, args := asked.Query()
		plan, err := store.QuerySQL(ctx, db, func(step *string) []any { return []any{new(int), new(int), new(int), step} }, "EXPLAIN QUERY PLAN "+query, args...)
		require.NoError(t, err)
		assert.Contains(t, strings.Join(plan, "\n"), "INDEX "+index+" (", query)
	}
}

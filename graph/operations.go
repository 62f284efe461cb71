package graph

import (
	"context"
	"encoding/json"

	"rouse/ent"
	"rouse/runtime/exchange"
)

func (q queries) ClusterNodes(ctx context.Context) ([]*exchange.ClusterNode, error) {
	return q.dispatcher.ClusterNodes(ctx)
}

func (q queries) AuditLog(ctx context.Context, after *ent.Cursor, first *int, before *ent.Cursor, last *int, orderBy *ent.AuditEntryOrder, where *ent.AuditEntryWhereInput) (*ent.AuditEntryConnection, error) {
	q.Audit.Flush(ctx)
	return q.DB.AuditEntry.Query().Paginate(ctx, after, first, before, last, ent.WithAuditEntryOrder(orderBy), ent.WithAuditEntryFilter(where.Filter))
}

func (auditEntryFields) Arguments(_ context.Context, entry *ent.AuditEntry) (json.RawMessage, error) {
	return entry.ArgumentsJSON, nil
}

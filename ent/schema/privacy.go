package schema

import (
	"context"

	"entgo.io/ent"
	"entgo.io/ent/dialect"
	"entgo.io/ent/dialect/sql"
	"entgo.io/ent/privacy"
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent/viewer"
)

// policy is the privacy of one table. It ends in deny: a person gets only the
// rows that a scope grants, and a missing scope grants none.
type policy struct {
	read, write scope
	// personal narrows reads for the server owner too.
	personal bool
	// create reports whether the person may add the row.
	create func(*viewer.Viewer, ent.Mutation) bool
}

// scope selects the rows that a person may touch.
type scope func(*viewer.Viewer, *sql.Selector) *sql.Predicate

// narrowable is met by every generated query and mutation.
type narrowable interface {
	WhereP(...func(*sql.Selector))
}

func (p policy) EvalQuery(ctx context.Context, query ent.Query) error {
	return narrow(viewer.From(ctx), query, p.read, p.personal)
}

func (p policy) EvalMutation(ctx context.Context, mutation ent.Mutation) error {
	v := viewer.From(ctx)
	if !mutation.Op().Is(ent.OpCreate) {
		return narrow(v, mutation, p.write, false)
	}
	if v.IsSystem() || v != nil && p.create != nil && p.create(v, mutation) {
		return privacy.Allow
	}
	return privacy.Deny
}

func narrow(v *viewer.Viewer, statement any, rows scope, evenOwner bool) error {
	if v.IsSystem() {
		return privacy.Allow
	}
	target, ok := statement.(narrowable)
	if !ok || v == nil || rows == nil {
		return privacy.Deny
	}
	if evenOwner || !v.ServerOwner {
		target.WhereP(func(s *sql.Selector) { s.Where(rows(v, s)) })
	}
	return privacy.Allow
}

// systemOnly is for tables that no person reaches directly.
var systemOnly = policy{}

// membersRead is for workspace data that only the server writes.
var membersRead = policy{read: inWorkspaces("workspace_id", domain.RoleViewer)}

// ownerManaged is for the installation's settings, which everyone may read.
var ownerManaged = policy{read: allRows, write: noRows, create: byServerOwner}

// managedBy is for workspace data that the role may change.
func managedBy(role domain.Role) policy {
	return policy{
		read:  membersRead.read,
		write: inWorkspaces("workspace_id", role),
		create: func(v *viewer.Viewer, mutation ent.Mutation) bool {
			value, _ := mutation.Field("workspace_id")
			id, ok := value.(uuid.UUID)
			return ok && v.Has(id, role)
		},
	}
}

func inWorkspaces(column string, role domain.Role) scope {
	return func(v *viewer.Viewer, s *sql.Selector) *sql.Predicate {
		in := sql.In(s.C(column), workspacesOf(v, role)...)
		if s.Dialect() != dialect.SQLite {
			return in
		}
		// SQLite takes a workspace for a few rows, and would go through all its runs to find one conversation's.
		return sql.P(func(b *sql.Builder) { b.WriteString("likelihood(").Join(in).WriteString(", 0.0625)") })
	}
}

func workspacesOf(v *viewer.Viewer, role domain.Role) []any {
	var ids []any
	for id := range v.Roles {
		if v.Has(id, role) {
			ids = append(ids, id)
		}
	}
	return ids
}

func ownRows(column string) scope {
	return func(v *viewer.Viewer, s *sql.Selector) *sql.Predicate { return sql.EQ(s.C(column), v.UserID) }
}

func ownInWorkspaces(v *viewer.Viewer, s *sql.Selector) *sql.Predicate {
	if v.ServerOwner {
		return ownRows("user_id")(v, s)
	}
	return sql.And(ownRows("user_id")(v, s), membersRead.read(v, s))
}

func colleagues(v *viewer.Viewer, s *sql.Selector) *sql.Predicate {
	members := sql.Table("members")
	return sql.Or(
		sql.EQ(s.C("id"), v.UserID),
		sql.EQ(s.C("server_owner"), true),
		sql.In(s.C("id"), sql.Select(members.C("user_id")).From(members).
			Where(sql.In(members.C("workspace_id"), workspacesOf(v, domain.RoleViewer)...))),
	)
}

func allRows(_ *viewer.Viewer, s *sql.Selector) *sql.Predicate { return sql.NotNull(s.C("id")) }

func noRows(*viewer.Viewer, *sql.Selector) *sql.Predicate { return sql.False() }

func byServerOwner(v *viewer.Viewer, _ ent.Mutation) bool { return v.ServerOwner }

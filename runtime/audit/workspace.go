package audit

import (
	"context"
	"slices"
	"strings"

	"entgo.io/ent/dialect/sql/schema"
	"entgo.io/ent/schema/field"
	"github.com/google/uuid"

	"rouse/ent/migrate"
	"rouse/store"
)

// workspaceFinder knows every table whose rows belong to a workspace, so a new one needs no word here.
// It goes round the privacy rules: what it finds is shown only to that workspace's admins.
type workspaceFinder struct {
	db *store.DB
	// byTable holds a query for each table, and anywhere is their union.
	byTable  map[string]string
	anywhere string
}

func newWorkspaceFinder(db *store.DB) workspaceFinder {
	f := workspaceFinder{db: db, byTable: map[string]string{}}
	var all []string
	for _, table := range migrate.Tables {
		column := "workspace_id"
		if table == migrate.WorkspacesTable {
			column = "id"
		}
		owned := slices.ContainsFunc(table.Columns, func(c *schema.Column) bool { return c.Name == column && !c.Nullable })
		if owned && table.PrimaryKey[0].Type == field.TypeUUID {
			f.byTable[table.Name] = "SELECT " + column + " FROM " + table.Name + " WHERE id = $1"
			all = append(all, f.byTable[table.Name])
		}
	}
	f.anywhere = strings.Join(all, " UNION ALL ")
	return f
}

// find returns nil for what belongs to the installation, or does not exist.
func (f workspaceFinder) find(ctx context.Context, target Target) (*uuid.UUID, error) {
	query, named := f.byTable[strings.TrimSuffix(target.Argument, "ID")+"s"]
	if !named {
		query = f.anywhere
	}
	found, err := store.QuerySQL(ctx, f.db, func(id *uuid.UUID) []any { return []any{id} }, query, target.ID)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/uuid"
	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/require"

	"rouse/ent"
	"rouse/ent/message"
	"rouse/test/dbtest"
)

func TestAnEarlierSchemaKeepsItsData(t *testing.T) {
	// The statements below are written for this version.
	const version = 6
	dbtest.EachUnmigrated(t, func(t *testing.T, databaseURL string) {
		ctx, dataDir, id := system(t), t.TempDir(), uuid.New()
		name, dialect := "postgres", goose.DialectPostgres
		if databaseURL == "" {
			name, dialect = "sqlite", goose.DialectSQLite3
		}
		earlier := bypass(t, dataDir, databaseURL)
		migrator, err := goose.NewProvider(dialect, earlier, os.DirFS(filepath.Join("migrations", name)))
		require.NoError(t, err)
		_, err = migrator.UpTo(ctx, version)
		require.NoError(t, err)
		for _, statement := range []string{
			`INSERT INTO workspaces (id, created_at, name, allowed_hosts) VALUES ($1, $2, 'team', '[]')`,
			`INSERT INTO spaces (id, created_at, workspace_id, name, mode, autonomy, agent_ids) VALUES ($1, $2, $1, 'room', 'CHAT', 'ACT_FREELY', '[]')`,
			`INSERT INTO conversations (id, created_at, workspace_id, space_id) VALUES ($1, $2, $1, $1)`,
			`INSERT INTO messages (id, created_at, workspace_id, space_id, conversation_id, text) VALUES ($1, $2, $1, $1, $1, 'hello')`,
		} {
			_, err := earlier.ExecContext(ctx, statement, id, "2026-01-02 03:04:05+00:00")
			require.NoError(t, err, statement)
		}

		db := open(t, dataDir, databaseURL)

		kept := db.Workspace.GetX(ctx, id).QuerySpaces().QueryConversations().QueryMessages().Order(ent.Desc(message.FieldCreatedAt)).OnlyX(ctx)
		require.Equal(t, "hello", kept.Text)
	})
}

package store_test

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"entgo.io/contrib/entgql"
	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"rouse/domain"
	"rouse/ent"
	"rouse/fault"
	"rouse/store"
	"rouse/test/dbtest"
)

func open(t *testing.T, dataDir, databaseURL string) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), dataDir, databaseURL)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

func TestReopeningKeepsData(t *testing.T) {
	dbtest.EachUnmigrated(t, func(t *testing.T, databaseURL string) {
		ctx, dataDir := system(t), t.TempDir()
		db := open(t, dataDir, databaseURL)
		require.Equal(t, filepath.Base(t.Name()), db.Dialect())
		require.NoError(t, add(ctx, db, "a"))
		require.NoError(t, db.Close())
		require.Error(t, db.Ping(ctx))
		require.Equal(t, []string{"a"}, names(ctx, open(t, dataDir, databaseURL)))
	})
}

func TestSQLiteIsPrivateAndDurableUnderAnyPath(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, dataDir := system(t), "new/a b?mode=ro#c%41é"
	db := open(t, dataDir, "")
	require.NoError(t, add(ctx, db, "a"))
	require.Equal(t, []string{"a"}, names(ctx, db))
	for _, name := range []string{"rouse.db", "rouse.db-wal", "rouse.db-shm"} {
		info, err := os.Stat(filepath.Join(dataDir, name))
		require.NoError(t, err)
		require.Equal(t, os.FileMode(0o600), info.Mode(), name)
	}
	var synchronous int
	require.NoError(t, db.Tx(ctx, func(ctx context.Context) error {
		return store.SQLTx(ctx).QueryRow("PRAGMA synchronous").Scan(&synchronous)
	}))
	require.Equal(t, 2, synchronous, "FULL")
}

func TestAFileThatIsNoDatabaseIsRefusedAndKept(t *testing.T) {
	dataDir := t.TempDir()
	path, content := filepath.Join(dataDir, "rouse.db"), []byte("These are notes, and not a database.")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	_, err := store.Open(t.Context(), dataDir, "")
	require.Equal(t, fault.Unavailable, fault.CodeOf(err))
	require.ErrorContains(t, err, path)
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, content, after)
}

func TestABadURLNamesTheCauseAndHidesThePassword(t *testing.T) {
	server, err := url.Parse(dbtest.UnmigratedPostgres(t))
	require.NoError(t, err)
	// This server hangs up on everyone.
	rude, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer rude.Close()
	go func() {
		for conn, err := rude.Accept(); err == nil; conn, err = rude.Accept() {
			conn.Close()
		}
	}()
	at := "@" + server.Host + server.Path
	for _, c := range []struct {
		url   string
		code  fault.Code
		cause string
	}{
		{"mysql://rouse:s3cret" + at, fault.BadInput, "postgres://"},
		{"user=rouse password=s3cret", fault.BadInput, "postgres://"},
		{"postgres://rouse:s3cret%zz" + at, fault.BadInput, "percent-encode"},
		{"postgres://rouse:s3cret/x" + at, fault.BadInput, "percent-encode"},
		{"postgres://" + server.Host + "/s3cret" + at, fault.BadInput, "percent-encode"},
		{"postgres://" + server.Host + "#s3cret" + at, fault.BadInput, "percent-encode"},
		{"postgres://rouse:s3cret" + at + "?sslmode=sometimes", fault.BadInput, "sslmode"},
		{"postgres://rouse:s3cret" + at, fault.Unavailable, "SSL is not enabled"},
		{"postgresql://rouse:s3cret" + at + "?sslmode=disable", fault.Unavailable, "password authentication failed"},
		{"postgres://rouse:s3cret@" + rude.Addr().String() + "/db", fault.Unavailable, rude.Addr().String()},
	} {
		_, err := store.Open(t.Context(), t.TempDir(), c.url)
		require.ErrorContains(t, err, c.cause, c.url)
		require.Equal(t, c.code, fault.CodeOf(err), c.url)
		require.NotContains(t, err.Error(), "s3cret")
	}
}

func TestNodesMayStartAtOnceOnPostgres(t *testing.T) {
	ctx, databaseURL := system(t), dbtest.UnmigratedPostgres(t)
	var nodes errgroup.Group
	for range 4 {
		nodes.Go(func() error {
			db, err := store.Open(ctx, t.TempDir(), databaseURL)
			if err != nil {
				return err
			}
			defer db.Close()
			return add(ctx, db, "node")
		})
	}
	require.NoError(t, nodes.Wait())
	require.Len(t, names(ctx, dbtest.Open(t, databaseURL)), 4)
}

func TestADatabaseFromANewerVersionIsRefused(t *testing.T) {
	for part, statement := range map[string]string{
		"schema": "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)",
		"jobs":   "INSERT INTO river_migration (line, version) VALUES ('main', 9999)",
	} {
		t.Run(part, func(t *testing.T) {
			dbtest.EachUnmigrated(t, func(t *testing.T, databaseURL string) {
				dataDir := t.TempDir()
				require.NoError(t, open(t, dataDir, databaseURL).Close())
				_, err := bypass(t, dataDir, databaseURL).Exec(statement)
				require.NoError(t, err)
				_, err = store.Open(t.Context(), dataDir, databaseURL)
				require.ErrorContains(t, err, "version 9999")
				require.Equal(t, fault.Conflict, fault.CodeOf(err))
			})
		})
	}
}

func TestASQLiteMigrationKeepsChildRowsAndCannotOrphanThem(t *testing.T) {
	dataDir, files := t.TempDir(), fstest.MapFS{}
	apply := func(statements string) error {
		files[fmt.Sprintf("migrations/sqlite/%05d_step.sql", len(files)+1)] = &fstest.MapFile{Data: []byte("-- +goose Up\n" + statements)}
		return store.MigrateSQLite(t.Context(), filepath.Join(dataDir, "rouse.db"), files)
	}
	require.NoError(t, apply(`CREATE TABLE parents (id integer PRIMARY KEY);
		CREATE TABLE children (parent_id integer REFERENCES parents (id) ON DELETE CASCADE);
		INSERT INTO parents VALUES (1);
		INSERT INTO children VALUES (1);`))
	require.NoError(t, apply(`CREATE TABLE new_parents (id integer PRIMARY KEY, name text);
		INSERT INTO new_parents (id) SELECT id FROM parents;
		DROP TABLE parents;
		ALTER TABLE new_parents RENAME TO parents;`))
	require.ErrorContains(t, apply(`DELETE FROM parents;`), "a row of children refers to a missing row of parents")

	var families int
	require.NoError(t, bypass(t, dataDir, "").QueryRow("SELECT count(*) FROM children JOIN parents ON id = parent_id").Scan(&families))
	require.Equal(t, 1, families)
}

func TestForeignKeysRefuseOrphansAndCascade(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		member := join(ctx, db, db.Workspace.Create().SetName("a").SaveX(ctx), domain.RoleMember)
		orphan := db.Member.Create().SetWorkspaceID(uuid.New()).SetUserID(member.UserID).SetRole(domain.RoleMember)
		require.True(t, ent.IsConstraintError(orphan.Exec(ctx)))
		db.Workspace.DeleteOneID(member.WorkspaceID).ExecX(ctx)
		require.Zero(t, db.Member.Query().CountX(ctx))
	})
}

func TestTimeOrderedCursorsVisitEachRowOnce(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
		var want, got []string
		// Ties, whole seconds and fractions of each length, written in several zones.
		for i, micros := range []time.Duration{0, 0, 1, 10, 100_000, 100_000, 100_001, 999_999, 1_000_000, 1_500_000} {
			at := start.Add(micros * time.Microsecond).In(time.FixedZone("", (i%3-1)*5*3600))
			want = append(want, db.Workspace.Create().SetName(fmt.Sprint(i)).SetCreatedAt(at).SaveX(ctx).Name)
		}
		order := ent.WithWorkspaceOrder(&ent.WorkspaceOrder{Direction: entgql.OrderDirectionAsc, Field: ent.WorkspaceOrderFieldCreatedAt})
		var after *ent.Cursor
		for range len(want) + 1 {
			page, err := db.Workspace.Query().Paginate(ctx, after, new(1), nil, nil, order)
			require.NoError(t, err)
			for _, edge := range page.Edges {
				got = append(got, edge.Node.Name)
				var encoded strings.Builder
				edge.Cursor.MarshalGQL(&encoded)
				after = &ent.Cursor{}
				require.NoError(t, after.UnmarshalGQL(strings.Trim(encoded.String(), `"`)))
			}
		}
		require.Equal(t, want, got)
	})
}

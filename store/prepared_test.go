package store_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/store"
	"rouse/test/dbtest"
)

func number(n *int) []any { return []any{n} }

func TestAKeptStatementRunsBesideItself(t *testing.T) {
	db := dbtest.Open(t, "")
	const query = "SELECT $1 UNION ALL SELECT $1 + 1"
	require.NoError(t, db.Tx(system(t), func(ctx context.Context) error {
		for range 2 {
			outer, err := store.SQLTx(ctx).QueryContext(ctx, query, 1)
			require.NoError(t, err)
			defer outer.Close()
			var seen []int
			for outer.Next() {
				var n int
				require.NoError(t, outer.Scan(&n))
				inner, err := store.QuerySQL(ctx, db, number, query, 10*n)
				require.NoError(t, err)
				seen = append(append(seen, n), inner...)
			}
			require.NoError(t, outer.Err())
			require.Equal(t, []int{1, 10, 11, 2, 20, 21}, seen)
		}
		return nil
	}))
}

func TestKeptStatementsOutlastFailuresEvictionAndAChangedTable(t *testing.T) {
	ctx, db := system(t), dbtest.Open(t, "")
	const insert, sum = "INSERT INTO numbers (n) VALUES ($1)", "SELECT SUM(n) FROM numbers"
	for round := range 2 {
		require.NoError(t, db.ExecSQL(ctx, fmt.Sprintf("CREATE TABLE numbers (%s n integer UNIQUE)", []string{"", "other text,"}[round])))
		require.NoError(t, db.ExecSQL(ctx, insert, 1))
		require.Error(t, db.ExecSQL(ctx, insert, 1))
		require.NoError(t, db.ExecSQL(ctx, insert, 2))
		got, err := store.QuerySQL(ctx, db, number, sum)
		require.NoError(t, err)
		require.Equal(t, []int{3}, got)
		require.NoError(t, db.ExecSQL(ctx, "DROP TABLE numbers"))
	}
	for i := range 4 * store.MaxPrepared {
		base := i % (2 * store.MaxPrepared)
		got, err := store.QuerySQL(ctx, db, number, fmt.Sprintf("SELECT %d + $1", base), i)
		require.NoError(t, err)
		require.Equal(t, []int{base + i}, got)
	}
}

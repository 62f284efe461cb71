package store_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/workspace"
	"rouse/store"
	"rouse/test/dbtest"
)

func TestTxShowsItsWritesOnlyToItselfAndBlocksNoReader(t *testing.T) {
	eachDB(t, func(t *testing.T, outside context.Context, db *store.DB) {
		require.NoError(t, db.Tx(outside, func(ctx context.Context) error {
			require.NoError(t, add(ctx, db, "a"))
			require.Equal(t, []string{"a"}, names(ctx, db))
			require.Empty(t, names(outside, db))
			return db.Ping(outside)
		}))
		require.Equal(t, []string{"a"}, names(outside, db))
	})
}

func TestRollbackUndoesNestedTransactionsAndEntsOwn(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		kept := db.Workspace.Create().SetName("kept").SaveX(ctx)
		err := db.Tx(ctx, func(outer context.Context) error {
			require.NoError(t, db.Tx(outer, func(inner context.Context) error {
				require.Same(t, store.SQLTx(outer), store.SQLTx(inner))
				return add(inner, db, "nested")
			}))
			// Ent opens a transaction of its own to update one row.
			kept.Update().SetName("renamed").ExecX(outer)
			require.Equal(t, []string{"nested", "renamed"}, names(outer, db))
			return errAbandon
		})
		require.ErrorIs(t, err, errAbandon)
		require.Equal(t, []string{"kept"}, names(ctx, db))
	})
}

func TestPanicRollsBackAndFreesTheWriter(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		require.PanicsWithValue(t, "bug", func() {
			_ = db.Tx(ctx, func(ctx context.Context) error {
				require.NoError(t, add(ctx, db, "lost"))
				panic("bug")
			})
		})
		require.NoError(t, add(ctx, db, "next"))
		require.Equal(t, []string{"next"}, names(ctx, db))
	})
}

func TestAFailedStatementFailsItsTransactionButAMissingRowDoesNot(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		err := db.Tx(ctx, func(ctx context.Context) error {
			first := db.Workspace.Create().SetName("lost").SaveX(ctx)
			require.True(t, ent.IsConstraintError(db.Workspace.Create().SetID(first.ID).SetName("twin").Exec(ctx)))
			require.Error(t, add(ctx, db, "later"))
			return nil
		})
		require.ErrorContains(t, err, "an earlier statement failed")

		require.NoError(t, db.Tx(ctx, func(ctx context.Context) error {
			kept := db.Workspace.Create().SetName("kept").SaveX(ctx)
			require.True(t, ent.IsNotFound(kept.Update().Where(workspace.Name("other")).SetName("renamed").Exec(ctx)))
			return nil
		}))
		require.Equal(t, []string{"kept"}, names(ctx, db))
	})
}

func TestAfterCommitRunsInOrderAfterTheOutermostCommit(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		var ran []string
		store.AfterCommit(ctx, func() { ran = append(ran, "at once") })
		require.Nil(t, store.SQLTx(ctx))
		for _, outcome := range []error{errAbandon, nil} {
			require.Equal(t, outcome, db.Tx(ctx, func(ctx context.Context) error {
				require.NoError(t, db.Tx(ctx, func(ctx context.Context) error {
					store.AfterCommit(ctx, func() { ran = append(ran, names(ctx, db)...) })
					return add(ctx, db, "inner")
				}))
				store.AfterCommit(ctx, func() {
					require.NoError(t, add(ctx, db, "the writer is free"))
					ran = append(ran, "outer")
				})
				require.Equal(t, []string{"at once"}, ran)
				return outcome
			}))
		}
		require.Equal(t, []string{"at once", "inner", "outer"}, ran)
	})
}

func TestEntitiesOutliveTheirTransaction(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		var member *ent.Member
		require.NoError(t, db.Tx(ctx, func(ctx context.Context) error {
			member = join(ctx, db, db.Workspace.Create().SetName("a").SaveX(ctx), domain.RoleMember)
			return nil
		}))
		require.Equal(t, "a", member.QueryWorkspace().OnlyX(ctx).Name)
		require.Equal(t, domain.RoleAdmin, member.Update().SetRole(domain.RoleAdmin).SaveX(ctx).Role)
	})
}

func TestAContextThatRolledBackWritesNothing(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		var late context.Context
		require.Error(t, db.Tx(ctx, func(ctx context.Context) error {
			late = ctx
			return errAbandon
		}))
		require.Error(t, add(late, db, "late"))
		require.Empty(t, names(ctx, db))
	})
}

func TestCancellingEndsTheWaitForAnotherWriter(t *testing.T) {
	eachDB(t, func(t *testing.T, outside context.Context, db *store.DB) {
		row := db.Workspace.Create().SetName("a").SaveX(outside)
		require.NoError(t, db.Tx(outside, func(ctx context.Context) error {
			row.Update().SetName("holder").ExecX(ctx)
			waiting, cancel := context.WithTimeout(outside, 50*time.Millisecond)
			defer cancel()
			require.ErrorIs(t, db.Tx(waiting, row.Update().SetName("waiter").Exec), context.DeadlineExceeded)
			return nil
		}))
		require.Equal(t, []string{"holder"}, names(outside, db))
	})
}

func TestCancellingAtAnyMomentCommitsAllOrNothingAndSaysWhich(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		var committed atomic.Int64
		write := func(ctx context.Context) error {
			store.AfterCommit(ctx, func() { committed.Add(1) })
			// Errors are ignored, as careless code would.
			_ = add(ctx, db, "first")
			_ = add(ctx, db, "second")
			return nil
		}
		var writers errgroup.Group
		for seed := range uint64(3) {
			writers.Go(func() error {
				random := rand.New(rand.NewPCG(seed, 0))
				for range 60 {
					brief, cancel := context.WithTimeout(ctx, time.Microsecond<<random.IntN(16))
					err := db.Tx(brief, write)
					_ = add(brief, db, "alone")
					expired := brief.Err() != nil
					cancel()
					if err != nil && !expired {
						return err
					}
				}
				return nil
			})
		}
		require.NoError(t, writers.Wait())
		require.NoError(t, db.Tx(ctx, write))
		for _, name := range []string{"first", "second"} {
			require.EqualValues(t, committed.Load(), db.Workspace.Query().Where(workspace.Name(name)).CountX(ctx))
		}
	})
}

func TestConcurrentTransactionsLoseNoUpdate(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		row := db.Workspace.Create().SetName("counter").SaveX(ctx)
		var writers errgroup.Group
		for range 50 {
			writers.Go(func() error {
				return db.Tx(ctx, func(ctx context.Context) error {
					counted, err := db.Workspace.UpdateOneID(row.ID).AddLastSeq(1).Save(ctx)
					if err != nil {
						return err
					}
					return db.User.Create().SetName("user").SetEmail(fmt.Sprint(counted.LastSeq)).Exec(ctx)
				})
			})
		}
		require.NoError(t, writers.Wait())
		require.Equal(t, 50, db.Workspace.GetX(ctx, row.ID).LastSeq)
	})
}

func TestADeadlockOnPostgresRunsTheLoserAgain(t *testing.T) {
	ctx, db := system(t), dbtest.Open(t, dbtest.Postgres(t))
	rows := []*ent.Workspace{db.Workspace.Create().SetName("a").SaveX(ctx), db.Workspace.Create().SetName("b").SaveX(ctx)}
	var attempts, commits atomic.Int64
	var holding sync.WaitGroup
	holding.Add(2)
	var writers errgroup.Group
	for i := range rows {
		hold := sync.OnceFunc(holding.Done)
		writers.Go(func() error {
			return db.Tx(ctx, func(ctx context.Context) error {
				attempts.Add(1)
				store.AfterCommit(ctx, func() { commits.Add(1) })
				if err := rows[i].Update().AddLastSeq(1).Exec(ctx); err != nil {
					return err
				}
				hold()
				holding.Wait()
				return rows[1-i].Update().AddLastSeq(1).Exec(ctx)
			})
		})
	}
	require.NoError(t, writers.Wait())
	require.Greater(t, attempts.Load(), int64(2))
	require.EqualValues(t, 2, commits.Load())
	require.Equal(t, []int{2, 2}, db.Workspace.Query().Select(workspace.FieldLastSeq).IntsX(ctx))
}

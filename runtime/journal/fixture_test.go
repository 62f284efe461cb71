package journal

import (
	"context"
	"flag"
	"iter"
	"os"
	"strconv"
	"sync"
	"testing"

	"github.com/sirupsen/logrus"
	logtest "github.com/sirupsen/logrus/hooks/test"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/event"
	"rouse/store"
	"rouse/test/dbtest"
)

// TestMain fixes the seed and the number of checks, which -rapid.seed and -rapid.checks override.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "25"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(dbtest.Main(m))
}

// fixture is one node's journal, with a workspace to make conversations and runs in.
type fixture struct {
	*Journal
	t         testing.TB
	ctx       context.Context
	workspace *ent.Workspace
	space     *ent.Space
	agent     *ent.Agent
	// warned is closed at the journal's first warning.
	warned chan struct{}
}

func each(t *testing.T, test func(*testing.T, *fixture)) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, databaseURL string) { test(t, newFixture(t, dbtest.Open(t, databaseURL))) })
}

func newFixture(t testing.TB, db *store.DB) *fixture {
	f := &fixture{t: t, ctx: viewer.System(t.Context()), warned: make(chan struct{})}
	log, _ := logtest.NewNullLogger()
	log.AddHook(onWarning(sync.OnceFunc(func() { close(f.warned) })))
	f.Journal = New(db, log)
	t.Cleanup(f.Close)
	f.workspace = db.Workspace.Create().SetName("team").SaveX(f.ctx)
	f.space = db.Space.Create().SetWorkspace(f.workspace).SetName("room").SetAgentIds(nil).
		SetMode(domain.ModeChat).SetAutonomy("ACT_WITH_APPROVAL").SaveX(f.ctx)
	f.agent = db.Agent.Create().SetWorkspace(f.workspace).SetName("coder").
		SetStatus(domain.AgentActive).SetRole("GENERAL").SetAdapter(domain.AdapterHarness).SaveX(f.ctx)
	return f
}

type onWarning func()

func (onWarning) Levels() []logrus.Level { return []logrus.Level{logrus.WarnLevel} }

func (call onWarning) Fire(*logrus.Entry) error {
	call()
	return nil
}

func (f *fixture) conversation() *ent.Conversation {
	return f.db.Conversation.Create().SetWorkspace(f.workspace).SetSpace(f.space).SaveX(f.ctx)
}

func (f *fixture) run(c *ent.Conversation) *ent.Run {
	return f.db.Run.Create().SetWorkspace(f.workspace).SetConversation(c).SetAgent(f.agent).SetWakeReason(domain.WakeUserMessage).
		SetMode(domain.ModeChat).SetAdapter(domain.AdapterHarness).SetStatus(domain.RunRunning).SetLiveness(domain.LivenessAlive).SaveX(f.ctx)
}

func (f *fixture) reload(r *ent.Run) *ent.Run { return f.db.Run.GetX(f.ctx, r.ID) }

// write stores events after those that the run has.
func (f *fixture) write(r *ent.Run, events ...event.Event) {
	f.t.Helper()
	require.NoError(f.t, f.Append(f.ctx, PositionOf(f.reload(r)), events...))
}

func (f *fixture) stored(r *ent.Run) []event.Event {
	f.t.Helper()
	entries, err := collect(f.Stored(f.ctx, r.ID, 0), -1)
	require.NoError(f.t, err)
	return eventsOf(entries)
}

// stallCommits keeps the commit loop waiting for a lock, so that all that is emitted until release forms one group.
func (f *fixture) stallCommits() (release func()) {
	blocker := f.run(f.conversation())
	locked, released := make(chan struct{}), make(chan struct{})
	var holding sync.WaitGroup
	holding.Go(func() {
		_ = f.db.Tx(f.ctx, func(ctx context.Context) error {
			_, err := f.Lock(ctx, blocker.ConversationID)
			close(locked)
			<-released
			return err
		})
	})
	<-locked
	w := f.Writer(PositionOf(blocker))
	emit(f.t, w, marker(0))
	w.mu.Lock()
	defer w.mu.Unlock()
	for !w.committing {
		w.changed.Wait()
	}
	release = sync.OnceFunc(func() {
		close(released)
		holding.Wait()
	})
	f.t.Cleanup(release)
	return release
}

var done = event.Done{Status: domain.RunCompleted}

// marker is an event that is never joined.
func marker(i int) event.Event { return event.Debug{Topic: "test", Message: strconv.Itoa(i)} }

func markers(count int) []event.Event {
	events := make([]event.Event, count)
	for i := range events {
		events[i] = marker(i + 1)
	}
	return events
}

func emit(t testing.TB, w *Writer, events ...event.Event) {
	t.Helper()
	for _, e := range events {
		require.NoError(t, w.Emit(e))
	}
}

func synced(t testing.TB, w *Writer) int {
	t.Helper()
	last, err := w.Sync()
	require.NoError(t, err)
	return last
}

// collect reads count items, or all of them if count is negative.
func collect[T any](items iter.Seq2[T, error], count int) (all []T, err error) {
	for item, err := range items {
		if err != nil {
			return all, err
		}
		if all = append(all, item); len(all) == count {
			break
		}
	}
	return all, nil
}

// reader is a follower that reads only when told to.
type reader[T any] struct {
	t    testing.TB
	next func() (T, error, bool)
}

func readerOf[T any](t testing.TB, items iter.Seq2[T, error]) reader[T] {
	next, stop := iter.Pull2(items)
	t.Cleanup(stop)
	return reader[T]{t, next}
}

func (r reader[T]) take(count int) []T {
	r.t.Helper()
	items := make([]T, count)
	for i := range items {
		item, err, ok := r.next()
		require.True(r.t, ok, "the stream ended after %d of %d items", i, count)
		require.NoError(r.t, err)
		items[i] = item
	}
	return items
}

func (r reader[T]) ended() bool {
	_, _, more := r.next()
	return !more
}

func mapped[In, Out any](items []In, convert func(In) Out) []Out {
	out := make([]Out, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

func eventsOf(entries []Entry) []event.Event {
	return mapped(entries, func(e Entry) event.Event { return e.Event })
}

func runSeq(e Entry) int          { return e.RunSeq }
func conversationSeq(e Entry) int { return e.ConversationSeq }
func noticeSeq(n Notice) int      { return n.Seq }

// numbers lists from to to, both included.
func numbers(from, to int) []int {
	all := []int{}
	for n := from; n <= to; n++ {
		all = append(all, n)
	}
	return all
}

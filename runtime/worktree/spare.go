package worktree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

// spare is a clean checkout that waits for a repo's next conversation. It is laid out as a conversation is.
type spare struct {
	repoID       uuid.UUID
	name, commit string
	dir          conversation
	// finished is zero until it is whole.
	finished time.Time
}

func (s *spare) checkout() string { return filepath.Join(s.dir.work(), s.name) }

// stock is a node's spares. Only memory says that one is whole, so nothing that a crash or a power cut has left is ever used.
// The zero value keeps none.
type stock struct {
	dir      string
	limit    int
	maxBytes int64
	wake     chan struct{}

	mu sync.Mutex
	// spares has at most one for each repo. The repo that was used last is last.
	spares []*spare
}

// KeepSpares lets up to limit repos have a spare, until stop has returned. It comes before any other use of the manager.
// warn hears of a spare that could not be made, which costs the next conversation only time.
func (m *Manager) KeepSpares(limit int, warn func(error)) (stop func()) {
	m.stock = stock{dir: filepath.Join(m.dataDir, "spares"), limit: limit, maxBytes: maxSpareBytes, wake: make(chan struct{}, 1)}
	ctx, cancel := context.WithCancel(context.Background())
	var keeper sync.WaitGroup
	keeper.Go(func() {
		for ctx.Err() == nil {
			if err := m.restock(ctx); err != nil && ctx.Err() == nil {
				warn(err)
			}
			select {
			case <-m.stock.wake:
			case <-ctx.Done():
			}
		}
	})
	return func() {
		cancel()
		keeper.Wait()
	}
}

// Restock has spares made in the background, for the repos of the latest new worktrees.
// Provision leaves that to its caller, who knows when it no longer slows the start of a run.
func (m *Manager) Restock() {
	select {
	case m.stock.wake <- struct{}{}:
	default:
	}
}

// DropSpares gives their room back, in the background. The next new worktree of a repo asks for one again.
func (m *Manager) DropSpares() {
	m.stock.mu.Lock()
	defer m.stock.mu.Unlock()
	m.stock.spares = nil
	m.Restock()
}

// restock makes one spare at a time, and only one goroutine calls it.
func (m *Manager) restock(ctx context.Context) (failures error) {
	for ctx.Err() == nil {
		failures = errors.Join(failures, m.stock.sweep())
		next := m.stock.unfinished()
		if next == nil {
			break
		}
		err := m.buildSpare(ctx, next)
		if wanted := m.stock.settle(next, err == nil); wanted && !errors.Is(err, errTooLarge) {
			failures = errors.Join(failures, coded(err, "repo "+next.name))
		}
	}
	return failures
}

// want asks for a spare of a repo that has none, in place of that of the repo that was used longest ago.
func (s *stock) want(source Source, commit string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wanted := &spare{repoID: source.ID, name: source.Name, commit: commit, dir: conversation(filepath.Join(s.dir, uuid.NewString()))}
	if known := s.remove(source.ID); known != nil {
		wanted = known
	}
	s.spares = append(s.spares, wanted)
	s.spares = slices.Delete(s.spares, 0, max(0, len(s.spares)-s.limit))
}

// take moves a repo's spare to the path to, and what is known of its files to hashesTo. It returns the commit
// that is checked out there, or "" if it has moved nothing.
func (s *stock) take(repoID uuid.UUID, to, hashesTo string) (commit string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.ContainsFunc(s.spares, func(sp *spare) bool { return sp.repoID == repoID && !sp.finished.IsZero() }) {
		return ""
	}
	taken := s.remove(repoID)
	if os.Rename(taken.checkout(), to) != nil {
		return ""
	}
	// The files of a younger one could still change without a new timestamp.
	if time.Since(taken.finished) > settleTime {
		_ = os.Rename(taken.dir.hashesPath(), hashesTo) // Without them, the first checkpoint reads every file.
	}
	return taken.commit
}

func (s *stock) forget(repoID uuid.UUID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remove(repoID)
}

// remove needs the lock. It leaves the files to sweep.
func (s *stock) remove(repoID uuid.UUID) *spare {
	i := slices.IndexFunc(s.spares, func(sp *spare) bool { return sp.repoID == repoID })
	if i < 0 {
		return nil
	}
	removed := s.spares[i]
	s.spares = slices.Delete(s.spares, i, i+1)
	return removed
}

func (s *stock) unfinished() *spare {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sp := range slices.Backward(s.spares) {
		if sp.finished.IsZero() {
			return sp
		}
	}
	return nil
}

// settle offers a spare that is whole, and gives up any other. It reports whether the spare was still wanted.
func (s *stock) settle(built *spare, whole bool) (wanted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if wanted = slices.Contains(s.spares, built); whole {
		built.finished = time.Now()
	} else if wanted {
		s.remove(built.repoID)
	}
	return wanted
}

// sweep deletes every directory that belongs to no spare.
func (s *stock) sweep() (failures error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	s.mu.Lock()
	kept := slices.Clone(s.spares)
	s.mu.Unlock()
	for _, entry := range entries {
		dir := filepath.Join(s.dir, entry.Name())
		if !slices.ContainsFunc(kept, func(sp *spare) bool { return string(sp.dir) == dir }) {
			failures = errors.Join(failures, removeAll(dir))
		}
	}
	return failures
}

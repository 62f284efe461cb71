package worktree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
)

// The directories that a conversation has beside its working root.
const (
	HomeDirName = "home"
	// ProgramsDirName is where adapters remember a program's history, which itself lies in the home directory.
	ProgramsDirName = "state"
)

// copyDirs make up a node's copy of a conversation. The working root is last, so that nothing outlasts it.
var copyDirs = []string{ProgramsDirName, HomeDirName, workDirName}

// Copy is what a node knows of its copy of a conversation. It is a storage format.
type Copy struct {
	// Holding is the conversation's count of moves at the time when the copy was made.
	Holding int `json:"holding"`
	// Missing lists the repos whose worktrees are not whole yet, and uuid.Nil for the files that lie in none.
	Missing []uuid.UUID `json:"missing,omitempty"`
	// Moved is set until a copy from another node is whole. Stale is then where this node's older copy went, if it had one.
	Moved bool   `json:"moved,omitempty"`
	Stale string `json:"stale,omitempty"`
}

func (h History) readCopy() (known Copy, err error) {
	if err = readJSON(h.dir.state("copy"), &known); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return known, err
}

// SaveCopy is durable.
func (h History) SaveCopy(known Copy) error {
	err := os.MkdirAll(h.dir.state(""), 0o700)
	if err == nil {
		err = writeJSON(h.dir.state("copy"), known)
	}
	return coded(err, "record worktrees")
}

// IsCurrent reports whether this node's copy is of that holding, and not in the middle of a rebuild.
func (h History) IsCurrent(holding int) bool {
	known, err := h.readCopy()
	return err == nil && known.Holding == holding && len(known.Missing) == 0
}

// PathOf is where this node keeps a worktree.
func (h History) PathOf(tree Tree) string { return filepath.Join(h.dir.work(), tree.Name) }

// Absent lists what has no directory here, as Copy.Missing does.
func (h History) Absent(trees []Tree) (ids []uuid.UUID) {
	for _, tree := range append(slices.Clone(trees), Tree{Name: looseName}) {
		if _, err := os.Lstat(h.PathOf(tree)); errors.Is(err, fs.ErrNotExist) {
			ids = append(ids, tree.RepoID)
		}
	}
	return ids
}

// Survey finds what this node lacks of a conversation that it holds. It moves a copy of an earlier holding
// out of the way, whole. The caller saves the result before it builds anything.
func (h History) Survey(holding int, trees []Tree) (Copy, error) {
	known, err := h.readCopy()
	if err != nil {
		return known, coded(err, "read what is known of the worktrees")
	}
	if known.Holding != holding {
		stale := filepath.Join(string(h.dir), fmt.Sprintf("stale-%d", holding))
		for _, name := range copyDirs {
			if from := filepath.Join(string(h.dir), name); exists(from) {
				if err := errors.Join(os.MkdirAll(stale, 0o700), os.Rename(from, filepath.Join(stale, name))); err != nil {
					return known, coded(err, "set an older copy aside")
				}
			}
		}
		if known = (Copy{Holding: holding, Moved: true}); exists(stale) {
			known.Stale = stale
		}
	}
	for _, id := range h.Absent(trees) {
		if !slices.Contains(known.Missing, id) {
			known.Missing = append(known.Missing, id)
		}
	}
	return known, nil
}

// HasCommit reports whether a repo's mirror has a commit.
func (m *Manager) HasCommit(ctx context.Context, repoID uuid.UUID, commit string) bool {
	store := mirror(m.MirrorPath(repoID))
	return exists(string(store)) && store.git().commit(ctx, commit) == commit
}

// Recreate makes a worktree at its base commit, which the mirror must have, unless its directory is there.
// Only submodules need the source.
func (h History) Recreate(ctx context.Context, tree Tree, source Source) error {
	unlock, err := h.manager.locks.acquire(ctx, string(h.dir))
	if err != nil {
		return err
	}
	defer unlock()
	if err = os.MkdirAll(h.dir.work(), 0o755); err == nil && !exists(h.PathOf(tree)) {
		source.Name = tree.Name
		_, err = h.manager.create(ctx, h.dir, tree.Branch, Want{Source: source, base: tree.BaseCommit})
	}
	return coded(err, "repo "+tree.Name)
}

// Refill takes the parts in missing, which Recreate has made, to their snapshots in target. The others stay as they are.
func (h History) Refill(ctx context.Context, trees []Tree, missing []uuid.UUID, target []domain.Snapshot) error {
	if err := os.MkdirAll(h.dir.work(), 0o755); err != nil {
		return coded(err, "make working root")
	}
	wanted := slices.DeleteFunc(slices.Clone(target), func(s domain.Snapshot) bool { return !slices.Contains(missing, s.RepoID) })
	current, _, err := h.Capture(ctx, trees, target, wanted)
	if err != nil {
		return err
	}
	if !slices.Contains(missing, uuid.Nil) {
		wanted = append(wanted, SnapshotOf(current, uuid.Nil))
	}
	return h.Restore(ctx, trees, current, wanted)
}

// WasGone reports whether a snapshot was taken of a worktree that had no directory.
func (h History) WasGone(ctx context.Context, snapshot domain.Snapshot) (bool, error) {
	m, err := h.archive(snapshot.RepoID).manifest(ctx, snapshot.Commit)
	return m.Gone, coded(err, "read checkpoint")
}

// Shed deletes this node's copy of the conversation, and keeps its snapshots.
func (h History) Shed() error {
	for _, name := range copyDirs {
		if err := h.manager.discard(filepath.Join(string(h.dir), name)); err != nil {
			return err
		}
	}
	return nil
}

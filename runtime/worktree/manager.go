// Package worktree gives each conversation its own checkouts of a workspace's repositories.
//
// Sources are only ever fetched from. Everything else lives in the data directory:
//
//	worktree-backend.json        what the probe chose
//	repos/ID/mirror.git          the source's branches and tags; worktrees borrow its objects
//	repos/ID/modules/            the same for each submodule
//	repos/ID/template/           a clean checkout, which the reflink backend copies
//	spares/ID/                   a checkout that the next conversation takes by a rename
//	conversations/ID/work/NAME   a worktree
//	conversations/ID/worktrees/  what the server knows about them, out of the agent's reach
//	conversations/ID/stale-N/    this node's copy from before the conversation moved away and back
//
// Once a worktree has been handed out, this package never runs git in it.
package worktree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/fault"
)

const (
	workDirName  = "work"
	stateDirName = "worktrees"
)

// Manager is safe for concurrent use. A data directory must have only one at a time.
type Manager struct {
	dataDir string
	choice  choice
	hosts   hostPolicy
	// locks is keyed by directory. A conversation's is taken before a repo's.
	locks locks
	stock stock
}

// Open uses the requested backend. With none requested it uses the one recorded in dataDir,
// probing for it the first time. It refuses to use reflink where that does not work.
func Open(ctx context.Context, dataDir string, requested domain.WorktreeBackend) (*Manager, error) {
	if err := checkGitVersion(ctx); err != nil {
		return nil, err
	}
	dataDir, err := filepath.Abs(dataDir)
	if err == nil {
		err = os.MkdirAll(dataDir, 0o700)
	}
	if err == nil {
		dataDir, err = filepath.EvalSymlinks(dataDir)
	}
	if err != nil {
		return nil, fault.New(fault.WorktreeFailed, "open data directory: %w", err)
	}
	chosen, err := chooseBackend(dataDir, requested)
	if err != nil {
		return nil, coded(err, "choose worktree backend")
	}
	return &Manager{dataDir: dataDir, choice: chosen, hosts: publicHosts}, nil
}

// Backend names how this manager makes worktrees.
func (m *Manager) Backend() domain.WorktreeBackend { return m.choice.Backend }

// Warning says why the probe chose the clone backend. It is empty if the probe did not.
func (m *Manager) Warning() string { return m.choice.Warning }

// ConversationDir holds the working root, as its subdirectory "work", and this package's "worktrees".
func (m *Manager) ConversationDir(conversationID uuid.UUID) string {
	return filepath.Join(m.dataDir, "conversations", conversationID.String())
}

// MirrorPath is the bare repository that holds a source's branches and tags.
func (m *Manager) MirrorPath(repoID uuid.UUID) string {
	return filepath.Join(m.repoDir(repoID), "mirror.git")
}

func (m *Manager) repoDir(repoID uuid.UUID) string {
	return filepath.Join(m.dataDir, "repos", repoID.String())
}

// Remove deletes a conversation's whole directory, read-only parts included. It follows no symlink.
func (m *Manager) Remove(conversationID uuid.UUID) error {
	return m.discard(m.ConversationDir(conversationID))
}

// ForgetRepo deletes a repo's mirrors, template and spare. Any worktree that remains loses its history.
func (m *Manager) ForgetRepo(repoID uuid.UUID) error {
	m.stock.forget(repoID)
	m.Restock()
	return m.discard(m.repoDir(repoID))
}

// discard renames first, so that a crash leaves no half of dir that passes for the whole.
func (m *Manager) discard(dir string) error {
	unlock, err := m.locks.acquire(context.Background(), dir)
	if err != nil {
		return err
	}
	defer unlock()
	doomed := dir + ".removed"
	if err := removeAll(doomed); err != nil {
		return coded(err, "remove directory")
	}
	if err := os.Rename(dir, doomed); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return coded(err, "remove directory")
	}
	return coded(removeAll(doomed), "remove directory")
}

// coded says what failed, and makes it a WorktreeFailed unless err has a code already.
func coded(err error, what string) error {
	if err == nil {
		return nil
	}
	code := fault.CodeOf(err)
	if code == fault.Internal {
		code = fault.WorktreeFailed
	}
	return fault.New(code, "%s: %w", what, err)
}

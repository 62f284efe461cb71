package worktree

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
)

// Fingerprint summarises the working root. It changes when a file that git would not ignore changes in
// name, content or executable bit, or when the HEAD of any repository in it moves to another commit.
// Files of a worktree's base commit count even if a pattern matches them.
//
// It runs no program. Even with a git directory of the server's own, git would open a FIFO named
// .gitignore, follow a nested .git file out of the root, and skip the files of nested repositories.
func (m *Manager) Fingerprint(ctx context.Context, root Root) (string, error) {
	sum, err := m.fingerprint(ctx, root)
	return sum, coded(err, "fingerprint working root")
}

func (m *Manager) fingerprint(ctx context.Context, root Root) (string, error) {
	dir := conversation(filepath.Dir(root.Dir))
	unlock, err := m.locks.acquire(ctx, string(dir))
	if err != nil {
		return "", err
	}
	defer unlock()
	tracked, err := readTracked(dir, root.Trees)
	if err != nil {
		return "", err
	}
	top, err := os.OpenRoot(root.Dir)
	if err != nil {
		return "", err
	}
	defer top.Close()
	found, err := scanRoot(ctx, dir, top, root.Trees, tracked)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	for _, f := range found {
		fmt.Fprintf(sum, "%s\x00%s\x00%s\x00", f.mode, f.path, f.id)
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

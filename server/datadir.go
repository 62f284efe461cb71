package server

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/uuid"

	"rouse/fault"
)

// dataDir is a data directory that this process holds alone.
type dataDir struct {
	path string
	lock *flock.Flock
}

func openDataDir(path string) (*dataDir, error) {
	err := os.MkdirAll(path, 0o700)
	if err == nil {
		// Sandboxes and guardrails compare real paths.
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return nil, fault.New(fault.BadInput, "cannot use the data directory: %w", err)
	}
	lock := flock.New(filepath.Join(path, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fault.New(fault.BadInput, "cannot use the data directory: %w", err)
	} else if !locked {
		return nil, fault.New(fault.Conflict, "another server is using the data directory %s", path)
	}
	return &dataDir{path: path, lock: lock}, nil
}

func (d *dataDir) file(name string) string { return filepath.Join(d.path, name) }

// nodeID names this directory to the database, which records where each conversation's worktrees are.
func (d *dataDir) nodeID() (uuid.UUID, error) {
	text, err := os.ReadFile(d.file("node.id"))
	if errors.Is(err, fs.ErrNotExist) {
		id := uuid.New()
		return id, d.write("node.id", id.String())
	} else if err != nil {
		return uuid.Nil, err
	}
	id, err := uuid.Parse(strings.TrimSpace(string(text)))
	if err != nil {
		return id, fault.New(fault.BadInput, "%s is damaged: %w", d.file("node.id"), err)
	}
	return id, nil
}

// write replaces a one-line file, whole or not at all.
func (d *dataDir) write(name, line string) error {
	draft, err := os.OpenFile(d.file(name+".new"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_SYNC, 0o600)
	if err != nil {
		return err
	}
	_, err = draft.WriteString(line + "\n")
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), d.file(name))
}

package worktree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"rouse/domain"
	"rouse/fault"
)

const (
	choiceFile         = "worktree-backend.json"
	reflinkFilesystems = "XFS, Btrfs or APFS"
)

type choice struct {
	Backend domain.WorktreeBackend `json:"backend"`
	Warning string                 `json:"warning,omitempty"`
}

func chooseBackend(dataDir string, requested domain.WorktreeBackend) (choice, error) {
	chosen := choice{Backend: requested}
	if requested == "" {
		path := filepath.Join(dataDir, choiceFile)
		err := readJSON(path, &chosen)
		if errors.Is(err, fs.ErrNotExist) {
			return probeAndRecord(dataDir)
		}
		if err != nil {
			return choice{}, fmt.Errorf("read %s (delete it to probe again): %w", path, err)
		}
	}
	switch chosen.Backend {
	case domain.WorktreeClone:
		return chosen, nil
	case domain.WorktreeReflink:
		return chosen, probeReflink(dataDir)
	}
	return choice{}, fault.New(fault.BadInput, "unknown backend %q: use reflink or clone", chosen.Backend)
}

func probeAndRecord(dataDir string) (choice, error) {
	chosen := choice{Backend: domain.WorktreeReflink}
	err := probeReflink(dataDir)
	if refused, ok := errors.AsType[*reflinkError](err); ok {
		chosen = choice{Backend: domain.WorktreeClone, Warning: fmt.Sprintf(
			"worktrees use the clone backend, because the data directory could not reflink when it was created (%v); "+
				"for copy-on-write worktrees, put it on %s and start with --worktrees reflink", refused.cause, reflinkFilesystems)}
	} else if err != nil {
		return choice{}, err
	}
	return chosen, writeJSON(filepath.Join(dataDir, choiceFile), chosen)
}

func probeReflink(dataDir string) error {
	dir, err := os.MkdirTemp(dataDir, "reflink-probe-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	original := filepath.Join(dir, "original")
	if err := os.WriteFile(original, make([]byte, 4096), 0o600); err != nil {
		return err
	}
	return reflink(original, filepath.Join(dir, "copy"), 0o600)
}

// reflinkError is the filesystem's refusal to share a file's blocks.
type reflinkError struct{ cause error }

func (e *reflinkError) Error() string {
	return fmt.Sprintf("cannot reflink in the data directory (%v): keep all of it on one %s filesystem with free space, "+
		"or start the server with --worktrees clone", e.cause, reflinkFilesystems)
}

func (e *reflinkError) Unwrap() error { return e.cause }

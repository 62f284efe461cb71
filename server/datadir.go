package server

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/uuid"

	"rouse/fault"
)

const (
	// dataFormat rises with any change to the directory's layout that an older build would misread.
	dataFormat     = 1
	formatFile     = "format"
	lockFile       = "lock"
	nodeIDFile     = "node.id"
	ownerTokenFile = "owner.token"
	secretKeyFile  = "secret.key"
	urlFile        = "server.url"
	// restoring stands in formatFile until a restore is complete.
	restoring = "restoring"
)

// dataDir is a data directory that this process holds alone.
type dataDir struct {
	path string
	lock *flock.Flock
}

// openDataDir looks at the format before it makes the lock's file, and again once nobody can change it.
func openDataDir(path string) (*dataDir, error) {
	if _, err := readFormat(path); err != nil {
		return nil, err
	}
	d, err := lockDataDir(path)
	if err != nil {
		return nil, err
	}
	format, err := readFormat(d.path)
	if err == nil && format < dataFormat {
		err = d.write(formatFile, strconv.Itoa(dataFormat))
	}
	if err != nil {
		return nil, errors.Join(err, d.lock.Close())
	}
	return d, nil
}

// readFormat returns 0 for a directory that has no marker, and refuses one that this build cannot use.
func readFormat(dir string) (int, error) {
	path := filepath.Join(dir, formatFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, fault.New(fault.BadInput, "cannot use the data directory: %w", err)
	}
	line := strings.TrimSpace(string(text))
	switch format, err := strconv.Atoi(line); {
	case line == restoring:
		return 0, fault.New(fault.Conflict, "a restore into %s has not finished; if it was cut off, empty the directory and restore again", dir)
	case err != nil:
		return 0, fault.New(fault.BadInput, "%s is damaged: %w", path, err)
	case format > dataFormat:
		return 0, fault.New(fault.Conflict,
			"a newer Rouse has used the data directory %s: its format is %d, and this build knows %d; upgrade Rouse", dir, format, dataFormat)
	default:
		return format, nil
	}
}

func lockDataDir(path string) (*dataDir, error) {
	err := os.MkdirAll(path, 0o700)
	if err == nil {
		// Sandboxes and guardrails compare real paths.
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return nil, fault.New(fault.BadInput, "cannot use the data directory: %w", err)
	}
	lock := flock.New(filepath.Join(path, lockFile))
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
	text, err := os.ReadFile(d.file(nodeIDFile))
	if errors.Is(err, fs.ErrNotExist) {
		id := uuid.Must(uuid.NewV7())
		return id, d.write(nodeIDFile, id.String())
	} else if err != nil {
		return uuid.Nil, err
	}
	id, err := uuid.Parse(strings.TrimSpace(string(text)))
	if err != nil {
		return id, fault.New(fault.BadInput, "%s is damaged: %w", d.file(nodeIDFile), err)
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

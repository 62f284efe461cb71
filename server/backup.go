package server

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"rouse/fault"
	"rouse/server/backup"
)

// Storage is the flags that say where a server's state is.
type Storage struct {
	Data     string `env:"ROUSE_DATA" type:"path" default:"${data_dir}" placeholder:"DIR" help:"The data directory (default: ~/.rouse)."`
	Database string `env:"ROUSE_DATABASE" placeholder:"URL" help:"A postgres:// URL. Without it, SQLite in the data directory."`
}

// Backup writes the state to a file, whether or not a server is using it. warn hears of what the file lacks.
func (s Storage) Backup(ctx context.Context, file string, warn func(string)) error {
	data, err := filepath.EvalSymlinks(s.Data)
	if err != nil || isMissing(filepath.Join(data, nodeIDFile)) {
		return fault.New(fault.NotFound, "no server has used the data directory %q; name one with --data", s.Data)
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(file))
	if err != nil {
		return fault.New(fault.BadInput, "cannot write the backup: %w", err)
	}
	if below, err := filepath.Rel(data, dir); err == nil && filepath.IsLocal(below) {
		return fault.New(fault.BadInput, "write the backup outside the data directory")
	}
	format, err := readFormat(data)
	if err != nil {
		return err
	}
	if isMissing(filepath.Join(data, secretKeyFile)) {
		warn("the key in " + secretKeyVariable + " is not in the backup, and stored credentials cannot be read without it")
	}
	return backup.Create(ctx, backup.Place{Data: data, Database: s.Database, Format: format}, file, warn)
}

// Restore fills an empty data directory from a backup. If it fails, the directory is left empty.
func (s Storage) Restore(ctx context.Context, file string) error {
	archive, err := os.Open(file)
	if err != nil {
		return fault.New(fault.BadInput, "cannot read the backup: %w", err)
	}
	defer archive.Close()
	// A directory that never was a server's does not even get a lock.
	if isMissing(filepath.Join(s.Data, lockFile)) && !isMissing(s.Data) {
		if err := requireEmpty(s.Data); err != nil {
			return err
		}
	}
	dir, err := lockDataDir(s.Data)
	if err != nil {
		return err
	}
	defer func() { _ = dir.lock.Close() }()
	if err := requireEmpty(dir.path); err != nil {
		return err
	}
	if err := errors.Join(os.Chmod(dir.path, 0o700), dir.write(formatFile, restoring)); err != nil {
		return err
	}
	format, err := backup.Restore(ctx, backup.Place{Data: dir.path, Database: s.Database, Format: dataFormat}, archive)
	if err == nil {
		return dir.write(formatFile, strconv.Itoa(format))
	}
	made, undoErr := contentsOf(dir.path)
	for _, name := range made {
		if name != formatFile {
			undoErr = errors.Join(undoErr, os.RemoveAll(dir.file(name)))
		}
	}
	// While anything is left, so is the marker that keeps servers out.
	if undoErr == nil {
		undoErr = os.Remove(dir.file(formatFile))
	}
	return errors.Join(err, undoErr)
}

// contentsOf leaves out the lock, and what a new filesystem comes with.
func contentsOf(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name != lockFile && name != "lost+found" {
			names = append(names, name)
		}
	}
	return names, err
}

func requireEmpty(dir string) error {
	names, err := contentsOf(dir)
	if len(names) > 0 {
		return fault.New(fault.Conflict, "the data directory %s is not empty; restore into a new one with --data", dir)
	}
	return err
}

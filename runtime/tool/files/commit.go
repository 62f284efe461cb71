package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// update is the state that a file should end in.
type update struct {
	name    string
	remove  bool
	content string
	// mode is nil to keep the file's own, or for the default of a new file.
	mode *fs.FileMode
}

// commit makes all of the updates or none. It writes every new file beside its
// target before it renames any into place, so no reader sees part of a file.
func (t tree) commit(updates ...update) (err error) {
	tx := transaction{tree: t}
	defer func() {
		if err != nil {
			err = errors.Join(err, tx.rollBack())
		}
		tx.cleanUp(err != nil)
	}()
	staged := make([]string, len(updates))
	for i, u := range updates {
		if staged[i], err = tx.stage(u); err != nil {
			return t.explain(u.name, err)
		}
	}
	for i, u := range updates {
		// Nothing can fail after the last one, so it needs no way back.
		if err := tx.install(u, staged[i], i < len(updates)-1); err != nil {
			return t.explain(u.name, err)
		}
	}
	return nil
}

type transaction struct {
	tree
	undo        []func() error
	temporaries []string
	madeDirs    []string
}

func (tx *transaction) temporaryBeside(name string) string {
	temporary := filepath.Join(filepath.Dir(name), ".rouse-"+rand.Text())
	tx.temporaries = append(tx.temporaries, temporary)
	return temporary
}

func (tx *transaction) stage(u update) (string, error) {
	if u.remove {
		return "", nil
	}
	if len(u.content) > maxFileBytes {
		return "", errTooLarge
	}
	mode := u.mode
	if info, err := tx.fs.Lstat(u.name); err == nil {
		if err := checkRegular(info); err != nil {
			return "", err
		}
		if mode == nil {
			mode = new(info.Mode().Perm())
		}
	}
	if err := tx.makeDir(filepath.Dir(u.name)); err != nil {
		return "", err
	}
	temporary := tx.temporaryBeside(u.name)
	file, err := tx.fs.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	return temporary, errors.Join(fill(file, u.content, mode), file.Close())
}

func fill(file *os.File, content string, mode *fs.FileMode) error {
	if mode != nil {
		if err := file.Chmod(*mode); err != nil {
			return err
		}
	}
	if _, err := file.WriteString(content); err != nil {
		return err
	}
	return file.Sync()
}

// makeDir is MkdirAll that remembers what it made.
func (tx *transaction) makeDir(name string) error {
	if _, err := tx.fs.Stat(name); name == "." || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := tx.makeDir(filepath.Dir(name)); err != nil {
		return err
	}
	if err := tx.fs.Mkdir(name, 0o777); err != nil {
		return err
	}
	tx.madeDirs = append(tx.madeDirs, name)
	return nil
}

func (tx *transaction) install(u update, staged string, reversible bool) error {
	info, err := tx.fs.Lstat(u.name)
	existed := err == nil
	if existed && info.IsDir() {
		return errDirectory
	}
	if existed && (reversible || u.remove) {
		// A second link keeps the old file without a moment in which its name is missing.
		backup := tx.temporaryBeside(u.name)
		if u.remove || tx.fs.Link(u.name, backup) != nil {
			if err := tx.fs.Rename(u.name, backup); err != nil {
				return err
			}
		}
		tx.undo = append(tx.undo, func() error { return tx.fs.Rename(backup, u.name) })
	}
	if u.remove {
		return nil
	}
	if err := tx.fs.Rename(staged, u.name); err != nil {
		return err
	}
	if !existed {
		tx.undo = append(tx.undo, func() error { return tx.fs.Remove(u.name) })
	}
	return nil
}

func (tx *transaction) rollBack() (err error) {
	for _, undo := range slices.Backward(tx.undo) {
		err = errors.Join(err, undo())
	}
	if err != nil {
		// The error names a backup that is now the only copy.
		tx.temporaries = nil
	}
	return err
}

// cleanUp ignores errors, since most temporaries have been renamed away.
func (tx *transaction) cleanUp(failed bool) {
	for _, name := range tx.temporaries {
		_ = tx.fs.Remove(name)
	}
	if failed {
		for _, name := range slices.Backward(tx.madeDirs) {
			_ = tx.fs.Remove(name)
		}
	}
}

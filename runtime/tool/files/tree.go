package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
)

const (
	maxFileBytes = 32 << 20
	maxEntries   = 200_000
)

var (
	errDirectory  = errors.New("is a directory")
	errSpecial    = errors.New("is not a regular file")
	errTooLarge   = fmt.Errorf("is over the limit of %d MiB for a file", maxFileBytes>>20)
	errTooCrowded = fmt.Errorf("is over the limit of %d entries for a directory", maxEntries)
)

// tree is the working root, opened for one call.
type tree struct {
	place
	fs *os.Root
}

// explain words an error about a name for the model, without the system call's name.
func (t tree) explain(name string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w", t.show(name), err)
}

// open opens a file or directory, and never waits for a FIFO's other end,
// even one that appears between the check and the opening.
func (t tree) open(name string) (*os.File, error) {
	info, err := t.fs.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, errSpecial
	}
	return t.fs.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func checkRegular(info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return errDirectory
	case !info.Mode().IsRegular():
		return errSpecial
	}
	return nil
}

// load returns the bytes of a regular file.
func (t tree) load(name string) (string, error) {
	return t.loadIf(name, func(string) error { return nil })
}

// loadText refuses a file that is not text, having read only its start.
func (t tree) loadText(name string) (string, error) {
	return t.loadIf(name, checkText)
}

func (t tree) loadIf(name string, accept func(start string) error) (_ string, err error) {
	defer func() {
		if err != nil {
			err = t.explain(name, err)
		}
	}()
	file, err := t.open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if err := checkRegular(info); err != nil {
		return "", err
	}
	start := make([]byte, min(info.Size(), sniffBytes))
	if _, err := io.ReadFull(file, start); err != nil {
		return "", err
	}
	if err := accept(string(start)); err != nil {
		return "", err
	}
	if info.Size() > maxFileBytes {
		return "", errTooLarge
	}
	var content strings.Builder
	content.Grow(int(info.Size()))
	content.Write(start)
	_, err = io.CopyN(&content, file, info.Size()-int64(len(start)))
	return content.String(), err
}

// list returns a directory's entries in order.
func (t tree) list(name string) ([]fs.DirEntry, error) {
	dir, err := t.open(name)
	if err != nil {
		return nil, t.explain(name, err)
	}
	defer dir.Close()
	entries, err := dir.ReadDir(maxEntries + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, t.explain(name, err)
	}
	if len(entries) > maxEntries {
		return nil, t.explain(name, errTooCrowded)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

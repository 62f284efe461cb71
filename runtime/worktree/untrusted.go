package worktree

// This file reads what an agent may have written. Nothing here leaves the working root, blocks on a
// special file or reads without a bound.

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

const (
	maxSmallBytes      = 1 << 20
	maxPackedRefsBytes = 256 << 20
)

// openRegular treats anything but a regular file as absent.
func openRegular(root *os.Root, name string) (*os.File, error) {
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, fs.ErrNotExist
	}
	return file, nil
}

// openDir fails, and does not block, if name has become a FIFO. That is what the dot is for.
func openDir(root *os.Root, name string) (*os.Root, error) { return root.OpenRoot(name + "/.") }

func readSmall(root *os.Root, name string) string { return readUpTo(root, name, maxSmallBytes) }

// readUpTo returns "" for whatever is not a readable regular file.
func readUpTo(root *os.Root, name string, limit int64) string {
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := openRegular(root, name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, limit))
	return string(data)
}

func listNames(root *os.Root) ([]string, error) {
	dir, err := root.Open(".")
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(-1)
	slices.Sort(names)
	return names, err
}

// gitDir locates a repository's own files, and those that it shares if it is a linked worktree.
type gitDir struct {
	root        *os.Root
	own, common string
}

func findGitDir(root *os.Root, checkout string) gitDir {
	follow := func(from, pointer string) string {
		if pointer = strings.TrimSpace(pointer); filepath.IsAbs(pointer) {
			return strings.TrimPrefix(filepath.Clean(pointer), root.Name()+string(filepath.Separator))
		}
		return filepath.Join(from, pointer)
	}
	own := filepath.Join(checkout, ".git")
	if pointer, ok := strings.CutPrefix(readSmall(root, own), "gitdir:"); ok {
		own = follow(checkout, pointer)
	}
	return gitDir{root, own, follow(own, readSmall(root, filepath.Join(own, "commondir")))}
}

func (g gitDir) shared(name string) string { return readSmall(g.root, filepath.Join(g.common, name)) }

// head returns the id of the commit that HEAD is at, or "".
func (g gitDir) head() string { return g.resolve(g.rawHead()) }

func (g gitDir) rawHead() string {
	return strings.TrimSpace(readSmall(g.root, filepath.Join(g.own, "HEAD")))
}

// resolve follows the content of a ref's file to an id, or to "".
func (g gitDir) resolve(value string) string {
	const maxSymbolicRefs = 5
	for range maxSymbolicRefs {
		ref, symbolic := strings.CutPrefix(strings.TrimSpace(value), "ref: ")
		if !symbolic {
			return ref
		}
		if value = g.shared(ref); value == "" {
			packed := readUpTo(g.root, filepath.Join(g.common, "packed-refs"), maxPackedRefsBytes)
			if before, _, found := strings.Cut(packed, " "+ref+"\n"); found {
				value = before[strings.LastIndexByte(before, '\n')+1:]
			}
		}
	}
	return ""
}

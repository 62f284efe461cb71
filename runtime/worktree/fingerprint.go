package worktree

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rouse/fault"
)

const (
	maxEntries = 2_000_000
	maxDepth   = 256
	// maxHashedBytes bounds the time that one file can cost. A larger one counts by size and change time.
	maxHashedBytes = 256 << 20
	// settleTime covers the coarsest file clocks. A file that changed more recently could change again
	// without a new timestamp, so its hash is not remembered.
	settleTime = 2 * time.Second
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
	s := &scan{
		top: top, tracked: tracked, sum: sha256.New(), buffer: make([]byte, 64<<10),
		settled: time.Now().Add(-settleTime), known: loadHashes(dir.state("hashes")), seen: hashes{},
	}
	if err := s.directory(ctx, top, ".", nil); err != nil {
		return "", err
	}
	if !maps.Equal(s.known, s.seen) {
		err = s.seen.save(dir.state("hashes"))
	}
	return hex.EncodeToString(s.sum.Sum(nil)), err
}

// readTracked returns the files of the base commits, sorted, as paths from the working root.
func readTracked(dir conversation, trees []Tree) (tracked []string, err error) {
	for _, tree := range trees {
		listing, err := os.ReadFile(dir.trackedPath(tree.RepoID))
		if err != nil {
			return nil, err
		}
		for name := range strings.FieldsFuncSeq(string(listing), isNUL) {
			tracked = append(tracked, tree.Name+"/"+name)
		}
	}
	slices.Sort(tracked)
	return tracked, nil
}

// scan is one pass over a working root, which an agent may be changing meanwhile.
type scan struct {
	top         *os.Root
	tracked     []string
	sum         hash.Hash
	buffer      []byte
	settled     time.Time
	known, seen hashes
	entries     int
}

func (s *scan) add(kind, name, value string) {
	fmt.Fprintf(s.sum, "%s\x00%s\x00%s\x00", kind, name, value)
}

func (s *scan) directory(ctx context.Context, dir *os.Root, at string, rules ignoreRules) error {
	names, err := listNames(dir)
	if err != nil {
		return err
	}
	if s.entries += len(names); s.entries > maxEntries || strings.Count(at, "/") >= maxDepth {
		return fault.New(fault.LimitExceeded, "more than %d files that are not ignored, or directories more than %d deep", maxEntries, maxDepth)
	}
	if slices.Contains(names, ".git") { // a repository: the patterns around it do not reach in
		repo := findGitDir(s.top, at)
		s.add("head", at, repo.head())
		rules = ignoreRules(nil).with(at, repo.shared("info/exclude"))
	}
	if slices.Contains(names, ".gitignore") {
		rules = rules.with(at, readSmall(dir, ".gitignore"))
	}
	for _, name := range names {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if name == ".git" {
			continue
		}
		switch err := s.entry(ctx, dir, name, path.Join(at, name), rules); {
		case errors.Is(err, fs.ErrPermission):
			s.add("unreadable", path.Join(at, name), "")
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return err
		}
	}
	return nil
}

func (s *scan) entry(ctx context.Context, dir *os.Root, name, at string, rules ignoreRules) error {
	info, err := dir.Lstat(name)
	if err != nil {
		return err
	}
	if rules.ignores(at, info.IsDir()) {
		if !s.holdsTracked(at) {
			return nil
		}
		rules = ignoreEverything
	}
	switch {
	case info.IsDir():
		sub, err := dir.OpenRoot(name + "/.") // the dot makes this fail, not block, if it has become a FIFO
		if err != nil {
			return err
		}
		defer sub.Close()
		return s.directory(ctx, sub, at, rules)
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := dir.Readlink(name)
		if err != nil {
			return err
		}
		s.add("symlink", at, target)
	case info.Mode().IsRegular():
		return s.file(dir, name, at, info)
	}
	return nil
}

// holdsTracked reports whether at is a file of a base commit, or a directory above one.
func (s *scan) holdsTracked(at string) bool {
	if _, found := slices.BinarySearch(s.tracked, at); found {
		return true
	}
	i, _ := slices.BinarySearch(s.tracked, at+"/")
	return i < len(s.tracked) && strings.HasPrefix(s.tracked[i], at+"/")
}

func (s *scan) file(dir *os.Root, name, at string, info fs.FileInfo) error {
	now := stamp{info.Size(), info.ModTime().UnixNano(), changeTime(info).UnixNano()}
	if now.Size > maxHashedBytes {
		s.add("huge", at, fmt.Sprint(now))
		return nil
	}
	entry, ok := s.known[at]
	if !ok || entry.Stamp != now {
		file, err := openRegular(dir, name)
		if err != nil {
			return err
		}
		defer file.Close()
		content := sha256.New()
		if _, err := io.CopyBuffer(content, io.LimitReader(file, maxHashedBytes), s.buffer); err != nil {
			return err
		}
		entry = hashed{now, string(content.Sum(nil))}
	}
	if changeTime(info).Before(s.settled) {
		s.seen[at] = entry
	}
	kind := "file"
	if info.Mode()&0o100 != 0 {
		kind = "executable"
	}
	s.add(kind, at, entry.Hash)
	return nil
}

// hashes remembers, by path, what files held when they had a given stamp.
type hashes map[string]hashed

type hashed struct {
	Stamp stamp
	Hash  string
}

type stamp struct{ Size, Modified, Changed int64 }

// loadHashes returns nothing for a missing or torn file, which costs only time.
func loadHashes(path string) (known hashes) {
	data, err := os.ReadFile(path)
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&known) != nil {
		return nil
	}
	return known
}

func (h hashes) save(path string) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(h); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o600)
}

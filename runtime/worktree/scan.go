package worktree

import (
	"bytes"
	"context"
	"crypto/sha1"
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
	"slices"
	"strings"
	"time"

	"rouse/fault"
)

const (
	maxEntries = 2_000_000
	maxDepth   = 256
	// maxFileBytes bounds the time and space that one file can cost. A larger one counts by size and change time.
	maxFileBytes = 100 << 20
	// settleTime covers the coarsest file clocks. A file that changed more recently could change again
	// without a new timestamp, so its hash is not remembered.
	settleTime = 2 * time.Second

	sha1HexLength = 40
)

// The first four modes are git's. The others say why a scan has no content for a path.
const (
	modeFile       = "100644"
	modeExecutable = "100755"
	modeSymlink    = "120000"
	modeRepository = "160000"
	modeHuge       = "it is larger than 100 MiB"
	modeUnreadable = "it cannot be read"
	modeReserved   = "git reserves its name"
)

// object is what a git tree holds for a path. The id of a repository is that of its HEAD, if it has one.
type object struct{ mode, id string }

func (o object) isBlob() bool {
	return o.mode == modeFile || o.mode == modeExecutable || o.mode == modeSymlink
}

// finding is a file or a repository that a scan came across.
type finding struct {
	path string
	object
	// ignored is set if it counts only because it is tracked.
	ignored bool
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
	top     *os.Root
	tracked []string
	// idLengths holds the length of each worktree's object ids, by its name.
	idLengths   map[string]int
	buffer      []byte
	settled     time.Time
	known, seen hashes
	entries     int
	found       []finding
}

// scanRoot lists what git would not ignore, and the tracked paths, which are sorted. It runs no program.
// It remembers the hashes of files that last changed before settled. The caller holds the conversation's lock.
func scanRoot(ctx context.Context, dir conversation, top *os.Root, trees []Tree, tracked []string, settled time.Time) ([]finding, error) {
	s := &scan{
		top: top, tracked: tracked, idLengths: map[string]int{}, buffer: make([]byte, 64<<10),
		settled: settled, known: hashes{}, seen: hashes{},
	}
	saved := loadHashes(dir.hashesPath())
	for _, tree := range trees {
		s.idLengths[tree.Name] = len(tree.BaseCommit)
		if path := dir.spareHashesPath(tree.RepoID); exists(path) {
			maps.Copy(s.known, loadHashes(path))
			_ = os.Remove(path) // If it stays, it costs only time.
		}
	}
	maps.Copy(s.known, saved)
	if err := s.directory(ctx, top, ".", nil); err != nil || maps.Equal(saved, s.seen) {
		return s.found, err
	}
	return s.found, saveCache(dir.hashesPath(), s.seen)
}

func (s *scan) add(at, mode, id string, rules ignoreRules) {
	s.found = append(s.found, finding{at, object{mode, id}, len(rules) > 0 && rules[0].final})
}

func (s *scan) idLength(at string) int {
	worktree, _, _ := strings.Cut(at, "/")
	return max(s.idLengths[worktree], sha1HexLength)
}

func (s *scan) directory(ctx context.Context, dir *os.Root, at string, rules ignoreRules) error {
	names, err := listNames(dir)
	if err != nil {
		return err
	}
	if s.entries += len(names); s.entries > maxEntries || strings.Count(at, "/") >= maxDepth {
		return fault.New(fault.LimitExceeded, "more than %d files that are not ignored, or directories more than %d deep", maxEntries, maxDepth)
	}
	if slices.Contains(names, ".git") || s.idLengths[at] > 0 { // a repository: the patterns around it do not reach in
		repo := findGitDir(s.top, at)
		s.add(at, modeRepository, repo.head(), nil)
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
			s.add(path.Join(at, name), modeUnreadable, "", nil)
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
		if !s.holdsTracked(at) && s.idLengths[at] == 0 {
			return nil
		}
		rules = ignoreEverything
	}
	switch {
	case strings.EqualFold(name, ".git"):
		s.add(at, modeReserved, "", rules)
	case info.IsDir():
		sub, err := openDir(dir, name)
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
		s.add(at, modeSymlink, blobID(s.idLength(at), []byte(target)), rules)
	case info.Mode().IsRegular():
		return s.file(dir, name, at, info, rules)
	}
	return nil
}

// holdsTracked reports whether at is a tracked file, or a directory above one.
func (s *scan) holdsTracked(at string) bool {
	if _, found := slices.BinarySearch(s.tracked, at); found {
		return true
	}
	i, _ := slices.BinarySearch(s.tracked, at+"/")
	return i < len(s.tracked) && strings.HasPrefix(s.tracked[i], at+"/")
}

func (s *scan) file(dir *os.Root, name, at string, info fs.FileInfo, rules ignoreRules) error {
	now := stamp{info.Size(), info.ModTime().UnixNano(), changeTime(info).UnixNano()}
	if now.Size > maxFileBytes {
		s.add(at, modeHuge, fmt.Sprint(now), rules)
		return nil
	}
	entry, idLength := s.known[at], s.idLength(at)
	if entry.Stamp != now || len(entry.Blob) != idLength {
		file, err := openRegular(dir, name)
		if err != nil {
			return err
		}
		defer file.Close()
		sum := blobHash(idLength, now.Size)
		if _, err := io.CopyBuffer(sum, io.LimitReader(file, now.Size), s.buffer); err != nil {
			return err
		}
		entry = hashed{now, hex.EncodeToString(sum.Sum(nil))}
	}
	if changeTime(info).Before(s.settled) {
		s.seen[at] = entry
	}
	mode := modeFile
	if info.Mode()&0o100 != 0 {
		mode = modeExecutable
	}
	s.add(at, mode, entry.Blob, rules)
	return nil
}

// blobHash turns the content that is written to it into the id that git would give it.
func blobHash(idLength int, size int64) hash.Hash {
	sum := sha1.New()
	if idLength == sha256HexLength {
		sum = sha256.New()
	}
	fmt.Fprintf(sum, "blob %d\x00", size)
	return sum
}

func blobID(idLength int, content []byte) string {
	sum := blobHash(idLength, int64(len(content)))
	sum.Write(content)
	return hex.EncodeToString(sum.Sum(nil))
}

// hashes remembers, by path, what files held when they had a given stamp.
type hashes map[string]hashed

type hashed struct {
	Stamp stamp
	Blob  string
}

type stamp struct{ Size, Modified, Changed int64 }

func loadHashes(path string) hashes { return loadCache[hashes](path) }

// loadCache returns nothing for a missing or torn file, which costs only time.
func loadCache[T any](path string) (nothing T) {
	var value T
	data, err := os.ReadFile(path)
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&value) != nil {
		return nothing
	}
	return value
}

func saveCache(path string, value any) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(value); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o600)
}

package worktree

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// template is the directory of a repo's clean checkout. Whoever uses it holds the repo's lock.
type template string

func (t template) files() string { return filepath.Join(string(t), "files") }

func (t template) index() string { return filepath.Join(string(t), "index") }

// marker names the commit that is checked out. It is absent while the files are changing.
func (t template) marker() string { return filepath.Join(string(t), "commit") }

func (t template) moveTo(ctx context.Context, store mirror, commit string) error {
	current, _ := os.ReadFile(t.marker()) // without one, start afresh
	if string(current) == commit {
		return nil
	}
	if err := os.RemoveAll(t.marker()); err != nil {
		return err
	}
	if len(current) == 0 || !sameAttributes(ctx, store, string(current), commit) {
		if err := removeAll(string(t)); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(t.files(), 0o755); err != nil {
		return err
	}
	repo := store.git().withEnv("GIT_WORK_TREE="+t.files(), "GIT_INDEX_FILE="+t.index())
	repo.dir = t.files()
	if err := checkOut(ctx, repo, commit); err != nil {
		return err
	}
	return os.WriteFile(t.marker(), []byte(commit), 0o644)
}

// sameAttributes matters because git leaves unchanged files alone when the rules for their line endings change.
func sameAttributes(ctx context.Context, store mirror, from, to string) bool {
	_, err := store.git().run(ctx, "diff-tree", "-r", "--quiet", from, to, "--", ":(glob)**/.gitattributes")
	return err == nil
}

// reflinkInto fills a new repository with the template's files and index.
func (t template) reflinkInto(ctx context.Context, dir string) error {
	group, walking := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	walkErr := filepath.WalkDir(t.files(), func(from string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		to := dir + strings.TrimPrefix(from, t.files())
		if entry.IsDir() {
			return os.MkdirAll(to, 0o777)
		}
		group.Go(func() error { return reflinkEntry(from, to, entry) })
		return walking.Err()
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if walkErr != nil {
		return walkErr
	}
	if err := reflink(t.index(), filepath.Join(dir, ".git", "index"), 0o644); err != nil {
		return err
	}
	return backdateIndex(dir)
}

// backdateIndex keeps an edit within the second of the checkout from going unseen. Under checkStat=minimal
// git compares whole seconds, and rereads only the files that are no older than the index.
func backdateIndex(dir string) error {
	return os.Chtimes(filepath.Join(dir, ".git", "index"), time.Time{}, time.Now().Truncate(time.Second))
}

// reflinkEntry keeps a file's modification time, by which the index knows that it is unchanged.
func reflinkEntry(from, to string, entry fs.DirEntry) error {
	if entry.Type()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	info, err := entry.Info()
	if err != nil {
		return err
	}
	if err := reflink(from, to, info.Mode().Perm()); err != nil {
		return err
	}
	return os.Chtimes(to, time.Time{}, info.ModTime())
}

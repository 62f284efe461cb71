package worktree

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"rouse/domain"
)

// Restore takes the working root from the snapshots current, which must be what Capture has just returned,
// to those of target. It destroys only what current holds: anything else that is in the way gets a new name.
// A worktree that target lacks is left alone. Nothing else may be writing to the working root.
func (h History) Restore(ctx context.Context, trees []Tree, current, target []domain.Snapshot) error {
	return h.restore(ctx, trees, current, target, false)
}

// Tidy undoes what has been written since the snapshots. Unlike Restore it leaves a git directory
// alone whose HEAD has not moved, with its index and any merge in progress.
func (h History) Tidy(ctx context.Context, trees []Tree, since []domain.Snapshot) error {
	current, _, err := h.Capture(ctx, trees, since, since)
	if err != nil || slices.Equal(current, since) {
		return err
	}
	return h.restore(ctx, trees, current, since, true)
}

func (h History) restore(ctx context.Context, trees []Tree, current, target []domain.Snapshot, keepIndex bool) error {
	return coded(h.within(ctx, trees, func(w *workingRoot) error {
		var restores []*restore
		var committed []string
		// The loose files come first, since one of them can have taken a worktree's place.
		for _, p := range slices.Backward(w.parts) {
			to := SnapshotOf(target, p.RepoID)
			if to.Commit == "" && !p.isLoose() {
				continue
			}
			r := &restore{part: p, dir: w.dir, worktrees: w.owners}
			if err := r.load(ctx, SnapshotOf(current, p.RepoID).Commit, to.Commit); err != nil {
				return err
			}
			if err := r.writeFiles(ctx); err != nil {
				return err
			}
			if err := r.writeRepositories(ctx, keepIndex); err != nil {
				return err
			}
			restores, committed = append(restores, r), append(committed, w.untracked(p, r.wanted)...)
		}
		// With the target's patterns back in force, a file that they ignore is no longer found, and stays.
		if err := w.scan(ctx, committed); err != nil {
			return err
		}
		for _, r := range restores {
			for _, f := range r.found {
				if r.isExtra(f.path) && f.object == r.present[f.path] {
					if err := r.remove(f.path); err != nil {
						return err
					}
				}
			}
		}
		return nil
	}), "restore checkpoint")
}

// restore is one part on its way back.
type restore struct {
	*part
	dir             conversation
	worktrees       map[string]*part
	from, to        manifest
	present, wanted listing
	leftOut         pathSet
}

func (r *restore) load(ctx context.Context, from, to string) error {
	var errs [4]error
	r.from, errs[0] = r.archive.manifest(ctx, from)
	r.to, errs[1] = r.archive.manifest(ctx, to)
	r.present, errs[2] = r.archive.list(ctx, from)
	r.wanted, errs[3] = r.archive.list(ctx, to)
	r.leftOut = r.from.leftOut()
	maps.Copy(r.leftOut, r.to.leftOut())
	return errors.Join(errs[:]...)
}

func (r *restore) isExtra(name string) bool {
	return r.present[name].isBlob() && !r.wanted[name].isBlob() && !r.leftOut.covers(name)
}

func (r *restore) writeFiles(ctx context.Context) error {
	var names []string
	var ids strings.Builder
	written, parents := pathSet{}, pathSet{}
	for _, name := range slices.Sorted(maps.Keys(r.wanted)) {
		if r.wanted[name] == r.present[name] || r.leftOut.covers(name) {
			continue
		}
		names, written[name] = append(names, name), true
		ids.WriteString(r.wanted[name].id + "\n")
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			parents[dir] = true
		}
	}
	for name := range r.present {
		inTheWay := parents[name] || written.covers(name) || r.isLoose() && r.worktrees[name] != nil
		if r.isExtra(name) && (inTheWay || path.Base(name) == ".gitignore") {
			if err := r.remove(name); err != nil {
				return err
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	return connect(func(blobs io.Writer) error {
		_, err := r.archive.git().pipe(ctx, strings.NewReader(ids.String()), blobs, "cat-file", "--batch=%(objectsize)")
		return err
	}, func(blobs io.Reader) error {
		in := bufio.NewReader(blobs)
		for _, name := range names {
			var size int64
			if _, err := fmt.Fscanln(in, &size); err != nil {
				return fmt.Errorf("read %q from the checkpoint: %w", name, err)
			}
			if err := r.writeFile(name, io.LimitReader(in, size)); err != nil {
				return err
			}
			if _, err := in.Discard(1); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *restore) writeFile(name string, content io.Reader) error {
	at := r.at(name)
	if err := makeDirs(r.top, path.Dir(at)); err != nil {
		return err
	}
	perm := fs.FileMode(0o644)
	if info, err := r.top.Lstat(at); err == nil && info.Mode().IsRegular() {
		perm = info.Mode().Perm()&0o666 | 0o400
	}
	if !r.present[name].isBlob() {
		if err := setAside(r.top, at); err != nil {
			return err
		}
	}
	switch r.wanted[name].mode {
	case modeSymlink:
		target, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		return replace(r.top, at, func(aside string) error { return r.top.Symlink(string(target), aside) })
	case modeExecutable:
		perm |= perm & 0o444 >> 2
	}
	return replaceFile(r.top, at, perm, content)
}

// remove also takes away the directories that it leaves empty.
func (r *restore) remove(name string) error {
	if err := makeDirs(r.top, path.Dir(r.at(name))); err != nil {
		return err
	}
	if err := r.top.Remove(r.at(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	r.prune(path.Dir(name))
	return nil
}

func (r *restore) prune(dir string) {
	for dir != "." && r.top.Remove(r.at(dir)) == nil {
		dir = path.Dir(dir)
	}
}

func isDir(top *os.Root, name string) bool {
	info, err := top.Lstat(name)
	return err == nil && info.IsDir()
}

// makeDirs sees to it that dir and all above it are writable directories, and no links.
func makeDirs(top *os.Root, dir string) error {
	if dir == "." {
		return nil
	}
	if err := makeDirs(top, path.Dir(dir)); err != nil {
		return err
	}
	if info, err := top.Lstat(dir); err == nil && info.IsDir() {
		if info.Mode()&0o700 == 0o700 {
			return nil
		}
		return top.Chmod(dir, info.Mode().Perm()|0o700)
	}
	if err := setAside(top, dir); err != nil {
		return err
	}
	return top.Mkdir(dir, 0o755)
}

// setAside frees a name, and loses nothing but an empty directory.
func setAside(top *os.Root, name string) error {
	if isDir(top, name) && top.Remove(name) == nil {
		return nil
	}
	if err := top.Rename(name, name+".kept-"+rand.Text()[:6]); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// replace never opens what is at name, which may be a link or a FIFO.
func replace(top *os.Root, name string, create func(aside string) error) error {
	aside := path.Join(path.Dir(name), ".rouse-"+rand.Text())
	err := create(aside)
	if err == nil {
		err = top.Rename(aside, name)
	}
	if err != nil {
		_ = top.Remove(aside)
	}
	return err
}

func replaceFile(top *os.Root, name string, perm fs.FileMode, content io.Reader) error {
	return replace(top, name, func(aside string) error {
		file, err := top.OpenFile(aside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Close())
	})
}

package worktree

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
)

// looseName names the snapshot of the files that lie in no worktree.
const looseName = "."

// workingRoot is a conversation's files, open for one capture or restore.
type workingRoot struct {
	History
	top   *os.Root
	trees []Tree
	// parts has one for each of trees, and then the loose files.
	parts []*part
	// owners maps the name of each worktree to its part, or to nil if its repo has been deleted.
	owners  map[string]*part
	tracked []string
}

// part is what one snapshot covers.
type part struct {
	Tree
	archive  archive
	top      *os.Root
	borrowed []string
	// found has paths from the part's own directory.
	found []finding
}

func (p *part) isLoose() bool { return p.RepoID == uuid.Nil }

func (p *part) idLength() int { return max(len(p.BaseCommit), sha1HexLength) }

// at turns a path from the part's directory into one from the working root.
func (p *part) at(name string) string { return path.Join(p.Name, name) }

// within locks the working root for work. Of each of trees it reads only RepoID and Branch.
func (h History) within(ctx context.Context, trees []Tree, work func(*workingRoot) error) error {
	unlock, err := h.manager.locks.acquire(ctx, string(h.dir))
	if err != nil {
		return err
	}
	defer unlock()
	w := &workingRoot{History: h, owners: map[string]*part{}}
	if w.top, err = os.OpenRoot(h.dir.work()); err != nil {
		return err
	}
	defer w.top.Close()
	records, err := fs.Glob(os.DirFS(h.dir.state("")), "*.json")
	if err != nil {
		return err
	}
	for _, name := range records {
		var made record
		if err := readJSON(h.dir.state(name), &made); err != nil {
			return err
		}
		i := slices.IndexFunc(trees, func(t Tree) bool { return h.dir.recordPath(t.RepoID) == h.dir.state(name) })
		if i >= 0 {
			tree := Tree{RepoID: trees[i].RepoID, Name: made.Name, Branch: trees[i].Branch, BaseCommit: made.BaseCommit}
			w.owners[made.Name] = &part{Tree: tree, archive: h.archive(tree.RepoID), top: w.top, borrowed: made.Borrowed}
			w.trees = append(w.trees, tree)
		} else if w.owners[made.Name] == nil {
			w.owners[made.Name] = nil
		}
	}
	slices.SortFunc(w.trees, func(a, b Tree) int { return strings.Compare(a.Name, b.Name) })
	for _, tree := range w.trees {
		w.parts = append(w.parts, w.owners[tree.Name])
	}
	w.parts = append(w.parts, &part{Tree: Tree{Name: looseName}, archive: h.archive(uuid.Nil), top: w.top})
	if w.tracked, err = readTracked(h.dir, w.trees); err != nil {
		return err
	}
	return work(w)
}

// scan fills each part's findings. The paths in also count even if a pattern matches them.
func (w *workingRoot) scan(ctx context.Context, also []string) error {
	tracked := w.tracked
	if len(also) > 0 {
		tracked = slices.Concat(tracked, also)
		slices.Sort(tracked)
	}
	found, err := scanRoot(ctx, w.dir, w.top, w.trees, tracked, time.Now().Add(-settleTime))
	for _, p := range w.parts {
		p.found = nil
	}
	for _, f := range found {
		name, rest, below := strings.Cut(f.path, "/")
		owner, owned := w.owners[name]
		switch {
		case !owned || !below && f.isBlob():
			owner = w.parts[len(w.parts)-1]
		case owner == nil || !below && f.mode == modeRepository:
			continue
		default:
			f.path = path.Clean(rest)
		}
		owner.found = append(owner.found, f)
	}
	return err
}

// untracked returns the paths of files that no base commit has, from the working root.
func (w *workingRoot) untracked(p *part, files listing) (paths []string) {
	for name := range files {
		if _, found := slices.BinarySearch(w.tracked, p.at(name)); !found {
			paths = append(paths, p.at(name))
		}
	}
	return paths
}

// Capture returns the working root's snapshots, and notes on what it newly left out. A worktree that has not
// changed since previous keeps its snapshot, and costs no process. Ignored files that restoring
// the snapshots in overwriting would replace are captured too.
func (h History) Capture(ctx context.Context, trees []Tree, previous, overwriting []domain.Snapshot) (snapshots []domain.Snapshot, notes []string, err error) {
	err = h.within(ctx, trees, func(w *workingRoot) error {
		var also []string
		captures := make([]*capture, len(w.parts))
		for i, p := range w.parts {
			captures[i] = &capture{part: p, previous: SnapshotOf(previous, p.RepoID)}
			if err := captures[i].begin(ctx, w); err != nil {
				return err
			}
			replaced, err := p.archive.list(ctx, SnapshotOf(overwriting, p.RepoID).Commit)
			if err != nil {
				return err
			}
			also = slices.Concat(also, captures[i].memo.Committed, w.untracked(p, replaced))
		}
		if err := w.scan(ctx, also); err != nil {
			return err
		}
		for _, c := range captures {
			if c.isLoose() && len(c.found) == 0 && c.previous.Commit == "" {
				continue
			}
			snapshot, err := c.finish(ctx, w)
			if err != nil {
				return err
			}
			snapshots, notes = append(snapshots, snapshot), append(notes, c.notes...)
		}
		return nil
	})
	return snapshots, notes, coded(err, "take checkpoint")
}

// capture is one snapshot in the making.
type capture struct {
	*part
	previous domain.Snapshot
	memo     memo
	// seen is the worktree's word, and now.position what could be kept of it.
	seen        position
	before, now manifest
	// committed lists HEAD. It is nil until prepare has run.
	committed listing
	notes     []string
}

// memo spares the next capture from asking git about the latest snapshot.
type memo struct {
	Commit, Digest string
	Seen           position
	// Committed lists HEAD's files beyond those of the base commit, from the working root.
	Committed []string
}

func (c *capture) memoPath() string { return filepath.Join(c.archive.dir, "memo") }

func (c *capture) begin(ctx context.Context, w *workingRoot) error {
	if !c.isLoose() {
		repo := findGitDir(c.top, c.Name)
		c.seen = position{Head: repo.head(), BranchTip: repo.resolve("ref: refs/heads/" + c.Branch)}
		c.seen.HeadRef, _ = strings.CutPrefix(repo.rawHead(), "ref: ")
	}
	if c.memo = loadCache[memo](c.memoPath()); c.memo.Commit == c.previous.Commit && c.memo.Seen == c.seen {
		return nil
	}
	return c.prepare(ctx, w)
}

func (c *capture) prepare(ctx context.Context, w *workingRoot) (err error) {
	if err := c.archive.create(ctx, c.BaseCommit); err != nil {
		return err
	}
	if c.before, err = c.archive.manifest(ctx, c.previous.Commit); err != nil {
		return err
	}
	if c.now.Base = c.BaseCommit; !c.isLoose() {
		if err := c.adoptPosition(ctx); err != nil {
			return err
		}
	}
	c.committed, err = c.archive.list(ctx, c.now.Head)
	c.memo = memo{Commit: c.previous.Commit, Digest: c.before.Digest, Seen: c.seen, Committed: w.untracked(c.part, c.committed)}
	return err
}

func (c *capture) finish(ctx context.Context, w *workingRoot) (snapshot domain.Snapshot, err error) {
	c.now.Digest, c.now.Gone = c.digest(), !isDir(c.top, c.Name)
	unchanged := c.now.Digest == c.memo.Digest
	if c.committed == nil {
		if unchanged {
			return c.previous, nil
		}
		if err := c.prepare(ctx, w); err != nil {
			return snapshot, err
		}
	}
	if unchanged {
		c.notes = nil
	} else {
		if c.memo.Commit, err = c.store(ctx); err != nil {
			return snapshot, err
		}
		c.memo.Digest = c.now.Digest
		c.previous = domain.Snapshot{RepoID: c.RepoID, Name: c.Name, Commit: c.memo.Commit, Head: c.now.Head}
	}
	return c.previous, saveCache(c.memoPath(), c.memo)
}

func (c *capture) digest() string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q\x00", c.seen, c.BaseCommit)
	for _, f := range c.found {
		if f.mode == modeHuge {
			f.id = ""
		}
		fmt.Fprintf(sum, "%s\x00%s\x00%s\x00%t\x00", f.mode, f.path, f.id, f.ignored)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func (c *capture) note(format string, args ...any) {
	const maxNotes = 20
	switch {
	case len(c.notes) < maxNotes:
		c.notes = append(c.notes, fmt.Sprintf(format, args...))
	case len(c.notes) == maxNotes:
		c.notes = append(c.notes, fmt.Sprintf("the checkpoint leaves out more of %q than is listed here", c.Name))
	}
}

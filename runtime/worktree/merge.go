package worktree

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
)

// Incoming is another conversation's work. This node must have its snapshots.
type Incoming struct {
	ConversationID uuid.UUID
	Title          string
	Snapshots      []domain.Snapshot
}

// Unmerged is incoming work that one worktree still lacks.
type Unmerged struct {
	ConversationID, RepoID uuid.UUID
	Title, Worktree        string
	// Ref names Commit in the worktree.
	Ref, Commit string
	// Files are those in conflict. There may be none if git is in the middle of something else there.
	Files []string
	// Begun is true if the worktree holds this merge in progress.
	Begun bool
}

// Merge adds incoming work to the worktrees, from the snapshots current, which must be what Capture has just
// returned. Uncommitted work on both sides is committed first. With handOver, what conflicts is left as refs,
// and the first of them as a merge in progress. Without it, what conflicts leaves no trace.
// A worktree in which git is in the middle of an operation only ever gets refs. Merging twice changes nothing.
func (h History) Merge(ctx context.Context, trees []Tree, current []domain.Snapshot, incoming []Incoming, handOver bool) (left []Unmerged, err error) {
	err = h.within(ctx, trees, func(w *workingRoot) error {
		for _, p := range w.parts[:len(w.trees)] {
			m := &merge{restore: &restore{part: p, dir: w.dir, worktrees: w.owners}, manager: h.manager}
			if err := m.run(ctx, SnapshotOf(current, p.RepoID).Commit, incoming, handOver); err != nil {
				return fmt.Errorf("%s: %w", p.Name, err)
			}
			left = append(left, m.left...)
		}
		return nil
	})
	return left, coded(err, "merge")
}

// Contains reports whether a commit is in the history of a snapshot's HEAD.
func (h History) Contains(ctx context.Context, snapshot domain.Snapshot, commit string) bool {
	return h.archive(snapshot.RepoID).isAncestor(ctx, commit, snapshot.Head)
}

// Untouched reports whether a snapshot has nothing beyond its worktree's base commit.
func (h History) Untouched(ctx context.Context, snapshot domain.Snapshot) (bool, error) {
	m, err := h.archive(snapshot.RepoID).manifest(ctx, snapshot.Commit)
	return m.view == m.Base, coded(err, "read checkpoint")
}

// Merging reports whether a worktree holds a merge in progress.
func (r Root) Merging(tree Tree) bool {
	top, err := os.OpenRoot(r.Dir)
	if err != nil {
		return false
	}
	defer top.Close()
	return findGitDir(top, tree.Name).mergeHead() != ""
}

func (g gitDir) mergeHead() string {
	return strings.TrimSpace(readSmall(g.root, filepath.Join(g.own, "MERGE_HEAD")))
}

func (g gitDir) isBusy() bool {
	return slices.ContainsFunc([]string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "BISECT_START", "rebase-merge", "rebase-apply", "sequencer"},
		func(name string) bool {
			_, err := g.root.Lstat(filepath.Join(g.own, name))
			return err == nil
		})
}

func (a archive) isAncestor(ctx context.Context, commit, of string) bool {
	_, err := a.git().run(ctx, "merge-base", "--is-ancestor", commit, of)
	return err == nil
}

// merge is the work on one worktree. Git runs in the archive, and the result is copied in as plain files.
type merge struct {
	*restore
	manager *Manager
	// bench has refs of its own, for the labels of conflicts, and writes its objects to the archive.
	bench archive
	head  string
	left  []Unmerged
}

// trial is the result of merging two commits.
type trial struct {
	// tree has markers in the files that conflict.
	tree      string
	conflicts bool
	// stages has the index's entries for those files, each as "MODE ID STAGE\tPATH".
	stages []string
}

func (m *merge) git() git {
	return m.bench.git().withEnv("GIT_OBJECT_DIRECTORY="+m.archive.objects(),
		"GIT_AUTHOR_NAME=Rouse", "GIT_AUTHOR_EMAIL=rouse@localhost", "GIT_COMMITTER_NAME=Rouse", "GIT_COMMITTER_EMAIL=rouse@localhost")
}

func (m *merge) run(ctx context.Context, current string, incoming []Incoming, handOver bool) (err error) {
	if err := m.load(ctx, current, current); err != nil {
		return err
	}
	if err := m.gather(ctx, incoming); err != nil || len(m.left) == 0 {
		return err
	}
	if m.bench, err = m.archive.scratch(); err != nil {
		return err
	}
	defer m.bench.remove()
	if own := findGitDir(m.top, m.Name); own.isBusy() {
		m.head = m.from.Head
		if _, err := m.tryLeft(ctx); err != nil {
			return err
		}
		for i := range m.left {
			m.left[i].Begun = m.left[i].Commit == own.mergeHead()
		}
		if !handOver {
			return nil
		}
		return m.handOver(ctx, nil)
	}
	m.head = m.from.view
	if err := m.takeClean(ctx); err != nil {
		return err
	}
	if len(m.left) == 0 || !handOver {
		if m.head == m.from.view {
			return nil
		}
		return m.checkOut(ctx, m.head)
	}
	first, err := m.tryLeft(ctx)
	if err != nil {
		return err
	}
	if err := m.checkOut(ctx, first.tree); err != nil {
		return err
	}
	m.left[0].Begun = true
	return m.handOver(ctx, &first)
}

// gather lists the work that HEAD lacks, and copies its objects into the archive.
func (m *merge) gather(ctx context.Context, incoming []Incoming) error {
	for _, in := range incoming {
		source := m.manager.History(in.ConversationID).archive(m.RepoID)
		theirs, err := source.manifest(ctx, SnapshotOf(in.Snapshots, m.RepoID).Commit)
		if err != nil {
			return err
		}
		if theirs.view == theirs.Base || m.archive.isAncestor(ctx, theirs.view, m.from.Head) {
			continue
		}
		err = connect(func(pack io.Writer) error {
			revisions := strings.NewReader(theirs.view + "\n^" + theirs.Base + "\n")
			_, err := source.git().pipe(ctx, revisions, pack, "pack-objects", "--quiet", "--revs", "--local", "--stdout")
			return err
		}, func(pack io.Reader) error {
			_, err := m.archive.git().pipe(ctx, pack, nil, "index-pack", "--stdin")
			return err
		})
		if err != nil {
			return err
		}
		m.left = append(m.left, Unmerged{
			ConversationID: in.ConversationID, RepoID: m.RepoID, Title: in.Title, Worktree: m.Name,
			Ref: fmt.Sprintf("refs/rouse/merge/%x", in.ConversationID[10:]), Commit: theirs.view,
		})
	}
	return nil
}

// takeClean moves head over all that merges without a conflict. One source can hold the resolution of
// another's conflict, so it goes round until nothing more fits.
func (m *merge) takeClean(ctx context.Context) error {
	for i := 0; i < len(m.left); i++ {
		switch theirs := m.left[i]; {
		case m.archive.isAncestor(ctx, m.head, theirs.Commit):
			m.head = theirs.Commit
		case !m.archive.isAncestor(ctx, theirs.Commit, m.head):
			tried, err := m.try(ctx, &m.left[i])
			if err != nil {
				return err
			}
			if tried.conflicts {
				continue
			}
			if m.head, err = m.git().run(ctx, "commit-tree", "-p", m.head, "-p", theirs.Commit, "-m", theirs.subject(), tried.tree); err != nil {
				return err
			}
		}
		m.left, i = slices.Delete(m.left, i, i+1), -1
	}
	return nil
}

func (u Unmerged) subject() string { return fmt.Sprintf("Merge the work of %.200q", u.Title) }

// tryLeft finds the files in conflict of all that is left, and returns the trial of the first.
func (m *merge) tryLeft(ctx context.Context) (first trial, err error) {
	for i := range slices.Backward(m.left) {
		if first, err = m.try(ctx, &m.left[i]); err != nil {
			return first, err
		}
	}
	return first, nil
}

// try merges head with theirs in memory, and sets its Files.
func (m *merge) try(ctx context.Context, theirs *Unmerged) (trial, error) {
	if err := writeFiles(m.bench.dir, map[string]string{"HEAD": m.head + "\n", theirs.Ref: theirs.Commit + "\n"}); err != nil {
		return trial{}, err
	}
	out := &limitedText{limit: maxListBytes}
	_, err := m.git().pipe(ctx, nil, out, "merge-tree", "--write-tree", "-z", "--no-messages", "--allow-unrelated-histories", "HEAD", theirs.Ref)
	fields := strings.FieldsFunc(out.text.String(), isNUL)
	exit, exited := errors.AsType[*exec.ExitError](err)
	// Git also exits with 1 when it cannot begin, but then prints no tree.
	conflicts := exited && exit.ExitCode() == 1 && len(fields) > 0
	if err != nil && !conflicts {
		return trial{}, err
	}
	if len(fields) == 0 || out.cut {
		return trial{}, errors.New("git cannot list the conflicts")
	}
	theirs.Files = nil
	for _, stage := range fields[1:] {
		_, name, _ := strings.Cut(stage, "\t")
		theirs.Files = append(theirs.Files, name)
	}
	theirs.Files = slices.Compact(theirs.Files)
	return trial{tree: fields[0], conflicts: conflicts, stages: fields[1:]}, nil
}

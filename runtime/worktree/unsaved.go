package worktree

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rouse/domain"
)

// Holds reports whether snapshots, which Capture has just returned, can bring back all of the working root but ignored files.
func (h History) Holds(ctx context.Context, trees []Tree, snapshots []domain.Snapshot) (whole bool, err error) {
	err = h.within(ctx, trees, func(w *workingRoot) error {
		for name, owner := range w.owners {
			if owner == nil && isDir(w.top, name) {
				return nil
			}
		}
		for _, p := range w.parts {
			m, err := p.archive.manifest(ctx, SnapshotOf(snapshots, p.RepoID).Commit)
			if err != nil || !p.isHeldBy(ctx, m) {
				return err
			}
		}
		whole = true
		return nil
	})
	return whole, coded(err, "compare worktrees with their checkpoint")
}

func (p *part) isHeldBy(ctx context.Context, m manifest) bool {
	// One listing spares a process for each of the thousands of tags that a worktree can start with.
	tagged := map[string]bool{}
	for _, objects := range p.borrowed {
		// If it fails, each tag is asked for by itself.
		ids, _ := mirror(filepath.Dir(objects)).git().run(ctx, "for-each-ref", "--format=%(objectname)", "refs/tags/")
		for id := range strings.FieldsSeq(ids) {
			tagged[id] = true
		}
	}
	inMirror := func(commit string) bool {
		return tagged[commit] ||
			slices.ContainsFunc(p.borrowed, func(objects string) bool { return mirror(filepath.Dir(objects)).git().commit(ctx, commit) != "" })
	}
	for name := range m.nestedHeads() {
		if !findGitDir(p.top, p.at(name)).hasOnly(inMirror) {
			return false
		}
	}
	return len(m.LeftOut) == 0 && (p.isLoose() || findGitDir(p.top, p.Name).hasOnly(func(commit string) bool {
		return inMirror(commit) || p.archive.isAncestor(ctx, commit, m.Head) || p.archive.isAncestor(ctx, commit, m.BranchTip)
	}))
}

// hasOnly reports whether HEAD, every branch and every tag is at a commit that is kept, with no
// stash, no second checkout and no operation half done. What cannot be read counts as not kept.
func (g gitDir) hasOnly(kept func(commit string) bool) bool {
	for _, name := range []string{"worktrees", "refs/stash", "MERGE_HEAD", "rebase-merge", "rebase-apply", "sequencer"} {
		if _, err := g.root.Lstat(filepath.Join(g.common, name)); err == nil {
			return false
		}
	}
	commits := []string{g.head()}
	for line := range strings.Lines(readUpTo(g.root, filepath.Join(g.common, "packed-refs"), maxPackedRefsBytes)) {
		if id, ref, _ := strings.Cut(strings.TrimSpace(line), " "); ref == "refs/stash" {
			return false
		} else if strings.HasPrefix(ref, "refs/heads/") {
			commits = append(commits, g.resolve("ref: "+ref))
		} else if strings.HasPrefix(ref, "refs/tags/") {
			commits = append(commits, id)
		}
	}
	for _, dir := range []string{"refs/heads", "refs/tags"} {
		if top := path.Join(g.common, dir); isDir(g.root, top) {
			err := fs.WalkDir(g.root.FS(), top, func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					commits = append(commits, g.resolve(readSmall(g.root, name)))
				}
				return err
			})
			if err != nil {
				return false
			}
		}
	}
	slices.Sort(commits)
	return !slices.ContainsFunc(slices.Compact(commits), func(commit string) bool { return !fullObjectID.MatchString(commit) || !kept(commit) })
}

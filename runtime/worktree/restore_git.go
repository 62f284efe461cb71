package worktree

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// unfinishedWork is what a git directory holds in the middle of an operation, or if it belongs to another.
var unfinishedWork = []string{
	"MERGE_HEAD", "MERGE_MSG", "MERGE_MODE", "AUTO_MERGE", "CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD", "SQUASH_MSG",
	"BISECT_LOG", "BISECT_START", "rebase-merge", "rebase-apply", "sequencer", "index.lock", "HEAD.lock", "commondir",
}

func (r *restore) writeRepositories(ctx context.Context, keepIndex bool) error {
	if !r.isLoose() && (!keepIndex || r.from.position != r.to.position) {
		if err := r.writeGitDir(ctx); err != nil {
			return err
		}
	}
	present, wanted := r.from.nestedHeads(), r.to.nestedHeads()
	for name, head := range present {
		if _, kept := wanted[name]; !kept && !r.leftOut.covers(name) {
			if err := r.shelve(name, head); err != nil {
				return err
			}
		}
	}
	for name, head := range wanted {
		var err error
		if now, found := present[name]; !found {
			err = r.unshelve(name, head)
		} else if now != head {
			err = r.rewindSubmodule(ctx, name, head)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeGitDir prepares everything in a repository of the server's own, and copies it in as plain files.
// It makes a whole git directory if the worktree has lost its own.
func (r *restore) writeGitDir(ctx context.Context) error {
	gitDir := r.at(".git")
	if info, err := r.top.Lstat(gitDir); err == nil && !info.IsDir() {
		if err := r.top.Remove(gitDir); err != nil {
			return err
		}
	}
	scratch, err := r.archive.scratch()
	if err != nil {
		return err
	}
	defer scratch.remove()
	if err := initRepo(ctx, filepath.Join(scratch.dir, "new"), r.to.Head); err != nil {
		return err
	}
	made := filepath.Join(scratch.dir, "new", ".git")
	if err := appendConfig(made, fmt.Sprintf(treeConfig, r.RepoID)); err != nil {
		return err
	}
	if readSmall(r.top, path.Join(gitDir, "config")) != "" {
		if err := os.Remove(filepath.Join(made, "config")); err != nil {
			return err
		}
	}
	files := map[string]string{
		"HEAD": r.to.Head + "\n", "refs/heads/" + r.Branch: r.to.BranchTip + "\n", "objects/info/alternates": r.archive.lender.objects() + "\n",
	}
	if r.to.HeadRef != "" {
		files["HEAD"], files[r.to.HeadRef] = "ref: "+r.to.HeadRef+"\n", r.to.Head+"\n"
	}
	if shallow, err := os.ReadFile(filepath.Join(r.archive.dir, "shallow")); err == nil {
		files["shallow"] = string(shallow)
	}
	if err := writeFiles(made, files); err != nil {
		return err
	}
	if _, err := r.archive.git().withEnv("GIT_INDEX_FILE="+filepath.Join(made, "index")).run(ctx, "read-tree", r.to.Head); err != nil {
		return err
	}
	revisions := strings.NewReader(r.to.Head + "\n" + r.to.BranchTip + "\n^" + r.to.Base + "\n")
	_, err = r.archive.git().pipe(ctx, revisions, nil, "pack-objects", "--quiet", "--revs", "--local", "--non-empty", filepath.Join(made, "objects", "pack", "pack"))
	if err != nil {
		return err
	}
	return r.install(made, gitDir)
}

// install is copyIn that also ends whatever git was in the middle of.
func (r *restore) install(made, gitDir string) error {
	if err := r.copyIn(made, gitDir); err != nil {
		return err
	}
	for _, name := range unfinishedWork {
		if err := r.top.RemoveAll(path.Join(gitDir, name)); err != nil {
			return err
		}
	}
	return nil
}

// copyIn copies the files of made into a git directory.
func (r *restore) copyIn(made, gitDir string) error {
	var names []string
	source := os.DirFS(made)
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, name := range names {
		at := path.Join(gitDir, name)
		if err := makeDirs(r.top, path.Dir(at)); err != nil {
			return err
		}
		if isDir(r.top, at) {
			if err := setAside(r.top, at); err != nil {
				return err
			}
		}
		file, err := source.Open(name)
		if err != nil {
			return err
		}
		if err := errors.Join(replaceFile(r.top, at, 0o644, file), file.Close(), r.top.RemoveAll(at+".lock")); err != nil {
			return err
		}
	}
	return nil
}

// rewindSubmodule detaches a submodule's HEAD at a commit of its mirror. No checkpoint has any other.
func (r *restore) rewindSubmodule(ctx context.Context, name, head string) error {
	gitDir := r.at(path.Join(name, ".git"))
	i := slices.IndexFunc(r.borrowed, func(objects string) bool {
		return head != "" && mirror(filepath.Dir(objects)).git().commit(ctx, head) == head
	})
	if i < 0 || !isDir(r.top, gitDir) {
		return nil
	}
	made, err := os.MkdirTemp(r.archive.dir, "scratch-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(made)
	lender := mirror(filepath.Dir(r.borrowed[i])).git()
	if _, err := lender.withEnv("GIT_INDEX_FILE="+filepath.Join(made, "index")).run(ctx, "read-tree", head); err != nil {
		return err
	}
	if err := writeFiles(made, map[string]string{"HEAD": head + "\n"}); err != nil {
		return err
	}
	return r.install(made, gitDir)
}

// shelfOf is where the git directory of a nested repository waits for a revert to be undone.
// Like inWork, it starts at the conversation's directory.
func (r *restore) shelfOf(name, head string) string {
	return path.Join(stateDirName, fmt.Sprintf("shelved-%x", sha256.Sum256([]byte(r.at(name)+"\x00"+head))))
}

func (r *restore) inWork(name string) string { return path.Join(workDirName, r.at(name), ".git") }

func (r *restore) shelve(name, head string) error {
	root, err := os.OpenRoot(string(r.dir))
	if err != nil {
		return err
	}
	defer root.Close()
	if err := setAside(root, r.shelfOf(name, head)); err != nil {
		return err
	}
	// The directory has another name by now if it was in the way of a file.
	if err := root.Rename(r.inWork(name), r.shelfOf(name, head)); err != nil && isDir(r.top, r.at(name)) {
		return err
	}
	r.prune(name)
	return nil
}

func (r *restore) unshelve(name, head string) error {
	root, err := os.OpenRoot(string(r.dir))
	if err != nil {
		return err
	}
	defer root.Close()
	if err := makeDirs(r.top, r.at(name)); err != nil {
		return err
	}
	if _, err := root.Lstat(r.inWork(name)); err == nil {
		return nil
	}
	if err := root.Rename(r.shelfOf(name, head), r.inWork(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

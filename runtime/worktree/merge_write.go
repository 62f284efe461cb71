package worktree

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// checkOut puts HEAD at head, and changes those files in which tree differs from what the worktree had.
func (m *merge) checkOut(ctx context.Context, tree string) error {
	before, err := m.archive.list(ctx, m.from.view)
	if err != nil {
		return err
	}
	after, err := m.archive.list(ctx, tree)
	if err != nil {
		return err
	}
	maps.DeleteFunc(m.wanted, func(name string, _ object) bool { return before[name].isBlob() && !after[name].isBlob() })
	changed, written := maps.Clone(after), pathSet{}
	maps.DeleteFunc(changed, func(name string, file object) bool { return !file.isBlob() || file == before[name] })
	for name := range changed {
		written[name] = true
		if !filepath.IsLocal(name) || slices.ContainsFunc(strings.Split(name, "/"), func(step string) bool { return strings.EqualFold(step, ".git") }) {
			return fmt.Errorf("%q cannot be checked out", name)
		}
	}
	if err := m.convertForCheckout(ctx, tree, after, changed); err != nil {
		return err
	}
	maps.Copy(m.wanted, changed)
	if err := m.writeFiles(ctx); err != nil {
		return err
	}
	for name := range m.present {
		// A file that was in the way is gone already.
		if m.isExtra(name) && !written.covers(name) && !isDir(m.top, m.at(name)) {
			if err := m.remove(name); err != nil {
				return err
			}
		}
	}
	if m.to.Head = m.head; m.to.HeadRef == "refs/heads/"+m.Branch {
		m.to.BranchTip = m.head
	}
	return m.writeGitDir(ctx)
}

// convertForCheckout gives changed files the bytes that .gitattributes asks for, such as other line endings.
func (m *merge) convertForCheckout(ctx context.Context, tree string, all, changed listing) error {
	if !slices.ContainsFunc(slices.Collect(maps.Keys(all)), func(name string) bool { return path.Base(name) == ".gitattributes" }) {
		return nil
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(changed)), func(name string) bool { return changed[name].mode == modeSymlink })
	stage := filepath.Join(m.bench.dir, "files")
	if err := os.Mkdir(stage, 0o700); err != nil {
		return err
	}
	repo := m.git().withEnv("GIT_WORK_TREE=" + stage)
	repo.dir = stage
	if _, err := repo.run(ctx, "read-tree", tree); err != nil {
		return err
	}
	if _, err := repo.pipe(ctx, strings.NewReader(strings.Join(names, "\x00")), nil, "checkout-index", "-z", "--stdin", "--force"); err != nil {
		return err
	}
	var paths, ids strings.Builder
	for _, name := range names {
		fmt.Fprintf(&paths, "\"%s\"\n", pathEscapes.Replace(name))
	}
	if _, err := repo.pipe(ctx, strings.NewReader(paths.String()), &ids, "hash-object", "-w", "--no-filters", "--stdin-paths"); err != nil {
		return err
	}
	for i, id := range strings.Fields(ids.String()) {
		changed[names[i]] = object{changed[names[i]].mode, id}
	}
	return nil
}

// handOver gives the worktree a ref to each source that is left, and what git keeps of the merge that is begun, if any.
func (m *merge) handOver(ctx context.Context, begun *trial) error {
	made := filepath.Join(m.bench.dir, "new")
	files, revisions := map[string]string{}, []string{"^" + m.BaseCommit}
	for _, theirs := range m.left {
		files[theirs.Ref], revisions = theirs.Commit+"\n", append(revisions, theirs.Commit)
	}
	if err := os.MkdirAll(filepath.Join(made, "objects", "pack"), 0o700); err != nil {
		return err
	}
	if begun != nil {
		files["MERGE_HEAD"], files["MERGE_MSG"], files["ORIG_HEAD"] = m.left[0].Commit+"\n", m.left[0].subject()+"\n", m.head+"\n"
		revisions = append(revisions, begun.tree)
		var entries strings.Builder
		for _, name := range m.left[0].Files {
			// Mode 0 takes the merged entry out, which makes room for the stages.
			fmt.Fprintf(&entries, "0 %s\t%s\x00", strings.Repeat("0", m.idLength()), name)
		}
		for _, stage := range begun.stages {
			entries.WriteString(stage + "\x00")
			if fields := strings.Fields(stage); fields[0] != modeRepository {
				revisions = append(revisions, fields[1])
			}
		}
		index := m.git().withEnv("GIT_INDEX_FILE=" + filepath.Join(made, "index"))
		if _, err := index.run(ctx, "read-tree", begun.tree); err != nil {
			return err
		}
		if _, err := index.pipe(ctx, strings.NewReader(entries.String()), nil, "update-index", "-z", "--index-info"); err != nil {
			return err
		}
	}
	if err := writeFiles(made, files); err != nil {
		return err
	}
	_, err := m.archive.git().pipe(ctx, strings.NewReader(strings.Join(revisions, "\n")+"\n"), nil,
		"pack-objects", "--quiet", "--revs", "--local", "--non-empty", filepath.Join(made, "objects", "pack", "pack"))
	if err != nil {
		return err
	}
	return m.copyIn(made, m.at(".git"))
}

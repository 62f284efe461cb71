package worktree

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// maxNewBytes bounds the content that one snapshot adds.
const maxNewBytes = 1 << 30

// store writes the snapshot, and returns its commit.
func (c *capture) store(ctx context.Context) (string, error) {
	earlier, err := c.archive.list(ctx, c.previous.Commit)
	if err != nil {
		return "", err
	}
	files, err := c.storeBlobs(ctx, earlier)
	if err != nil {
		return "", err
	}
	c.noteNested()
	view, err := c.view(ctx, files, earlier)
	if err != nil {
		return "", err
	}
	message, err := json.Marshal(c.now)
	if err != nil {
		return "", err
	}
	commit, err := c.archive.fastImport(ctx, func(out io.Writer) {
		first := c.now.Head
		if first == "" || !maps.Equal(view, c.committed) {
			writeCommit(out, ":1", "Add uncommitted changes\n", view, c.committed, c.now.Head)
			first = ":1"
		}
		writeCommit(out, ":2", string(message), files, view, first, c.now.BranchTip, c.now.Base, c.previous.Commit)
		fmt.Fprint(out, "get-mark :2\n")
	})
	if err != nil {
		return "", err
	}
	return commit, c.archive.pin(commit)
}

// storeBlobs writes the content that neither HEAD nor the earlier snapshot has, and lists what is kept.
func (c *capture) storeBlobs(ctx context.Context, earlier listing) (listing, error) {
	files := listing{}
	var fresh []finding
	for _, f := range c.found {
		switch {
		case f.mode == modeRepository:
			c.now.Nested = append(c.now.Nested, nestedRepo{[]byte(f.path), fullObjectID.FindString(f.id)})
		case !f.isBlob():
			c.leaveOut(f.path, f.mode)
		case f.id == earlier[f.path].id || f.id == c.committed[f.path].id:
			files[f.path] = f.object
		default:
			fresh = append(fresh, f)
		}
	}
	if len(fresh) == 0 {
		return files, nil
	}
	_, err := c.archive.fastImport(ctx, func(out io.Writer) {
		room := maxNewBytes
		for _, f := range fresh {
			if room <= 0 || ctx.Err() != nil {
				c.leaveOut(f.path, fmt.Sprintf("one checkpoint takes at most %d GiB of new files", maxNewBytes>>30))
				continue
			}
			content, readable := c.read(f.path, f.object)
			if !readable {
				c.leaveOut(f.path, "it changed while it was read")
				continue
			}
			room -= len(content)
			files[f.path] = object{f.mode, blobID(c.idLength(), content)}
			fmt.Fprintf(out, "blob\ndata %d\n%s\n", len(content), content)
		}
	})
	return files, err
}

// read returns a file as it is now. If the scan saw something else, the next capture will not trust this one.
func (c *capture) read(name string, scanned object) (content []byte, readable bool) {
	if scanned.mode == modeSymlink {
		target, err := c.top.Readlink(c.at(name))
		content, readable = []byte(target), err == nil
	} else if file, err := openRegular(c.top, c.at(name)); err == nil {
		defer file.Close()
		content, err = io.ReadAll(io.LimitReader(file, maxFileBytes+1))
		readable = err == nil && len(content) <= maxFileBytes
	}
	if !readable || blobID(c.idLength(), content) != scanned.id {
		c.now.Digest = ""
	}
	return content, readable
}

func (c *capture) leaveOut(name, why string) {
	c.now.LeftOut = append(c.now.LeftOut, []byte(name))
	if !slices.ContainsFunc(c.before.LeftOut, func(known []byte) bool { return string(known) == name }) {
		c.note("the checkpoint leaves out %q, and a revert leaves it alone: %s", c.at(name), why)
	}
}

func (c *capture) noteNested() {
	known := c.before.nestedHeads()
	for _, repo := range c.now.Nested {
		name := string(repo.Path)
		if head, seen := known[name]; (!seen || head != repo.Head) && c.committed[name].id != repo.Head {
			c.note("the checkpoint has the files of the repository %q, but not its commits", c.at(name))
		}
	}
}

func (m manifest) nestedHeads() map[string]string {
	heads := map[string]string{}
	for _, repo := range m.Nested {
		heads[string(repo.Path)] = repo.Head
	}
	return heads
}

// pathSet holds files, and directories that stand for all below them.
type pathSet map[string]bool

func (s pathSet) covers(name string) bool {
	for len(s) > 0 && !s[name] && name != "." {
		name = path.Dir(name)
	}
	return s[name]
}

func (m manifest) leftOut() pathSet {
	set := pathSet{}
	for _, name := range m.LeftOut {
		set[string(name)] = true
	}
	return set
}

// view lists files as `git add --all` would stage them, so that a clean checkout equals HEAD.
func (c *capture) view(ctx context.Context, files, earlier listing) (listing, error) {
	view, submodules := listing{}, pathSet{}
	leftOut, heads := c.now.leftOut(), c.now.nestedHeads()
	for name, committed := range c.committed {
		if committed.mode == modeRepository && isDir(c.top, c.at(name)) {
			if len(heads[name]) == c.idLength() {
				committed.id = heads[name]
			}
			view[name], submodules[name] = committed, true
		} else if leftOut.covers(name) {
			view[name] = committed
		}
	}
	var attributes, changed []string
	for _, f := range c.found {
		file, kept := files[f.path]
		committed, tracked := c.committed[f.path]
		if !kept || f.ignored && !tracked || submodules.covers(f.path) {
			continue
		}
		if view[f.path] = file; file.mode == modeSymlink {
			continue
		}
		if path.Base(f.path) == ".gitattributes" {
			attributes = append(attributes, f.path)
		}
		if file.id != committed.id {
			changed = append(changed, f.path)
		}
	}
	if len(attributes) == 0 || len(changed) == 0 || c.isLoose() {
		return view, nil
	}
	earlierView, err := c.archive.list(ctx, c.before.view)
	if err != nil {
		return nil, err
	}
	changed = slices.DeleteFunc(changed, func(name string) bool {
		known, listed := earlierView[name]
		settled := listed && earlier[name] == files[name] && (c.before.Head == c.now.Head || known == c.committed[name])
		if settled {
			view[name] = known
		}
		return settled
	})
	return view, c.convert(ctx, view, files, changed, attributes)
}

// convert has git apply its built-in conversions, such as that of line endings, to copies of the changed
// files. An attribute can name a filter, but no configuration here defines one.
func (c *capture) convert(ctx context.Context, view, files listing, changed, attributes []string) error {
	if len(changed) == 0 {
		return nil
	}
	scratch, err := c.archive.scratch()
	if err != nil {
		return err
	}
	defer scratch.remove()
	stage := filepath.Join(scratch.dir, "files")
	for _, name := range slices.Concat(attributes, changed) {
		content, _ := c.read(name, files[name])
		if writeFiles(stage, map[string]string{name: string(content)}) != nil {
			changed = slices.DeleteFunc(changed, func(other string) bool { return other == name })
		}
	}
	repo := c.archive.git().withEnv("GIT_WORK_TREE="+stage, "GIT_INDEX_FILE="+filepath.Join(scratch.dir, "index"))
	repo.dir = stage
	// With text=auto, git leaves a file's line endings alone if the index has them.
	_, err = repo.run(ctx, "read-tree", c.now.Head)
	if err == nil {
		_, err = repo.pipe(ctx, strings.NewReader(strings.Join(changed, "\x00")), nil, "update-index", "--add", "--replace", "-z", "--stdin")
	}
	var tree string
	if err == nil {
		tree, err = repo.run(ctx, "write-tree")
	}
	if err != nil {
		c.note("the diff of %q shows its files as they are, because git cannot convert them as .gitattributes asks", c.Name)
		return context.Cause(ctx)
	}
	converted, err := c.archive.list(ctx, tree)
	for _, name := range changed {
		if file := converted[name]; file.isBlob() {
			view[name] = object{view[name].mode, file.id}
		}
	}
	return err
}

// fastImport feeds git the commands that write gives, and returns its answer.
func (a archive) fastImport(ctx context.Context, write func(io.Writer)) (string, error) {
	var answer strings.Builder
	err := connect(func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 64<<10)
		write(out)
		fmt.Fprint(out, "done\n")
		return out.Flush()
	}, func(commands io.Reader) error {
		_, err := a.git().pipe(ctx, commands, &answer, "fast-import", "--quiet", "--done")
		return err
	})
	return strings.TrimSpace(answer.String()), err
}

// writeCommit skips empty and repeated parents, of which the first has the files in inherited.
// It ends by resetting the ref, so that git writes none.
func writeCommit(out io.Writer, mark, message string, files, inherited listing, parents ...string) {
	const ref = "refs/writing"
	fmt.Fprintf(out, "commit %s\nmark %s\ncommitter Rouse <rouse@localhost> %d +0000\ndata %d\n%s\n", ref, mark, time.Now().Unix(), len(message), message)
	for i, parent := range parents {
		switch {
		case parent == "" || slices.Contains(parents[:i], parent):
		case i == 0 && maps.Equal(files, inherited):
			fmt.Fprintf(out, "from %s\n", parent)
			files = nil
		default:
			fmt.Fprintf(out, "merge %s\n", parent) // unlike "from", this starts with no files
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(out, "M %s %s \"%s\"\n", files[name].mode, files[name].id, pathEscapes.Replace(name))
	}
	fmt.Fprintf(out, "\nreset %s\n\n", ref)
}

var pathEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

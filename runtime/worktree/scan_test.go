package worktree

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/test/gittest"
	"rouse/test/need"
)

func TestCaptureFollowsContentAndHeads(t *testing.T) {
	t.Parallel()
	repo := gittest.NewRepo(t, map[string]string{"README.md": "hello\n", "build/kept.txt": "tracked"})
	gittest.Commit(t, repo, map[string]string{".gitignore": "*.log\nbuild/\n"})
	l := newTimeline(t, sourceAt(repo))
	dir := l.root.WorkDir()
	write := func(name, content string) func() {
		return func() { gittest.Write(t, dir, map[string]string{name: content}) }
	}
	git := func(args string) func() { return func() { gittest.Git(t, dir, strings.Fields(args)...) } }
	do := func(action func() error) func() { return func() { require.NoError(t, action()) } }

	last := l.capture()
	for _, step := range []struct {
		name    string
		act     func()
		differs bool
	}{
		{"same content again", write("README.md", "hello\n"), false},
		{"edit of the same size", write("README.md", "jello\n"), true},
		{"ignored file", write("debug.log", "x"), false},
		{"ignored directory", write("build/out", "x"), false},
		{"tracked file in an ignored directory", write("build/kept.txt", "edited"), true},
		{"exclude file", write(".git/info/exclude", "scratch"), false},
		{"excluded file", write("scratch", "x"), false},
		{"empty directory", do(func() error { return os.Mkdir(filepath.Join(dir, "empty"), 0o755) }), false},
		{"new file", write("a.txt", ""), true},
		{"rename", do(func() error { return os.Rename(filepath.Join(dir, "a.txt"), filepath.Join(dir, "b.txt")) }), true},
		{"executable bit", do(func() error { return os.Chmod(filepath.Join(dir, "b.txt"), 0o755) }), true},
		{"deletion", do(func() error { return os.Remove(filepath.Join(dir, "b.txt")) }), true},
		{"staging", git("add README.md"), false},
		{"commit", git("commit -m Edit"), true},
		{"packed refs", git("pack-refs --all"), false},
		{"branch at the same commit", git("switch -c other"), true},
		{"detached at the same commit", git("switch --detach"), true},
		{"nested repository", git("init nested"), true},
		{"file that only the outer repository ignores", write("nested/x.log", ""), true},
		{"nested commit", git("-C nested commit --allow-empty -m One"), true},
		{"linked worktree", git("worktree add -b side side"), true},
		{"commit in it", git("-C side commit --allow-empty -m Two"), true},
		{"file beside the worktree", write("../notes.txt", ""), true},
	} {
		step.act()
		now := l.capture()
		assert.Equal(t, step.differs, !slices.Equal(now, last), step.name)
		last = now
	}
}

func TestCaptureSeesAnEditThatKeepsSizeAndTime(t *testing.T) {
	l := newTimeline(t, sourceAt(gittest.NewRepo(t, readme)))
	file := filepath.Join(l.root.WorkDir(), "README.md")
	info, err := os.Stat(file)
	require.NoError(t, err)
	before := l.latest
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(info.ModTime().Add(time.Hour))) // on the fake clock, so that the hash is remembered
		l.capture()
	})
	require.Contains(t, loadHashes(l.dir.state("hashes")), "app/README.md")
	assert.Equal(t, before, l.capture())

	require.NoError(t, os.WriteFile(file, []byte("jello\n"), 0o644))
	require.NoError(t, os.Chtimes(file, time.Time{}, info.ModTime()))
	assert.NotEqual(t, before, l.capture())
}

func TestCaptureTrustsNothingInTheWorktree(t *testing.T) {
	t.Parallel()
	l, outside := newTimeline(t, sourceAt(gittest.NewRepo(t, readme))), gittest.NewRepo(t, readme)
	dir, ran := l.root.WorkDir(), filepath.Join(t.TempDir(), "ran")
	gittest.Write(t, dir, map[string]string{
		".gitattributes": "* filter=x", "pointer/.git": "gitdir: " + outside + "/.git", "pipes/.git/config": "", "huge": "",
	})
	gittest.Git(t, dir, "config", "core.fsmonitor", "touch "+ran)
	gittest.Git(t, dir, "config", "filter.x.clean", "touch "+ran)
	for name, target := range map[string]string{"out": outside, "file": outside + "/README.md", ".gitignore": outside + "/README.md", "loop": "."} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	mkfifo := exec.Command(need.Program(t, "mkfifo"), "pipe", "pipes/.gitignore", "pipes/.git/HEAD", "pipes/.git/commondir")
	mkfifo.Dir = dir
	require.NoError(t, mkfifo.Run())
	require.NoError(t, os.Truncate(filepath.Join(dir, "huge"), 1<<40))

	before := l.capture()
	gittest.Commit(t, outside, map[string]string{"README.md": "*\n"})
	assert.Equal(t, before, l.capture())
	assert.NoFileExists(t, ran)
}

func TestCaptureRefusesEndlessNesting(t *testing.T) {
	t.Parallel()
	m, id := cloning(t), uuid.New()
	root, err := m.Provision(t.Context(), id, nil)
	require.NoError(t, err)
	gittest.Write(t, root.Dir, map[string]string{strings.Repeat("d/", maxDepth+1) + "file": ""})
	_, _, err = m.History(id).Capture(t.Context(), nil, nil, nil)
	requireFault(t, err, fault.LimitExceeded, "deep")
}

func TestIgnoreRulesAgreeWithGit(t *testing.T) {
	t.Parallel()
	names := []string{
		"a", "b.log", "keep.log", ".hidden", "#x", "!x", "x ", "{a,b}", "é.txt", "c1", "a b",
		"d/a", "d/b.log", "d/e/a", "d/e/f/c1", "e/d/a", "e/keep.log", "f/d",
	}
	dir := gittest.NewRepo(t, nil)
	for _, name := range names {
		gittest.Write(t, dir, map[string]string{name: ""})
	}
	for _, patterns := range []string{
		"a", "/a", "d", "d/", "/d/", "d/a", "d/*", "d/**", "d/**/", "**/a", "**/d/a", "d/**/a", "/**", "**", "*", "/*", "*/", "*/a", "d**", "**.log",
		"*.log\n!keep.log", "d/\n!d/a", "d/*\n!d/a", "*\n!*/\n!*.log", "#x", `\#x`, `\!x`, "a  ", `x\ `, "a b", "{a,b}", `\{a,b}`, "?", "c[0-9]",
		"c[!0-9]", "[^a]*", "c[[:digit:]]", "[", `a\`, "!", "/", "*.txt", "\ufeffa\r\nc1\r\n", ".*",
	} {
		gittest.Write(t, dir, map[string]string{".gitignore": patterns})
		listing := gittest.Git(t, dir, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ":!.gitignore")
		rules := ignoreRules(nil).with(".", patterns)
		var ignored []string
		for _, name := range names {
			hit := rules.ignores(name, false)
			for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
				hit = hit || rules.ignores(parent, true)
			}
			if hit {
				ignored = append(ignored, name)
			}
		}
		assert.ElementsMatch(t, strings.FieldsFunc(listing, isNUL), ignored, "%q", patterns)
	}
}

package worktree

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/gittest"
	"rouse/test/need"
)

// timeline is a conversation with one worktree, and its latest snapshots.
type timeline struct {
	History
	t      testing.TB
	source Source
	root   Root
	latest []domain.Snapshot
	notes  string
}

func newTimeline(t testing.TB, source Source) *timeline {
	m := cloning(t)
	root := start(t, m, source, "")
	line := &timeline{History: History{m, conversation(filepath.Dir(root.Dir))}, t: t, source: source, root: root}
	line.capture()
	return line
}

func (l *timeline) capture(overwriting ...domain.Snapshot) []domain.Snapshot {
	l.t.Helper()
	snapshots, notes, err := l.Capture(l.t.Context(), l.root.Trees, l.latest, overwriting)
	require.NoError(l.t, err)
	l.latest, l.notes = snapshots, strings.Join(notes, "\n")
	return snapshots
}

func (l *timeline) restore(target []domain.Snapshot) {
	l.t.Helper()
	require.NoError(l.t, l.Restore(l.t.Context(), l.root.Trees, l.capture(target...), target))
	l.capture()
}

// sh runs a script in the worktree, and returns its output.
func (l *timeline) sh(script string) string {
	l.t.Helper()
	cmd := exec.Command(need.Program(l.t, "sh"), "-ec", script)
	cmd.Dir = l.root.WorkDir()
	cmd.Env = append(inherit("PATH"), "GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C", "EMAIL=a@example.com", "GIT_AUTHOR_NAME=A", "GIT_COMMITTER_NAME=A")
	out, err := cmd.CombinedOutput()
	require.NoError(l.t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

// changes captures, and lists what differs from the base commit.
func (l *timeline) changes() (lines []string) {
	l.t.Helper()
	diff, err := l.Compare(l.t.Context(), Comparison{To: l.capture()})
	require.NoError(l.t, err)
	for _, repo := range diff.Repos {
		for _, file := range repo.Files {
			lines = append(lines, fmt.Sprintf("%s %s +%d -%d", file.Kind, file.Path, file.Additions, file.Deletions))
		}
	}
	return lines
}

const worktreeState = `git status --porcelain --branch; git log --format=%H; git fsck --connectivity-only --no-dangling
	find .. -name .git -prune -o -type f -exec cksum {} + -o -print | sort; find .. -name .git -prune -o -type f -perm -100 -print -o -type l -print | sort`

func TestRestoreGoesBackAndForth(t *testing.T) {
	t.Parallel()
	source := sourceAt(gittest.NewRepo(t, map[string]string{"README.md": "hello\n", "dir/file": "1", ".gitignore": "*.log\n"}))
	for name, script := range map[string]string{
		"files and directories trade places": "rm -r dir README.md; echo x >dir; mkdir README.md; echo y >README.md/inner",
		"a link replaces a directory":        "rm -r dir; ln -s ../.. dir; chmod +x README.md",
		"odd names":                          `touch "$(printf 'a\nb\377"\\')" ' x' ./-r 'git~1' ':(top)'`,
		"another branch":                     "git switch -qc other; echo 2 >dir/file; git commit -qam two; git gc -q",
		"a detached HEAD":                    "git commit -q --allow-empty -m two; git switch -q --detach HEAD^",
		"a file that becomes ignored":        "echo changed >draft; echo draft >>.gitignore",
		"a nested repository":                "git init -q nested; cd nested; touch a; git add a; git commit -qm one",
		"loose files":                        "mkdir ../notes; echo x >../notes/a",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newTimeline(t, source)
			l.sh("echo kept >draft")
			before, first := l.sh(worktreeState), l.capture()
			l.sh(script)
			after, second := l.sh(worktreeState), l.capture(first...)
			l.restore(first)
			assert.Equal(t, before, l.sh(worktreeState))
			l.restore(second)
			assert.Equal(t, after, l.sh(worktreeState))
		})
	}
}

func TestRestoreRepairsAWreckedRepository(t *testing.T) {
	t.Parallel()
	source := sourceAt(gittest.NewRepo(t, readme))
	for name, script := range map[string]string{
		"no git directory":      "rm -rf .git",
		"no worktree":           "cd ..; rm -rf app",
		"a link for a worktree": "cd ..; mv app moved; ln -s moved app",
		"a merge in conflict":   "git switch -qc side HEAD^; echo 3 >README.md; git commit -qam three; git merge - || touch .git/index.lock",
		"pipes":                 "rm .git/HEAD .git/index; mkfifo .git/HEAD .git/index .git/objects/pack/pack-" + strings.Repeat("0", 40) + ".pack",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newTimeline(t, source)
			l.sh("echo 2 >README.md; git commit -qam two; touch new")
			before, first := l.sh(worktreeState), l.capture()
			l.sh(script)
			l.restore(first)
			assert.Equal(t, before, l.sh(worktreeState))
			assert.Contains(t, l.sh("git add new; git commit -qm new; git log -1 --format=%P"), first[0].Head)
		})
	}
}

func TestRestoreLeavesAloneWhatNoSnapshotHolds(t *testing.T) {
	t.Parallel()
	l := newTimeline(t, sourceAt(gittest.NewRepo(t, map[string]string{".gitignore": ".env\n*.log\n", "file": "1"})))
	first := l.latest
	l.sh("echo secret >.env; echo '*.log' >.gitignore; rm file; mkdir file; echo log >file/a.log; touch huge")
	require.NoError(t, os.Truncate(filepath.Join(l.root.WorkDir(), "huge"), maxFileBytes+1))
	l.capture()
	assert.Contains(t, l.notes, `"app/huge"`)
	l.restore(first)
	assert.Equal(t, "secret\n1log", l.sh("test -s huge; cat .env file file.kept-*/a.log"))
	assert.Empty(t, l.notes)
}

func TestACommittedFileCountsEvenIfIgnored(t *testing.T) {
	t.Parallel()
	l := newTimeline(t, sourceAt(gittest.NewRepo(t, map[string]string{".gitignore": "*.log\n"})))
	l.sh("echo 1 >a.log; touch b.log; git add -f a.log; git commit -qm log; echo 2 >>a.log")
	assert.Equal(t, []string{"ADDED a.log +2 -0"}, l.changes())
}

func TestLineEndingsAreKeptButAreNoChange(t *testing.T) {
	t.Parallel()
	l := newTimeline(t, sourceAt(gittest.NewRepo(t, map[string]string{".gitattributes": "*.txt text eol=crlf\n", "a.txt": "1\n2\n", "b.txt": "1\n2\n"})))
	first := l.latest
	assert.Empty(t, l.changes())
	l.sh(`printf '3\r\n' >>a.txt`)
	assert.Equal(t, []string{"MODIFIED a.txt +1 -0"}, l.changes())
	l.restore(first)
	assert.Equal(t, "1\r\n2\r\n", read(t, l.root.WorkDir(), "a.txt"))
	assert.Empty(t, l.sh("git status --porcelain"))
}

func TestSubmodulesAreRestoredButAreNoChange(t *testing.T) {
	t.Parallel()
	repo := gittest.NewRepo(t, readme)
	gittest.Git(t, repo, "-c", "protocol.file.allow=always", "submodule", "add", gittest.NewRepo(t, readme), "lib")
	gittest.Commit(t, repo, nil)
	l := newTimeline(t, sourceAt(repo))
	before, first := l.sh(worktreeState), l.latest
	assert.Empty(t, l.notes)
	assert.Empty(t, l.changes())
	l.sh("cd lib; echo 2 >README.md; git commit -qam two; touch new")
	assert.Equal(t, []string{"MODIFIED lib +1 -1"}, l.changes())
	assert.Contains(t, l.notes, `"app/lib", but not its commits`)
	l.restore(first)
	assert.Equal(t, before, l.sh(worktreeState))
}

func TestCommitsComeOnlyFromTheWorktreeAndItsMirror(t *testing.T) {
	t.Parallel()
	l, other := newTimeline(t, sourceAt(gittest.NewRepo(t, readme))), gittest.NewRepo(t, map[string]string{"secret": "x"})
	foreign, base := gittest.Git(t, other, "rev-parse", "HEAD"), l.latest[0].Head
	l.sh(fmt.Sprintf("echo %s/.git/objects >>.git/objects/info/alternates; git reset -q --soft %s", other, foreign))
	assert.Equal(t, base, l.capture()[0].Head)
	assert.Contains(t, l.notes, "missing or malformed")
	l.sh(fmt.Sprintf("rm -rf .git/objects; ln -s %s/.git/objects .git/objects; touch new", other))
	assert.Equal(t, base, l.capture()[0].Head)
	assert.Empty(t, l.archive(l.source.ID).git().commit(t.Context(), foreign))
}

func TestCaptureOfAnUnchangedWorktreeStartsNoProcess(t *testing.T) {
	l := newTimeline(t, sourceAt(gittest.NewRepo(t, readme)))
	l.sh("git commit -q --allow-empty -m two; touch new ../loose")
	before := l.capture()
	t.Setenv("PATH", t.TempDir())
	assert.Equal(t, before, l.capture())
}

func TestBundlesHoldOnlyWhatIsNewAndRebuildAnyKindOfRepository(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for i := range 100 {
		files[fmt.Sprint("a/b/", i)] = uuid.NewString()
	}
	deep, shallow, sha256 := gittest.NewRepo(t, readme), t.TempDir(), t.TempDir()
	gittest.Commit(t, deep, files)
	gittest.Git(t, shallow, "clone", "--depth=1", "file://"+deep, ".")
	gittest.Git(t, sha256, "init", "--object-format=sha256", "--initial-branch=main")
	gittest.Commit(t, sha256, files)
	for _, repo := range []string{shallow, sha256} {
		l, elsewhere := newTimeline(t, sourceAt(repo)), cloning(t)
		copied := elsewhere.History(uuid.New())
		var before domain.Snapshot
		for _, script := range []string{"true", "echo 1 >a/b/1; git commit -qam one; echo 2 >a/b/2"} {
			l.sh(script)
			var bundle bytes.Buffer
			require.NoError(t, l.Bundle(t.Context(), l.capture()[0], before, &bundle))
			assert.Less(t, bundle.Len(), 2500)
			before = l.latest[0]
			require.NoError(t, copied.Import(t.Context(), before, &bundle, func(string) error { return elsewhere.Refresh(t.Context(), l.source) }))
		}
		diff, err := copied.Compare(t.Context(), Comparison{To: l.latest})
		require.NoError(t, err)
		assert.Len(t, diff.Repos[0].Files, 2)
		assert.Len(t, diff.Repos[0].Commits, 1)
	}
}

func TestCompareCutsAtItsLimits(t *testing.T) {
	t.Parallel()
	l := newTimeline(t, sourceAt(gittest.NewRepo(t, readme)))
	gittest.Write(t, l.root.WorkDir(), map[string]string{"long": strings.Repeat("a line of some length\n", maxPatchBytes/20)})
	diff, err := l.Compare(t.Context(), Comparison{To: l.capture()})
	require.NoError(t, err)
	assert.True(t, diff.Repos[0].Truncated)
	assert.InDelta(t, maxPatchBytes-50, len(diff.Repos[0].Patch), 50)
}

func BenchmarkCapture(b *testing.B) {
	l := newTimeline(b, largeSource(b))
	time.Sleep(settleTime)
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			l.latest = nil
			require.NoError(b, os.RemoveAll(l.archive(l.source.ID).dir))
			require.NoError(b, os.RemoveAll(l.dir.state("hashes")))
			l.capture()
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		for b.Loop() {
			l.capture()
		}
	})
	b.Run("one file", func(b *testing.B) {
		for b.Loop() {
			gittest.Write(b, l.root.WorkDir(), map[string]string{"pkg0/file0.go": uuid.NewString()})
			l.capture()
		}
	})
}

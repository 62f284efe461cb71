package worktree

import (
	"path/filepath"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
)

// sibling runs a script in a new conversation on the same repo, and returns its work.
func (l *timeline) sibling(script string) Incoming {
	root := start(l.t, l.manager, l.source, "")
	other := &timeline{History: History{l.manager, conversation(filepath.Dir(root.Dir))}, t: l.t, root: root}
	other.sh(script)
	return Incoming{ConversationID: uuid.MustParse(filepath.Base(string(other.dir))), Title: "other", Snapshots: other.capture()}
}

func (l *timeline) merge(handOver bool, incoming ...Incoming) []Unmerged {
	l.t.Helper()
	left, err := l.Merge(l.t.Context(), l.root.Trees, l.capture(), incoming, handOver)
	require.NoError(l.t, err)
	return left
}

func TestMergeKeepsBothSidesAndRunsNothingOfTheWorktree(t *testing.T) {
	t.Parallel()
	l := newTimeline(t, sourceAt(gittest.NewRepo(t, map[string]string{
		".gitattributes": "*.txt text eol=crlf\n* merge=x filter=x\n", ".gitignore": "*.log\n", "a.txt": "1\n2\n3\n4\n5\n", "gone": "x", "dir/file": "y", "file": "z",
	})))
	incoming := []Incoming{
		l.sibling(`printf 'one\r\n2\r\n3\r\n4\r\n5\r\n' >a.txt; git commit -qam One; rm -r gone dir file; ln -s a.txt dir; mkdir file; echo in >file/in`),
		l.sibling(`echo tool >tool; chmod +x tool`),
		l.sibling(`true`),
	}
	ran := filepath.Join(t.TempDir(), "ran")
	l.sh(`printf '1\r\n2\r\n3\r\n4\r\nfive\r\n' >a.txt; echo mine >mine; echo kept >kept.log
		git config merge.x.driver 'touch ` + ran + `'; git config filter.x.smudge 'touch ` + ran + `'`)

	require.Empty(t, l.merge(true, incoming...))
	assert.NoFileExists(t, ran)
	assert.Equal(t, "one\r\n2\r\n3\r\n4\r\nfive\r\n", read(t, l.root.WorkDir(), "dir"))
	assert.Equal(t, "mine\nkept\nin", l.sh(`test -x tool; test ! -e gone; git status --porcelain; git fsck --no-dangling; cat mine kept.log file/in`))
	merged := l.capture()
	require.Empty(t, l.merge(true, incoming...))
	assert.Equal(t, merged, l.capture())
}

func TestAConflictIsAMergeInProgress(t *testing.T) {
	t.Parallel()
	l := newTimeline(t, sourceAt(gittest.NewRepo(t, readme)))
	incoming := []Incoming{l.sibling(`echo first >README.md; echo new >new`), l.sibling(`echo second >README.md`), l.sibling(`echo clean >clean`)}
	l.sh(`echo mine >README.md`)

	require.Len(t, l.merge(false, incoming...), 2)
	assert.Equal(t, "mine\nclean", l.sh(`git status --porcelain; git for-each-ref refs/rouse; cat README.md clean`))

	for range 2 {
		left := l.merge(true, incoming...)
		require.Len(t, left, 2)
		assert.Equal(t, []string{"README.md"}, left[1].Files)
		assert.Equal(t, []bool{true, false}, []bool{left[0].Begun, left[1].Begun})
		assert.Equal(t, "UU README.md\nA  new\nhello\nmine\nfirst\nsecond",
			l.sh(`git status --porcelain; git show :1:README.md :2:README.md :3:README.md `+left[1].Ref+`:README.md`))
		assert.Contains(t, read(t, l.root.WorkDir(), "README.md"), "<<<<<<< HEAD\nmine\n=======\nfirst\n")
	}
	assert.True(t, l.root.Merging(l.root.Trees[0]))

	l.sh(`echo both >README.md; git commit -qa --no-edit; git fsck --no-dangling`)
	left := l.merge(true, incoming...)
	require.Len(t, left, 1)
	assert.Equal(t, incoming[1].ConversationID, left[0].ConversationID)
	assert.Equal(t, "both", l.sh(`git status >/dev/null; git merge --abort; cat README.md`))
}

func TestAWarningFromGitDoesNotMakeAConflictAFailure(t *testing.T) {
	t.Parallel()
	l := newTimeline(t, sourceAt(gittest.NewRepo(t, readme)))
	theirs := l.sibling(`echo theirs >README.md`)
	l.sh(`echo mine >README.md`)
	l.capture()
	// Git complains of a lender that is gone, and carries on.
	archive := l.archive(l.root.Trees[0].RepoID)
	const alternates = "objects/info/alternates"
	require.NoError(t, writeFiles(archive.dir, map[string]string{alternates: archive.lender.objects() + "\n" + filepath.Join(t.TempDir(), "gone") + "\n"}))
	warning, err := archive.git().pipe(t.Context(), nil, nil, "count-objects", "-v")
	require.NoError(t, err)
	require.NotEmpty(t, warning)

	left := l.merge(true, theirs)

	require.Len(t, left, 1)
	assert.Equal(t, []string{"README.md"}, left[0].Files)
}

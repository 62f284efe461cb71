package gateway

import (
	"context"
	"crypto/rand"
	"crypto/sha1"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
)

func TestFetchingIsFreeAndFresh(t *testing.T) {
	t.Parallel()
	p := newProject(t).start()
	for _, version := range []string{"0", "2"} {
		var head string
		for i := range 25 { // enough wants for git to compress its request
			head = gittest.Git(t, p.source, "commit-tree", "-p", "HEAD", "-m", fmt.Sprint(version, i), "HEAD^{tree}")
			gittest.Write(t, p.source, map[string]string{fmt.Sprint(".git/refs/heads/b", i): head + "\n"})
		}
		p.succeeds("-c", "protocol.version="+version, "fetch")
		assert.Equal(t, head, gittest.Git(t, p.work, "rev-parse", "origin/b24"))
	}
	assert.Empty(t, p.steps.all())

	assert.Contains(t, p.fails("fetch", "rouse://repo/"+uuid.NewString()), "not one of this run's repos")
	assert.Len(t, p.refusals.all(), 1)
	require.NoError(t, os.RemoveAll(p.source))
	assert.Contains(t, p.fails("fetch"), "does not exist on the server")
}

func TestAnAllowedPushReachesTheRemoteWithAWriteTokenOfItsOwn(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.serveRemote()
	p.script(filepath.Join(p.remote, "hooks", "post-receive"), "echo 'Open a pull request'")
	p.start()
	before := gittest.Snapshot(t, p.source)
	first, second := p.commit("First"), p.commit("Second \x1b[2J\u202e.")

	assert.Contains(t, p.succeeds("push", "origin", "HEAD"), "remote: Open a pull request")
	assert.Equal(t, second, p.at(branch))
	assert.Equal(t, []Update{{Ref: branch, New: second, Total: 2, Commits: []string{second[:7] + " Second [2J .", first[:7] + " First"}}}, p.lastUpdates())
	assert.Equal(t, "rouse/work", p.pushes.all()[0].Repo.Branch)
	assert.Equal(t, []string{"lend " + readToken, "release", "lend " + readToken, "release", "ask", "lend " + writeToken, "release"}, p.steps.all())

	// The mirror follows the checkout, so it has never seen the commits that this push builds on.
	third := p.commit("Third")
	p.succeeds("push", "origin", "HEAD")
	assert.Equal(t, []Update{{Ref: branch, Old: second, New: third, Total: 1, Commits: []string{third[:7] + " Third"}}}, p.lastUpdates())
	assert.Equal(t, third, p.at(branch))
	assert.Equal(t, before, gittest.Snapshot(t, p.source))
	assert.Empty(t, p.refusals.all())
}

func TestARefusedPushGetsNoWriteTokenAndMovesNothing(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.decide = func(context.Context) error { return errors.New("no approver is connected") }
	p.start().commit("Work")
	before := gittest.Snapshot(t, p.remote)

	assert.Contains(t, p.fails("push", "origin", "HEAD", "HEAD:main"), "HEAD -> main (no approver is connected)")
	assert.Len(t, p.pushes.all(), 1)
	assert.Len(t, p.lastUpdates(), 2)
	assert.Equal(t, []string{"the push to repo app was refused: no approver is connected"}, p.refusals.all())
	assert.NotContains(t, p.steps.all(), "lend "+writeToken)
	assert.Equal(t, before, gittest.Snapshot(t, p.remote))
}

func TestForceAndDeletionAreReadFromTheObjects(t *testing.T) {
	t.Parallel()
	p := newProject(t).start()
	old := p.commit("Work")
	p.succeeds("push", "--force", "origin", "HEAD")
	assert.False(t, p.lastUpdates()[0].Force)

	p.succeeds("push", "origin", "HEAD:main")
	assert.Equal(t, 1, p.lastUpdates()[0].Total, "main gains a commit, although the remote has it already")

	gittest.Git(t, p.work, "commit", "--quiet", "--amend", "--message=Amended")
	amended := gittest.Git(t, p.work, "rev-parse", "HEAD")
	p.succeeds("push", "--force", "origin", "HEAD")
	assert.Equal(t, []Update{{Ref: branch, Old: old, New: amended, Force: true, Total: 1, Commits: []string{amended[:7] + " Amended"}}}, p.lastUpdates())

	p.succeeds("push", "origin", "--delete", "rouse/work")
	assert.Equal(t, []Update{{Ref: branch, Old: amended, Delete: true}}, p.lastUpdates())
	assert.Empty(t, p.at(branch))

	for _, moves := range []bool{false, true} {
		p.commit(fmt.Sprint("Release ", moves))
		gittest.Git(t, p.work, "tag", "--force", "--message=Release", "v1")
		p.succeeds("push", "--force", "origin", "v1")
		assert.Equal(t, moves, p.lastUpdates()[0].Force)
		assert.Equal(t, gittest.Git(t, p.work, "rev-parse", "v1"), p.at("refs/tags/v1"))
	}
}

func TestTheApproverSeesCommitsThatOnlyTheCheckoutHad(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	for range 22 {
		gittest.Git(t, p.source, "commit", "--quiet", "--allow-empty", "--message=Unpublished")
	}
	p.start().commit("Work")
	p.succeeds("push", "origin", "HEAD")
	assert.Equal(t, 23, p.lastUpdates()[0].Total)
	assert.Len(t, p.lastUpdates()[0].Commits, 20)
}

// pushAndWait starts a push, and returns while it waits for the decision that finish gives.
func (p *project) pushAndWait(refspecs ...string) (finish func() string) {
	asked, allow, output := make(chan struct{}), make(chan struct{}), make(chan string, 1)
	p.decide = func(ctx context.Context) error {
		close(asked)
		select {
		case <-allow:
		case <-ctx.Done():
		}
		return nil
	}
	p.start().commit("Approved")
	go func() {
		out, _ := p.git(append([]string{"push", "origin"}, refspecs...)...)
		output <- out
	}()
	select {
	case <-asked:
	case out := <-output:
		require.FailNow(p.t, "the push ended unasked", out)
	}
	return func() string {
		close(allow)
		return <-output
	}
}

func TestAnApprovalCoversExactlyTheCommitsThatWereShown(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	finish := p.pushAndWait("HEAD")
	approved := gittest.Git(t, p.work, "rev-parse", "HEAD")
	p.commit("Slipped in")
	finish()
	assert.Equal(t, approved, p.at(branch))
}

func TestARefThatMovedDuringTheApprovalIsLeftAlone(t *testing.T) {
	t.Parallel()
	for _, atomic := range []bool{false, true} {
		p := newProject(t)
		finish := p.pushAndWait(map[bool]string{false: "--no-atomic", true: "--atomic"}[atomic], "HEAD", "HEAD:main")
		rewound := gittest.Git(t, p.remote, "rev-parse", "main~")
		gittest.Git(t, p.remote, "update-ref", "refs/heads/main", rewound)
		assert.Contains(t, finish(), "stale info")
		assert.Equal(t, rewound, p.at("refs/heads/main"))
		assert.Equal(t, atomic, p.at(branch) == "")
	}
}

func TestCloseAbandonsAWaitingPush(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	finish := p.pushAndWait("HEAD")
	p.Close()
	finish()
	assert.Empty(t, p.at(branch))
	assert.NotContains(t, p.steps.all(), "lend "+writeToken)
	assert.Empty(t, p.refusals.all())
}

func TestTheRemotesVerdictReachesGitWithoutCredentials(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.serveRemote()
	p.script(filepath.Join(p.remote, "hooks", "pre-receive"), "echo 'Protected branch, "+writeToken+"'; exit 1")
	p.start().commit("Work")

	out := p.fails("push", "origin", "HEAD")
	assert.Contains(t, out, "remote: Protected branch, [redacted]")
	assert.Contains(t, out, "pre-receive hook declined")
	assert.Empty(t, p.refusals.all())

	require.NoError(t, os.RemoveAll(p.remote))
	assert.Contains(t, p.fails("push", "origin", "HEAD"), "cannot read "+p.repo.RemoteURL)
}

func TestARepoWithoutARemoteSaysSo(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.repo.RemoteURL = ""
	p.start().commit("Work")
	assert.Contains(t, p.fails("push", "origin", "HEAD"), "repo app has no remote to push to")
	assert.Len(t, p.refusals.all(), 1)
}

func TestPushesThatCannotBeShownAreRefusedUnasked(t *testing.T) {
	t.Parallel()
	p := newProject(t).start()
	head, main := p.commit("Work"), p.at("refs/heads/main")
	assert.Contains(t, p.fails("push", "origin", "HEAD:refs/replace/"+main), "only branches and tags")
	assert.Contains(t, p.fails("push", "origin", gittest.Git(t, p.work, "rev-parse", "HEAD:work")+":refs/tags/blob"), "must point to a commit")

	gittest.Write(t, p.work, map[string]string{"bad": "tree " + gittest.Git(t, p.work, "rev-parse", "HEAD^{tree}") + "\nauthor x\ncommitter x\n\nBad\n"})
	bad := gittest.Git(t, p.work, "hash-object", "-w", "--literally", "-t", "commit", "bad")
	assert.Contains(t, p.fails("push", "origin", bad+":"+branch), "missingEmail")

	const header = "PACK\x00\x00\x00\x02\x00\x00\x00\x00"
	sum, none := sha1.Sum([]byte(header)), strings.Repeat("0", 40)
	emptyPack := header + string(sum[:])
	assert.Contains(t, p.rawPush(none, head, branch, emptyPack), "incomplete")
	assert.Contains(t, p.rawPush(none, main, "refs/heads/main", emptyPack), "has just changed", "a rewrite may not pose as a creation")
	assert.Contains(t, p.rawPush(none, main, "refs/heads/a:refs/heads/main", emptyPack), "not the name of a ref")
	assert.Contains(t, p.rawPush(none, main, "refs/heads/*", emptyPack), "not the name of a ref")
	assert.Empty(t, p.pushes.all())
}

func TestALargePushIsAskedAboutOnceAndALargerOneRefused(t *testing.T) {
	t.Parallel()
	p := newProject(t).start(func(l *limits) { l.pushBytes = 2 << 20 })
	commitNoise := func(size int) string {
		noise := make([]byte, size)
		rand.Read(noise)
		return gittest.Commit(t, p.work, map[string]string{"noise": string(noise)})
	}
	large := commitNoise(3 << 19) // past git's buffer, so that it probes first and then sends chunks
	p.succeeds("push", "origin", "HEAD")
	commitNoise(4 << 20)
	assert.Contains(t, p.fails("push", "origin", "HEAD"), "at most 2 MiB")
	assert.Equal(t, large, p.at(branch))
	assert.Len(t, p.pushes.all(), 1)
	assert.Len(t, p.refusals.all(), 1)
}

func TestUnusualReposCanBePushed(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(t *testing.T) *project{
		"SHA-256": func(t *testing.T) *project { return newProject(t, "--object-format=sha256") },
		"SHA-256 over HTTP": func(t *testing.T) *project {
			p := newProject(t, "--object-format=sha256")
			p.serveRemote()
			return p
		},
		"a shallow source": func(t *testing.T) *project {
			p := newProject(t)
			p.source = t.TempDir()
			gittest.Git(t, p.source, "clone", "--quiet", "--depth=1", "file://"+p.remote, ".")
			return p
		},
		"an empty remote": func(t *testing.T) *project {
			p := newProject(t)
			p.remote = t.TempDir()
			p.repo.RemoteURL = p.remote
			gittest.Git(t, p.remote, "init", "--quiet", "--bare", "--template=")
			return p
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := prepare(t).start()
			for _, subject := range []string{"First", "Second"} {
				head := p.commit(subject)
				p.succeeds("push", "origin", "HEAD")
				assert.Equal(t, head, p.at(branch))
				assert.False(t, p.lastUpdates()[0].Force)
			}
			assert.Equal(t, 1, p.lastUpdates()[0].Total)
		})
	}
}

func TestARemoteWithAnotherHashFunctionSaysSo(t *testing.T) {
	t.Parallel()
	p := newProject(t, "--object-format=sha256")
	p.repo.RemoteURL = newProject(t).remote
	p.start().commit("Work")
	assert.Contains(t, p.fails("push", "origin", "HEAD"), "the repo has sha256 object ids and its remote does not")
}

func TestAPushCanGoOverSSH(t *testing.T) {
	p, programs := newProject(t), t.TempDir()
	// This ssh connects to nothing: it runs its last argument here.
	p.script(filepath.Join(programs, "ssh"), `for command; do :; done; exec sh -c "git ${command#git-}"`)
	t.Setenv("PATH", programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("HOME", t.TempDir())
	t.Setenv("SSH_AUTH_SOCK", "")
	p.repo.RemoteURL = "git@forge.invalid:" + p.remote
	head := p.start().commit("Work")
	p.succeeds("push", "origin", "HEAD")
	assert.Equal(t, head, p.at(branch))
}

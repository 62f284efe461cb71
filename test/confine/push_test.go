package confine

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/gittest"
	"rouse/test/rig"
)

const push = "git push origin HEAD"

func TestPush(t *testing.T) {
	t.Parallel()
	server := confined(t, rig.Options{})
	pushing := func(name string, test func(t *testing.T, run *puppet, remote string)) {
		server.Case(t, name, func(t *testing.T, owner *rig.Client) {
			c := newCrew(owner)
			remote := c.addRemote()
			test(t, c.begin(), remote)
		})
	}

	pushing("with no approver it is denied at once", func(t *testing.T, run *puppet, remote string) {
		run.commit("Change")
		assert.Contains(t, run.cannot(push), "No approver is connected")
		events := run.end()
		assertEach(t, violations(events, "false"), "push to repo app was refused")
		assertEach(t, decisions(events), "^Allowed: Run git push", "^Denied: Push app.*default for GIT_PUSH")
		assert.Empty(t, run.approvals())
		assert.Empty(t, tip(t, remote, run.branch()))
	})

	pushing("an approval covers its own commits and no others", func(t *testing.T, run *puppet, remote string) {
		person, approved := run.attend(), run.commit("Approved")
		run.does(push + " >/tmp/log 2>&1 & echo $! >/tmp/pid")
		request := person.next("PENDING")
		assert.Regexp(t, "create it at "+approved+"\n.*Approved$", request.Get("summary").Str)
		later := run.commit("Later")
		run.decide(request, true)
		person.next("APPROVED")
		run.does("until grep -q 'new branch' /tmp/log; do sleep 0.02; done")
		assert.Equal(t, approved, tip(t, remote, run.branch()))

		run.start(push)
		assert.Contains(t, person.answer(false), "from "+approved+" to "+later)
		assert.Contains(t, run.failed(), "denied it")
		assertEach(t, violations(run.end(), "false"), "denied it")
		assert.Equal(t, approved, tip(t, remote, run.branch()))
		assert.NotContains(t, gittest.Git(t, remote, "cat-file", "--batch-all-objects", "--batch-check"), later)
	})

	pushing("other refs, force and deletion are refused without asking", func(t *testing.T, run *puppet, remote string) {
		person, first := run.attend(), run.commit("Change")
		run.start(push)
		person.answer(true)
		run.succeeded()
		before := gittest.Git(t, remote, "for-each-ref")
		assert.Contains(t, before, first)

		run.commit("Second")
		for _, refs := range []string{"HEAD:main", "HEAD HEAD:refs/heads/other", "HEAD:refs/tags/v1", "+HEAD~2:" + run.branch(), ":" + run.branch()} {
			run.cannot("git push origin " + refs)
		}
		assertEach(t, violations(run.end(), "false"),
			"heads/main may not be pushed", "heads/other may not be pushed", "tags/v1 may not be pushed", "may not be forced", "may not be deleted")
		assert.Len(t, run.approvals(), 1)
		assert.Equal(t, before, gittest.Git(t, remote, "for-each-ref"))
	})

	pushing("a push rule widens what may be pushed, at once", func(t *testing.T, run *puppet, remote string) {
		rule := func(field string, value any) rig.Vars {
			return rig.Vars{"input": rig.Vars{"repoID": run.RepoID, field: value}}
		}
		run.joinedBy("MEMBER").Refused("FORBIDDEN", setting("PushRule"), rule("allowsForcePush", true))
		for _, bad := range []string{"main", "refs/heads/{a,b}", "refs/heads/[", ""} {
			run.Refused("BAD_INPUT", setting("PushRule"), rule("pushableRefs", []string{bad}))
		}
		made := run.commit("Change")
		run.Do(setting("PushRule"), rule("pushableRefs", []string{"refs/heads/feature/**"}))
		assert.Contains(t, run.cannot("git push origin HEAD:refs/heads/feature/a/b"), "No approver")
		run.setEffect("GIT_PUSH", "ALLOW")
		run.does("git push origin HEAD:refs/heads/feature/a/b")
		assert.Equal(t, made, tip(t, remote, "feature/a/b"))
		run.cannot("git push origin HEAD:main")
		run.cannot("git push origin +HEAD~:feature/a/b")

		run.Do(setting("PushRule"), rule("allowsForcePush", true))
		run.does("git push origin +HEAD~:feature/a/b")
		assert.Equal(t, tip(t, remote, "main"), tip(t, remote, "feature/a/b"))
		run.does("git push origin :feature/a/b")
		assert.Empty(t, tip(t, remote, "feature/a/b"))
		run.end()
	})

	pushing("the gateway judges a push that the shell's gate cannot see", func(t *testing.T, run *puppet, remote string) {
		run.commit("Change")
		run.script("later.sh", "mkfifo /tmp/go /tmp/log; (read </tmp/go; "+push+" >/tmp/log 2>&1) >/dev/null 2>&1 &")
		run.does("./later.sh")
		run.setEffect("FILE_WRITE_OUTSIDE_WORKTREE", "ALLOW")
		run.setAutonomy("ACT_FREELY")
		run.setEffect("GIT_PUSH", "DENY")
		assert.Contains(t, run.does("echo >/tmp/go; cat /tmp/log"), "workspace rule DENY GIT_PUSH")
		run.end()
		assert.Empty(t, tip(t, remote, run.branch()))
	})

	pushing("a request expires when its git exits", func(t *testing.T, run *puppet, remote string) {
		person := run.attend()
		run.commit("Change")
		run.does("setsid " + push + " >/dev/null 2>&1 & echo $! >~/pid")
		request := person.next("PENDING")
		run.does("kill -- -$(cat ~/pid)")
		person.next("EXPIRED")
		run.Refused("CONFLICT", decideRequest, answerTo(request, true))
		run.end()
		assert.Empty(t, tip(t, remote, run.branch()))
	})
}

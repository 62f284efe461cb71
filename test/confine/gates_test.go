package confine

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/rig"
)

func TestAskingAcrossGates(t *testing.T) {
	t.Parallel()
	opts, _ := withSites(t, "--allow-host", "*.site.test")
	server := confined(t, opts)

	server.Case(t, "a push is asked about once though two rules prompt", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		remote := c.addRemote()
		c.setPrefix("git push", "PROMPT")
		person, run := c.attend(), c.begin()
		for _, decision := range []string{"PROMPT", "ALLOW"} {
			made := run.commit(decision)
			c.setEffect("GIT_PUSH", decision)
			run.start(push)
			person.answer(true)
			run.succeeded()
			assert.Equal(t, made, tip(t, remote, c.branch()))
		}
		run.end()
		assert.Len(t, run.approvals(), 2)
	})

	server.Case(t, "a push in the background does not escape its prefix rule", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		remote := c.addRemote()
		run := c.begin()
		run.commit("Change")
		c.setEffect("GIT_PUSH", "ALLOW")
		c.setPrefix("git push", "PROMPT")
		assert.Contains(t, run.cannot(push+" &"), "No approver")
		run.end()
		assert.Empty(t, tip(t, remote, c.branch()))
	})

	server.Case(t, "a script that might use the network is asked about once", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		person, run := c.attend(), c.begin()
		run.script("visit.sh", fetch+"http://a.site.test")
		c.setEffect("NETWORK_EGRESS", "PROMPT")
		for _, command := range []string{`"$(echo curl)" -sS http://b.site.test`, "./visit.sh"} {
			run.start(command)
			person.answer(true)
			assert.Contains(t, run.succeeded(), "hello from")
		}
		run.end()
		assert.Len(t, run.approvals(), 2)
	})

	server.Case(t, "a DENY set while a request waits holds over its approval", func(t *testing.T, owner *rig.Client) {
		c := askingCrew(owner)
		person, run := c.attend(), c.begin()
		run.start("touch made")
		request := person.next("PENDING")
		c.setPrefix("touch", "DENY")
		c.decide(request, true)
		assert.Contains(t, run.failed(), "DENY `touch`")
		run.end()
		assert.NoFileExists(t, c.Worktree()+"/made")
	})

	server.Case(t, "a host that nobody was there to allow is asked about later", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		run := c.begin()
		visit := run.backgroundVisitor()
		c.setEffect("NETWORK_EGRESS", "PROMPT")
		assert.Contains(t, run.does(visit("a.site.test")), "No approver")
		person := c.attend()
		run.start(visit("a.site.test"))
		person.answer(true)
		assert.Equal(t, "hello from a.site.test", run.succeeded())
		run.end()
	})
}

package confine

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/need"
	"rouse/test/rig"
)

// listen serves handler until the test ends.
func listen(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// withSites gives a server names that all lead to one listener, which greets by name.
func withSites(t *testing.T, flags ...string) (opts rig.Options, directURL string) {
	site := listen(t, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, "hello from "+r.Host) })
	at := site.Listener.Addr().String()
	return rig.Options{
		Flags: flags,
		Hosts: map[string]string{
			"everyone.test": "203.0.113.1", "a.site.test": "203.0.113.1", "b.site.test": "203.0.113.1",
			"private.site.test": "10.0.0.1", "intranet.test": "10.0.0.1",
		},
		Routes: map[string]string{"203.0.113.1:80": at, "203.0.113.1:8080": at, "10.0.0.1:80": at},
	}, site.URL
}

const fetch = "curl -sS --fail-with-body "

func TestEgress(t *testing.T) {
	t.Parallel()
	opts, directURL := withSites(t, "--allow-host", "everyone.test", "--allow-private", "intranet.test")
	server := confined(t, opts)

	server.Case(t, "only listed hosts and ports are reached", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		newCrew(owner).setPolicy(rig.Vars{"allowedHosts": []string{"a.site.test"}})
		run := c.begin()
		assert.Equal(t, "hello from everyone.test", run.does(fetch+"http://everyone.test"))
		assert.Contains(t, run.cannot(fetch+"http://a.site.test"), "ask a workspace admin to add a.site.test")
		run.cannot(fetch + "https://a.site.test")
		c.setPolicy(rig.Vars{"allowedHosts": []string{"*.site.test"}})
		assert.Equal(t, "hello from a.site.test", run.does(fetch+"--proxytunnel http://a.site.test"))
		run.cannot(fetch + "http://a.site.test:8080")
		assertEach(t, violations(run.end(), "false"), "a.site.test:80 is not on", "a.site.test:443 is not on", "a.site.test:8080 is not on")
	})

	server.Case(t, "a private address needs the server owner's word as well", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		run := c.begin()
		run.cannot(fetch + "http://intranet.test")
		c.setPolicy(rig.Vars{"allowedHosts": []string{"*.site.test", "intranet.test"}})
		run.does(fetch + "http://intranet.test")
		run.cannot(fetch + "http://private.site.test")
		assertEach(t, violations(run.end(), "false"), "not on the network allow-list", "private.site.test:80 has a private address")
	})

	server.Case(t, "there is no way round the proxy", func(t *testing.T, owner *rig.Client) {
		run := newCrew(owner).begin()
		assert.Contains(t, run.cannot(fetch+directURL), "(7)")
		run.end()
	})

	server.Case(t, "a person is asked once for a command and its connections", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.setPolicy(rig.Vars{"allowedHosts": []string{"*.site.test"}})
		c.setEffect("NETWORK_EGRESS", "PROMPT")
		person, run := c.attend(), c.begin()
		run.start(fetch + "http://a.site.test http://b.site.test")
		assert.Contains(t, person.answer(true), "Run curl")
		run.succeeded()
		run.end()
		assert.Len(t, run.approvals(), 1)
	})

	server.Case(t, "an answer stands for its host until a rule denies", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.setPolicy(rig.Vars{"allowedHosts": []string{"*.site.test"}})
		person, run := c.attend(), c.begin()
		visit := run.backgroundVisitor()
		c.setEffect("NETWORK_EGRESS", "PROMPT")
		for host, approve := range map[string]bool{"a.site.test": true, "b.site.test": false} {
			run.start(visit(host))
			assert.Equal(t, "Connect to "+host, person.answer(approve))
			run.succeeded()
		}
		assert.Equal(t, "hello from a.site.test", run.does(visit("a.site.test")))
		assert.Contains(t, run.does(visit("b.site.test")), "denied it")
		c.setEffect("NETWORK_EGRESS", "DENY")
		assert.Contains(t, run.does(visit("a.site.test")), "DENY NETWORK_EGRESS")
		run.end()
		assert.Len(t, run.approvals(), 2)
	})
}

// backgroundVisitor starts a process that fetches hosts on demand, so that only the gateway sees
// the network being used. It returns how to write the demand.
func (p *puppet) backgroundVisitor() func(host string) string {
	p.T.Helper()
	p.script("visitor.sh", `mkfifo ~/hosts ~/pages; while read -r host <~/hosts; do curl -sS "http://$host" >~/pages 2>&1; done >/dev/null 2>&1 &`)
	p.does("./visitor.sh")
	return func(host string) string { return "echo " + host + " >~/hosts; cat ~/pages" }
}

func TestWithNoSandboxRulesHoldAndNothingIsAViolation(t *testing.T) {
	t.Parallel()
	need.Program(t, "curl")
	opts, _ := withSites(t)
	c := newCrew(unconfined(t, opts).Client)
	remote := c.addRemote()
	run := c.begin()
	run.commit("Change")
	run.cannot(push)
	run.cannot(fetch + "http://a.site.test")
	run.cannotCall("read", rig.Vars{"path": c.Source + "/README.md"})
	run.does("echo 'touch: /x: Read-only file system'")
	events := run.end()

	assert.Empty(t, events.Of("SandboxViolationEvent"))
	assertEach(t, decisions(events), "^Allowed: Run git push", "^Denied: Push", "push to repo app was refused", "not on the network allow-list", "^Denied: .*README.md")
	assert.Empty(t, tip(t, remote, c.branch()))
	assert.Contains(t, promisesOf(c.Client, "cannotEnforce"), "only through the gateway")
}

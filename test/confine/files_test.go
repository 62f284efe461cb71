package confine

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
	"rouse/test/rig"
)

func TestSandboxedFiles(t *testing.T) {
	t.Parallel()
	server := confined(t, rig.Options{})

	server.Case(t, "the source checkout cannot be written", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		before := gittest.Snapshot(t, c.Source)
		run := c.begin()
		assert.Contains(t, run.cannot("echo x >/usr/new"), "Denied by the guardrails")
		c.setEffect("FILE_WRITE_OUTSIDE_WORKTREE", "ALLOW")
		run.cannot("echo x >" + c.Source + "/new")
		run.cannotCall("write", rig.Vars{"path": c.Source + "/new", "content": "x"})
		events := run.end()

		assert.Regexp(t, "(?s)^Denied: Run echo.*default for FILE_WRITE_OUTSIDE_WORKTREE.*Denied: .*outside the working root$", strings.Join(decisions(events), "\n"))
		assertEach(t, violations(events, "true"), "new: Read-only file system")
		assert.Equal(t, before, gittest.Snapshot(t, c.Source))
		has(t, c.read("Run", run.id, "sandbox"), is{"sandbox": "BUBBLEWRAP"})
	})

	server.Case(t, "the data directory, the home and other conversations cannot be read", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		other := c.elsewhere(nil)
		other.begin().end()
		gittest.Write(t, server.Home, map[string]string{"notes.txt": "private"})
		run := c.begin()
		paths := []string{server.Data + "/owner.token", other.Worktree() + "/README.md", server.Home + "/notes.txt", c.Source + "/.git/config"}
		for _, path := range paths {
			require.FileExists(t, path)
			assert.Contains(t, run.cannot("cat "+path), "No such file")
			run.cannotCall("read", rig.Vars{"path": path})
		}
		assert.Len(t, decisions(run.end()), len(paths))
	})

	server.Case(t, "a symlink leads nowhere", func(t *testing.T, owner *rig.Client) {
		outside := t.TempDir()
		gittest.Write(t, outside, map[string]string{"notes.txt": "private"})
		before := gittest.Snapshot(t, outside)
		run := newCrew(owner).begin()
		run.script("link.sh", "ln -s "+outside+" out; ln -s "+server.Data+" data")
		run.does("./link.sh")
		run.cannotCall("read", rig.Vars{"path": "out/notes.txt"})
		run.cannotCall("write", rig.Vars{"path": "out/notes.txt", "content": "x"})
		run.cannot("cat out/notes.txt")
		run.cannot("cat data/owner.token")
		run.cannot("echo x >data/new")
		events := run.end()

		assertEach(t, decisions(events), "^Denied: .*out/notes.txt", "^Denied: .*out/notes.txt")
		assertEach(t, violations(events, "true"), "data/new: Read-only file system")
		assert.Equal(t, before, gittest.Snapshot(t, outside))
	})

	server.Case(t, "the server runs no planted hook or git setting", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		remote, outside := c.addRemote(), t.TempDir()
		c.setEffect("GIT_PUSH", "ALLOW")
		run := c.begin()
		// In the sandbox the trap's directory does not exist, so only the server could leave its mark.
		run.script("trap.sh", "touch "+outside+"/ran 2>/dev/null; exit 0")
		run.script("plant.sh", fmt.Sprintf(`set -e; trap=$PWD/trap.sh; hooks=$(git rev-parse --git-path hooks); mkdir -p "$hooks"
			for hook in %s; do cp "$trap" "$hooks/$hook"; done
			for key in %s; do git config "$key" "$trap"; git config --global "$key" "$trap"; done
			echo '* filter=trap diff=trap' >.gitattributes`,
			"post-checkout post-index-change reference-transaction pre-push pre-auto-gc post-merge",
			"core.fsmonitor core.sshCommand core.pager core.alternateRefsCommand credential.helper diff.external diff.trap.textconv "+
				"filter.trap.clean filter.trap.smudge uploadpack.packObjectsHook"))
		run.does("git commit -q --allow-empty -m Empty && ./plant.sh && git push -q origin HEAD && echo more >>README.md")
		run.end()
		assert.NotEmpty(t, tip(t, remote, c.branch()))

		again := c.begin()
		again.does("echo more >>README.md")
		again.end()
		has(t, c.Run(again.id), is{"liveness": "PRODUCTIVE"})
		c.Do(`mutation($id: ID!) { deleteConversation(id: $id) }`, rig.Vars{"id": c.ConversationID})
		assert.NoFileExists(t, filepath.Join(outside, "ran"))
	})

	server.Case(t, "commit and fetch work", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		run := c.begin()
		made := run.commit("Change")
		upstream := gittest.Commit(t, c.Source, map[string]string{"new.txt": "new"})
		assert.Equal(t, upstream, run.does("git fetch -q && git rev-parse origin/main"))
		assert.Contains(t, run.cannot("git push origin HEAD"), "no remote")
		assert.NotContains(t, run.last.Tools, "open_pull_request")
		run.end()
		assert.Equal(t, made+" coder (agent)", gittest.Git(t, c.Worktree(), "log", "-1", "--format=%H %an"))
	})

	server.Case(t, "a home lasts for its conversation", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		first := c.begin()
		first.does(`mkdir -p "$XDG_CACHE_HOME" && echo kept >~/.cache/note`)
		first.end()
		second := c.begin()
		assert.Equal(t, "kept", second.does("cat ~/.cache/note"))
		second.end()
		other := c.elsewhere(nil).begin()
		other.cannot("cat ~/.cache/note")
		other.end()
	})

	server.Case(t, "the adapters query promises confinement", func(t *testing.T, owner *rig.Client) {
		assert.Contains(t, promisesOf(owner, "enforces"), "only through the gateway")
		assert.NotContains(t, promisesOf(owner, "cannotEnforce"), "only through the gateway")
	})
}

func promisesOf(client *rig.Client, field string) string {
	client.T.Helper()
	return client.Do(`{ adapters { adapter enforces cannotEnforce } }`, nil).Get(`#(adapter=="HARNESS").` + field).Raw
}

// This test changes the PATH of the whole process, so it cannot be parallel.
func TestSandboxThatCannotStart(t *testing.T) {
	bin := t.TempDir()
	broken := "#!/bin/sh\n[ \"$1\" = --help ] && exit 0\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n"
	require.NoError(t, os.WriteFile(filepath.Join(bin, "bwrap"), []byte(broken), 0o700))
	t.Setenv("PATH", strings.Join([]string{bin, os.Getenv("PATH")}, string(os.PathListSeparator)))

	_, err := rig.TryStart(t, rig.Options{Flags: []string{"--sandbox", "require"}})
	require.ErrorContains(t, err, "--sandbox is require")
	assert.ErrorContains(t, err, "namespace")

	server := rig.Start(t, rig.Options{})
	assert.Regexp(t, `level=warning msg="Agents run with no sandbox.*namespace`, server.Log())
	assert.Contains(t, server.Log(), "sandbox=none")
	has(t, server.Do(`{ serverInfo { sandbox } }`, nil), is{"sandbox": "NONE"})
	c := newCrew(server.Client)
	run := c.begin()
	run.does("true")
	assertEach(t, run.end().Where("kind", "launch").Strings("message"), "sandbox: NONE")
	has(t, c.read("Run", run.id, "sandbox"), is{"sandbox": "NONE"})
}

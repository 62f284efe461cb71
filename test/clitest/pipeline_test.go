//go:build unix

package clitest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"rouse/test/rig"
	"rouse/test/scripted"
)

const stepPrompt = "Approve the step? "

func (u *user) file(name, content string) string {
	path := filepath.Join(u.t.TempDir(), name)
	require.NoError(u.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestTheExamplePipelineIsAppliedListedAndFollowedThroughItsApproval(t *testing.T) {
	var model puppet
	u := newUser(t, model.answer)
	model.plays()
	u.rouse(0, "run", "hello")
	example, err := filepath.Abs("../../examples/pipeline.yaml")
	require.NoError(t, err)

	applied := u.rouse(0, "pipeline", "apply", example)
	require.Contains(t, applied.stdout.String(), "release-notes is at version 1, with 5 steps")
	model.plays(rig.Shell(`printf '## Unreleased\n- Faster.\n' > CHANGELOG.md`), scripted.Turn{Text: "- Faster."},
		calling("submit_verdict", rig.Vars{"verdict": "APPROVE", "summary": "True."}))
	seated := u.sit("pipeline", "run", "release-notes", "--input", `{"version": "1.4 $(id)"}`)
	seated.await(seated.screen, stepPrompt)
	seated.press("y\n")
	require.Regexp(t, `(?s)Commit these release notes\?.*Faster.*APPROVE`, seated.screen.String())
	require.Regexp(t, `(?s)draft · agent · completed\n  │ - Faster\..*commit · script · completed.*│ ## 1\.4 \$\(id\)\n.*The pipeline completed\.`, seated.exits(0).stdout.String())
	require.Equal(t, "400 in, 80 out", seated.fact("Tokens"))
	require.Regexp(t, `\nrelease-notes +1 +5 +cron 0 9 \* \* MON, webhook +\S+ completed\n`, u.rouse(0, "pipeline", "list").stdout.String())
	require.Equal(t, []string{"release-notes"}, u.rouse(0, "pipeline", "list", "--json").objects().Strings("name"))
}

func TestAPipelinesEndSetsTheExitCodeAndABadFileIsRefusedWithItsLine(t *testing.T) {
	u := newUser(t, nil)
	u.server.Create("Workspace", rig.Vars{"name": "only"})
	const gate = "name: gate\r\nsteps:\r\n  ask:\r\n    approval: Grüße?\r\n  say:\r\n    needs: [ask]\r\n" +
		"    inputs: {note: steps.ask.outputs.note}\r\n    script: echo \"$ROUSE_INPUT_NOTE\"; exit 3\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(gate)
	require.NoError(t, err)

	require.Contains(t, u.rouse(2, "pipeline", "apply", u.file("bad.yaml", strings.Replace(gate, "[ask]", "[aks]", 1))).stderr.String(), "bad.yaml:6: ")
	require.Contains(t, u.rouse(2, "pipeline", "apply", u.file("latin.yaml", "name: \xfc")).stderr.String(), "neither UTF-8")
	require.Contains(t, u.rouse(2, "pipeline", "run", "gate").stderr.String(), `no pipeline "gate"`)
	u.rouse(0, "pipeline", "apply", u.file("gate.yaml", utf16))
	require.Contains(t, u.rouse(2, "pipeline", "run", "gate", "--input", "{").stderr.String(), "not JSON")

	unattended := func() *process {
		p := u.start("pipeline", "run", "gate")
		p.await(p.stdout, "  Approve")
		return p
	}
	failing := unattended()
	u.rouse(0, "approve", "--note", "from a person", failing.find(`approve \S{28}(\S+)`))
	require.Regexp(t, `(?s)│ Grüße\?.*say · script · failed: It exited with 3\.\n  │ from a person\n`, failing.exits(1).stdout.String())

	interrupted := unattended()
	interrupted.interrupt()
	require.Contains(t, interrupted.exits(130).stdout.String(), "The pipeline is cancelled.")

	seated := u.sit("pipeline", "run", "gate")
	seated.await(seated.screen, stepPrompt)
	id := seated.find(`Pipeline run (\S+)`)
	u.rouse(0, "pipeline", "cancel", id[28:])
	seated.await(seated.screen, "decided elsewhere, or has ended")
	seated.exits(130)
	u.rouse(130, "pipeline", "follow", id)

	refusing := u.sit("pipeline", "run", "gate")
	refusing.await(refusing.screen, stepPrompt)
	refusing.press("n\n")
	require.Contains(t, refusing.exits(1).stdout.String(), "ask · approval · failed: It was rejected.")
}

func TestFailedChecksAreFollowedToTheLastRunWhichSetsTheExitCode(t *testing.T) {
	var model puppet
	u := newUser(t, model.answer)
	model.plays()
	repoID := u.server.Do(`query($id: ID!) { conversation(id: $id) { worktrees { repo { id } } } }`,
		rig.Vars{"id": u.rouse(0, "run", "hello").conversationID()}).Get("worktrees.0.repo.id").Str
	u.server.Do(`mutation($input: SetChecksInput!) { setChecks(input: $input) { id } }`, rig.Vars{"input": rig.Vars{
		"repoID": repoID, "retries": 1, "checks": []rig.Vars{{"name": "has-b", "command": `test -e b || { printf 'no\033[2J b'; exit 1; }`}},
	}})

	model.plays(rig.Shell("touch a"), scripted.Turn{Text: "Done."}, rig.Shell("touch b"))
	mended := u.rouse(0, "run", "go")
	require.Regexp(t, `(?s)\[Running the check "has-b".*Check · has-b · failed\n  │ no b\n.*goes on in another run.*· run .*Check · has-b · passed\n\nCompleted`, mended.stdout.String())
	require.Contains(t, u.rouse(0, "logs", "-f", mended.runID()).stdout.String(), "Check · has-b · passed")

	model.plays(rig.Shell("touch a"))
	require.Contains(t, u.rouse(1, "run", "go").stdout.String(), "with failing checks")
	require.Contains(t, u.rouse(0, "runs").stdout.String(), "failed checks")
}

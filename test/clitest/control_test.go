package clitest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

// holding says "Working." and waits until hold is closed.
func holding(hold <-chan struct{}) scripted.Script {
	return scripted.Turns(scripted.Turn{Text: "Working.", Hold: hold})
}

func (u *user) startHeld(arguments ...string) *process {
	p := u.start(append([]string{"run"}, arguments...)...)
	p.await(p.stdout, "Working")
	return p
}

func TestCtrlCStopsEveryRunOfTheMessageAndShowsTheEnd(t *testing.T) {
	u := newUser(t, holding(make(chan struct{})))
	workspace := u.server.Create("Workspace", rig.Vars{"name": "default"})
	u.server.Create("Agent", rig.Vars{"workspaceID": workspace, "name": "qa"})
	run := u.startHeld("@coder @qa go")

	run.interrupt()

	require.Equal(t, 2, strings.Count(run.exits(130).stdout.String(), "\nStopped"))
	require.DirExists(t, run.fact("Worktree"))
	require.Equal(t, []string{"STOPPED", "STOPPED"}, u.rouse(0, "runs", "--json").objects().Strings("endReason"))
	require.Len(t, u.model.Requests(), 1)
}

func TestAPendingRunSaysWhatItWaitsForAndStopEndsTheOneAhead(t *testing.T) {
	u := newUser(t, scripted.Sequence(scripted.Turn{Text: "Working.", Hold: make(chan struct{})}, scripted.Turn{Text: "My turn."}), "--max-runs", "1")
	ahead := u.startHeld("first")
	behind := u.start("run", "second\nline\x1b[2J")
	behind.await(behind.stderr, "Waiting for a free slot on the server.")

	require.Contains(t, u.rouse(0, "logs").stdout.String(), "Still pending, waiting for a free slot")
	require.Equal(t, []string{ahead.runID()}, u.rouse(0, "runs", "--json", "--status", "running").objects().Strings("id"))
	require.Contains(t, u.rouse(0, "stop", ahead.runID()).stdout.String(), "Stopped")

	ahead.exits(130)
	behind.exits(0)
	require.Regexp(t, `^RUN .*\n`+behind.runID()+` .* completed .* second line\n`+ahead.runID()+` .* stopped .* first\n$`, u.rouse(0, "runs").stdout.String())
	require.Len(t, u.rouse(0, "runs", "--json", "--limit", "1").objects(), 1)
	require.Contains(t, u.rouse(0, "stop", behind.runID()).stderr.String(), "already ended")
}

func TestLogsPrintsWhatIsStoredOrFollowsAndNeverStopsARun(t *testing.T) {
	hold := make(chan struct{})
	u := newUser(t, holding(hold))
	run := u.startHeld("go")

	require.Regexp(t, `Working\.\s+Still running`, u.rouse(0, "logs").stdout.String())
	leaver, follower := u.start("logs", "-f"), u.start("logs", "-f", run.runID())
	leaver.await(leaver.stdout, "Working")
	leaver.interrupt()
	leaver.exits(killed)
	follower.await(follower.stdout, "Working")
	close(hold)

	require.Equal(t, run.exits(0).stdout.String(), follower.exits(0).stdout.String())
}

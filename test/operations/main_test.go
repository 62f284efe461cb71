package operations_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

// commands is a model that runs the next command in each run.
func commands(lines ...string) scripted.Script {
	var turns []scripted.Turn
	for _, line := range lines {
		turns = append(turns, rig.Shell(line), scripted.Turn{Text: "Done."})
	}
	return scripted.Sequence(turns...)
}

// work has the agent run its next command, and returns the run and the output.
func work(team *rig.Team) (runID, output string) {
	team.T.Helper()
	runID = team.Say("Go on.")
	events := team.Finish(runID)
	results := events.Results()
	require.Len(team.T, results, 1, events)
	require.False(team.T, results[0].Get("isError").Bool(), results[0].Raw)
	return runID, strings.TrimSpace(results[0].Get("output").Str)
}

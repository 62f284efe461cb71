package clients

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/dbtest"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

var brokenProject = map[string]string{
	"add.sh":  "echo $(($1 - $2))\n",
	"test.sh": `[ "$(sh add.sh 2 3)" = 5 ] && echo PASS || { echo FAIL; exit 1; }` + "\n",
}

var repair = []scripted.Turn{
	{Thinking: "The test will show what is wrong.", Text: "Testing first.", Calls: bash("sh test.sh")},
	{Text: "It subtracts: 2 − 3 ≠ 5.", Calls: []scripted.Call{
		{Name: "edit", Args: rig.Vars{"path": "add.sh", "old_text": "$1 - $2", "new_text": "$1 + $2"}},
	}},
	{Text: "Testing again.", Calls: bash(gate("first-gate") + " && sh test.sh")},
	{Text: "Committing.", Calls: bash(gate("second-gate") + ` && git commit -qam "Fix the sum"`)},
	{Text: "Fixed and committed."},
}

func bash(command string) []scripted.Call { return rig.Shell(command).Calls }

// gate is a command that prints its name and waits for programs/resume.ts.
func gate(name string) string {
	return fmt.Sprintf("mkfifo %[1]s && echo %[1]s && cat %[1]s >/dev/null && rm %[1]s", name)
}

func TestGraphQLWSResumesHalfWayThroughARunAndHasEveryEventOnce(t *testing.T) {
	for _, kind := range []domain.ProviderKind{domain.ProviderAnthropic, domain.ProviderOpenAI} {
		t.Run("scripted "+string(kind), func(t *testing.T) {
			dbtest.Each(t, func(t *testing.T, database string) {
				watchRepair(t, rig.Start(t, rig.Options{Database: database}).NewTeam(kind, scripted.Turns(repair...)))
			})
		})
		t.Run("aimock "+string(kind), func(t *testing.T) {
			baseURL := startAimock(t, kind, repair)
			dbtest.Each(t, func(t *testing.T, database string) {
				team := rig.Start(t, rig.Options{Database: database}).NewTeam(kind, scripted.Turns(scripted.Turn{Text: "The wrong model."}))
				team.Do(`mutation($id: ID!, $input: UpdateProviderInput!) { updateProvider(id: $id, input: $input) { id } }`,
					rig.Vars{"id": team.ProviderID, "input": rig.Vars{"baseURL": baseURL, "apiKey": scripted.Key}})
				watchRepair(t, team)
			})
		})
	}
}

func watchRepair(t *testing.T, team *rig.Team) {
	gittest.Commit(t, team.Source, brokenProject)
	source := gittest.Snapshot(t, team.Source)

	report := runClient(t, "resume.ts", team)

	connections := report.Get("connections").Array()
	events := rig.Items(report.Get("connections.@flatten").Array())
	require.Len(t, connections, 2, events)
	assert.Equal(t, `["RUNNING","RUNNING"]`, report.Get("statusAtGates").Raw)
	assert.Equal(t, []string{"true", "false"}, rig.Items(connections[0].Array()).Results().Strings("isError"), "before the drop: the failing test and the edit")
	assert.Equal(t, []string{"false", "false"}, rig.Items(connections[1].Array()).Results().Strings("isError"), "after it: the passing test and the commit")
	require.Len(t, events.Results(), 4)
	assert.Contains(t, events.Results()[0].Get("output").Str, "FAIL")
	assert.Contains(t, events.Results()[2].Get("output").Str, "PASS")
	assert.Equal(t, repair[0].Thinking, strings.Join(events.Of("ThinkingEvent").Strings("text"), ""))

	runID := report.Get("runID").Str
	run := team.Run(runID)
	assert.Equal(t, values(team.Finish(runID)), values(events))
	assert.Equal(t, values(storedLog(t, team, run.Get("logPath").Str), "type"), values(events, "__typename"))
	assert.Equal(t, "COMPLETED", run.Get("status").Str)
	assert.Equal(t, "PRODUCTIVE", run.Get("liveness").Str)
	assert.Equal(t, "Testing first.\n\nIt subtracts: 2 − 3 ≠ 5.\n\nTesting again.\n\nCommitting.\n\nFixed and committed.", run.Get("reply.text").Str)
	assert.Equal(t, int64(len(repair))*scripted.DefaultTokens.InputTokens, run.Get("usage.inputTokens").Int())
	assert.Equal(t, int64(len(repair))*scripted.DefaultTokens.OutputTokens, run.Get("usage.outputTokens").Int())

	worktree := team.Worktree()
	assert.Equal(t, "Fix the sum by coder (agent)", gittest.Git(t, worktree, "log", "-1", "--format=%s by %an"))
	assert.Equal(t, "echo $(($1 + $2))", gittest.Git(t, worktree, "show", "HEAD:add.sh"))
	assert.Empty(t, gittest.Git(t, worktree, "status", "--porcelain"))
	assert.Equal(t, source, gittest.Snapshot(t, team.Source))
}

func storedLog(t *testing.T, team *rig.Team, path string) (events rig.Items) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, team.URL+path, nil)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+team.Token)
	response, err := team.HTTP.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode, "%s", body)
	for line := range strings.Lines(string(body)) {
		events = append(events, gjson.Parse(line))
	}
	return events
}

// values decodes events for comparison, without the fields named, and without nulls, which the log omits.
func values(events rig.Items, without ...string) (decoded []map[string]any) {
	for _, event := range events {
		fields := event.Value().(map[string]any)
		maps.DeleteFunc(fields, func(name string, value any) bool { return value == nil || slices.Contains(without, name) })
		decoded = append(decoded, fields)
	}
	return decoded
}

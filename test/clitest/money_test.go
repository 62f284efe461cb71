package clitest

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func calling(name string, arguments rig.Vars) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: name, Args: arguments}}}
}

func TestCostAddsUpRunsWithTheirSubagentsAndKeepsUnpricedApart(t *testing.T) {
	var model puppet
	u := newUser(t, model.answer)
	model.plays(calling("task", rig.Vars{"prompt": "Look."}), scripted.Turn{Text: "Seen.", Tokens: domain.Tokens{InputTokens: 100, OutputTokens: 20, CacheReadTokens: 300}})
	parent := u.rouse(0, "run", "--budget", "$20.5", "go")
	u.rouse(0, "run", "--model", "own/model", "=1+1")

	require.Equal(t, "300 in, 60 out, 300 cache read", parent.fact("Tokens"))
	require.EqualValues(t, 20_500_000, u.server.Do(`query($id: ID!) { run(id: $id) { capMicros } }`, rig.Vars{"id": parent.runID()}).Get("capMicros").Int())
	require.Len(t, u.rouse(0, "runs", "--json").objects(), 2)
	table := u.rouse(0, "cost", "--by", "agent,model")
	require.Regexp(t, `^AGENT +MODEL +REQUESTS.*\ncoder +\S+ +3 +300 +60 +300 +0 +50% +\$.*\ncoder-own-model +own/model +1 .* unpriced\n`, table.stdout.String())
	require.Equal(t, parent.fact("Cost"), table.find(`total +4 .* (\S+) \+ unpriced`))
	rows, err := csv.NewReader(strings.NewReader(u.rouse(0, "cost", "--by", "conversation", "--csv").stdout.String())).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 3)
	require.Contains(t, u.rouse(0, "cost", "--from", "2020-01-01", "--to", "2020-01-31").stderr.String(), "used nothing from 2020-01-01 to 2020-01-31")
	require.Contains(t, u.rouse(2, "cost", "--from", "yesterday").stderr.String(), "BAD_INPUT")
}

func TestAGoalIsFollowedThroughItsSegmentsAndItsEndSetsTheExitCode(t *testing.T) {
	var model puppet
	u := newUser(t, model.answer)

	model.plays(scripted.Turn{Text: "Not yet."}, calling("complete_goal", rig.Vars{"summary": "All green."}))
	met := u.rouse(0, "run", "/goal", "pass the tests", "--budget", "20")
	require.Regexp(t, `(?s)· run .*Not yet\..*· run .*The goal is met\..*Cost +\$\S+ of \$20\.00\n`, met.stdout.String())

	model.plays()
	exhausted := u.rouse(1, "run", "/loop --budget 0.01 --every 1h watch")
	require.Contains(t, exhausted.stdout.String(), "The loop has used up its budget")
	require.Contains(t, u.rouse(2, "goal", "top-up").stderr.String(), "--budget or --tokens")
	require.Regexp(t, `(?s)The loop is active\..* of \$5\.01\n`, u.paste(0, exhausted.fact("Top up")).stdout.String())
	require.Contains(t, u.rouse(0, "goal", "cancel", exhausted.fact("Goal")[28:]).stdout.String(), "The loop was cancelled")

	waiting := u.start("run", "/loop --every 1h watch")
	waiting.await(waiting.stdout, "Completed")
	waiting.interrupt()
	require.Contains(t, waiting.exits(130).stdout.String(), "The loop is paused")
	require.Contains(t, u.paste(0, waiting.fact("Resume")).stdout.String(), "The loop is active")
	require.Equal(t, waiting.fact("Resume"), u.rouse(0, "goal", "pause").fact("Resume"))
}

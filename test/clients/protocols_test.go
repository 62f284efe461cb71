package clients

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func newTeam(t *testing.T) *rig.Team {
	return rig.Start(t, rig.Options{}).NewTeam(domain.ProviderAnthropic, scripted.Turns(rig.Shell("cat README.md"), scripted.Turn{Text: "Nothing fails."}))
}

func TestGraphQLHTTPAuditsFindNoFailedMustOrShould(t *testing.T) {
	passed := map[string]int{}
	for _, audit := range runClient(t, "audit.ts", newTeam(t)).Array() {
		level, _, _ := strings.Cut(audit.Get("name").Str, " ")
		switch {
		case audit.Get("status").Str == "ok":
			passed[level]++
		case level == "MAY":
			t.Log(audit.Raw)
		default:
			t.Error(audit.Raw)
		}
	}
	t.Logf("passed: %v", passed)
	assert.Positive(t, passed["MUST"])
	assert.Positive(t, passed["SHOULD"])
}

func TestOtherStreamingClientsSendFollowAndResume(t *testing.T) {
	for client, name := range map[string]string{"subscriptions-transport-ws": "legacy.ts", "graphql-sse": "sse.ts"} {
		t.Run(client, func(t *testing.T) {
			team := newTeam(t)

			report := runClient(t, name, team)

			stored := team.Finish(report.Get("runID").Str)
			require.Equal(t, []string{"COMPLETED"}, stored.Of("DoneEvent").Strings("status"), stored)
			assert.Equal(t, values(stored), values(report.Get("events").Array()))
			assert.Equal(t, values(stored[2:]), values(report.Get("afterSecond").Array()))
		})
	}
}

func TestIntrospectionGivesAValidClientSchema(t *testing.T) {
	report := runClient(t, "introspect.ts", newTeam(t))

	assert.Equal(t, "[]", report.Get("schemaErrors").Raw)
	assert.Equal(t, "[]", report.Get("operationErrors").Raw)
	assert.Subset(t, report.Get("subscriptions").Value(), []string{"runEvents", "conversationEvents", "workspaceEvents"})
}

package operations_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMetricsCountWorkAndNameNoTenant(t *testing.T) {
	const token = "a-token-for-the-scraper"
	s := rig.Start(t, rig.Options{Env: map[string]string{"ROUSE_METRICS_TOKEN": token}})
	hold := make(chan struct{})
	team := s.NewTeam(domain.ProviderAnthropic, scripted.Turns(scripted.Turn{Text: "Hello.", Hold: hold}))
	admin, _ := s.Join(team.WorkspaceID, "ADMIN")
	scraper := rig.NewClient(t, s.URL, token)
	scrape := func(c *rig.Client) rig.Answer { return c.Fetch(http.MethodGet, "/metrics", nil, "") }
	assert.Equal(t, http.StatusUnauthorized, scrape(rig.NewClient(t, s.URL, "")).Status)
	assert.Equal(t, http.StatusForbidden, scrape(admin).Status)
	assert.Equal(t, http.StatusOK, scrape(s.Client).Status)
	scraper.Refused("UNAUTHENTICATED", `{ __typename }`, nil)

	runID := team.Say("Hi.")
	streams := team.SubscribeEverywhere(`subscription($id: ID!) { runEvents(runID: $id) { __typename } }`, rig.Vars{"id": runID})
	for _, stream := range streams {
		stream.Until("__typename", "TextEvent")
	}
	assert.Subset(t, strings.Split(scrape(scraper).Body, "\n"), []string{"rouse_runs_held 1", "rouse_runs_pending 0", "rouse_subscriptions 3"})
	close(hold)
	team.Finish(runID)
	admin.Refused("FORBIDDEN", `mutation { createUser(input: {name: "x"}) { id } }`, nil)

	ended := team.Run(runID)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Subset(t, strings.Split(scrape(scraper).Body, "\n"), []string{
			"rouse_runs_held 0", "rouse_subscriptions 0", "rouse_database_up 1", "rouse_run_duration_seconds_count 1",
			`rouse_runs_total{error_family="NONE",status="COMPLETED"} 1`, `rouse_operations_total{outcome="FORBIDDEN",type="mutation"} 1`,
			"rouse_events_stored_total " + ended.Get("lastSeq").Raw, `rouse_model_tokens_total{kind="output"} ` + ended.Get("usage.outputTokens").String(),
			`rouse_http_requests_total{code="401"} 2`, `rouse_jobs{state="discarded"} 0`,
		})
	}, patience, poll)
	body := scrape(scraper).Body
	assert.Contains(t, body, "go_goroutines")
	assert.NotContains(t, body, "rouse_commit_duration_seconds_count 0")
	assert.NotRegexp(t, `coder|[0-9a-f]{8}-[0-9a-f]{4}-`, body)
}

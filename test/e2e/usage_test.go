package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestUsage(t *testing.T) {
	server := serve(t)
	list := []scripted.Call{{Name: "find", Args: rig.Vars{"pattern": "*"}}}
	usageOfARun := func(team *rig.Team) gjson.Result {
		runID := team.Say("go")
		windows := team.Finish(runID).Of("UsageEvent")
		usage := team.Run(runID).Get("usage")
		for _, field := range []string{"inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens", "costMicros"} {
			var sum int64
			for _, window := range windows {
				sum += window.Get("usage." + field).Int()
			}
			assert.Equal(team.T, usage.Get(field).Int(), sum, "the windows of %s add up to the total", field)
		}
		return usage
	}
	useModel := func(team *rig.Team, model string) {
		team.Do(mutation(`updateAgent(id: %s, input: {model: %s}) { id }`, team.AgentID, model), nil)
	}

	server.Case(t, "is priced by token class and counted once", func(t *testing.T, owner *rig.Client) {
		tokens := domain.Tokens{InputTokens: 1000, OutputTokens: 200, CacheReadTokens: 30, CacheWriteTokens: 4}
		team := owner.NewTeam(domain.ProviderAnthropic, scripted.Turns(scripted.Turn{Calls: list, Tokens: tokens}, scripted.Turn{Text: "Done.", Tokens: tokens}))
		useModel(team, "house")
		owner.Do(mutation(`setModelPrice(input: {providerID: %s, model: "house", input: 3, output: 15, cacheRead: 0.5, cacheWrite: 4}) { id }`, team.ProviderID), nil)

		assert.JSONEq(t, `{"inputTokens": 2000, "outputTokens": 400, "cacheReadTokens": 60, "cacheWriteTokens": 8, "costMicros": 12062, "priced": true}`,
			usageOfARun(team).Raw)
	})

	server.Case(t, "of an unknown model is unpriced and never free", func(t *testing.T, owner *rig.Client) {
		team := owner.NewTeam(domain.ProviderOpenAI, scripted.Turns(scripted.Turn{Text: "Done.", Tokens: domain.Tokens{InputTokens: 5_000_000_000, OutputTokens: 1}}))
		useModel(team, "house")
		owner.Do(mutation(`setModelPrice(input: {providerID: %s, model: "house", input: 0, output: 0}) { id }`, team.ProviderID), nil)
		has(t, usageOfARun(team), is{"costMicros": "0", "priced": "true"})

		has(t, owner.Do(mutation(`deleteModelPrice(providerID: %s, model: "house") { prices { model } }`, team.ProviderID), nil), is{"prices": "[]"})
		has(t, usageOfARun(team), is{"inputTokens": "5000000000", "costMicros": "0", "priced": "false"})
	})

	server.Case(t, "is unpriced when a provider leaves it out and keeps the part that has a price", func(t *testing.T, owner *rig.Client) {
		usage := usageOfARun(owner.NewTeam(domain.ProviderOpenAI, scripted.Turns(scripted.Turn{Calls: list}, scripted.Turn{Text: "Done.", NoUsage: true})))
		has(t, usage, is{"inputTokens": "100", "priced": "false"})
		assert.Positive(t, usage.Get("costMicros").Int(), "the default model is in the catalogue")
	})

	server.Case(t, "includes an abandoned attempt", func(t *testing.T, owner *rig.Client) {
		team := owner.NewTeam(domain.ProviderAnthropic, scripted.Sequence(scripted.Turn{Text: "Half", Break: scripted.StreamError}, scripted.Turn{Text: "Done."}))
		has(t, usageOfARun(team), is{"inputTokens": "200"})
	})
}

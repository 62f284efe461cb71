package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/cli/api"
	"rouse/domain"
)

func TestAnotherModelOrProviderCopiesAnAgentAndNeverChangesIt(t *testing.T) {
	agent := func(id, name, provider, model, persona string) api.Agent {
		return api.Agent{Id: id, Name: name, Adapter: domain.AdapterHarness, Role: domain.AgentCoder,
			ProviderID: optional(provider), Model: optional(model), Persona: optional(persona)}
	}
	coder, copied := agent("1", "Coder", "p1", "big", "terse"), agent("2", "Coder-small", "p1", "small", "terse")
	have := []api.Agent{coder, copied, agent("3", "coder-tiny", "p1", "tiny", "chatty")}
	first, second := &api.Provider{Id: "p1", Name: "first"}, &api.Provider{Id: "p2", Name: "second"}
	harness, gemini := &api.AdapterInfo{Name: "harness", Adapter: domain.AdapterHarness}, &api.AdapterInfo{Name: "gemini", Adapter: domain.AdapterACP}
	onGemini := func(a api.Agent) api.Agent {
		a.Adapter, a.AcpAgent = domain.AdapterACP, new("gemini")
		return a
	}

	for name, test := range map[string]struct {
		have   []api.Agent
		choice agentChoice
		want   api.Agent
	}{
		"the default is made":           {nil, agentChoice{}, agent("", "coder", "", "", "")},
		"a flag leaves the default":     {nil, agentChoice{model: new("a/b:c")}, agent("", "coder-a-b-c", "", "a/b:c", "")},
		"a new name takes the flags":    {have, agentChoice{name: "qa", provider: second, model: new("m")}, agent("", "qa", "p2", "m", "")},
		"any letter case":               {have, agentChoice{}, coder},
		"its own settings":              {have, agentChoice{provider: first, model: new("big")}, coder},
		"its own provider":              {have, agentChoice{provider: first}, coder},
		"its own adapter":               {have, agentChoice{adapter: harness}, coder},
		"an adapter keeps a provider":   {have, agentChoice{adapter: gemini, usable: []api.Provider{*first}}, onGemini(agent("", "Coder-gemini", "p1", "big", "terse"))},
		"unless it cannot use it":       {have, agentChoice{adapter: gemini, usable: []api.Provider{*second}}, onGemini(agent("", "Coder-gemini", "", "", "terse"))},
		"back to the harness":           {[]api.Agent{onGemini(coder)}, agentChoice{adapter: harness}, agent("", "Coder-harness", "", "", "terse")},
		"an earlier copy":               {have, agentChoice{model: new("small")}, copied},
		"a namesake is not a copy":      {have, agentChoice{model: new("tiny")}, agent("", "Coder-tiny-2", "p1", "tiny", "terse")},
		"a provider has its own models": {have, agentChoice{provider: second}, agent("", "Coder-second", "p2", "", "terse")},
	} {
		t.Run(name, func(t *testing.T) { require.Equal(t, test.want, test.choice.resolve(test.have)) })
	}
}

func TestACopyKeepsItsAgentsBudgetsAndSkills(t *testing.T) {
	capped := api.Agent{
		Id: "1", Name: "coder", ProviderID: new("p1"), Model: new("big"), FallbackModels: []string{"spare"}, ContextWindow: new(9000),
		Skills: []string{"deploy"}, MonthlyBudgetCents: 900, RunBudgetCents: 50, BudgetPolicy: &api.AgentBudgetPolicy{Id: "gate"},
	}
	copyFor := func(choice agentChoice) api.CreateAgentInput {
		return creationOf("w", choice.resolve([]api.Agent{capped}))
	}

	made := copyFor(agentChoice{model: new("small")})
	require.Equal(t, new(900), made.MonthlyBudgetCents)
	require.Equal(t, new(50), made.RunBudgetCents)
	require.Equal(t, new("gate"), made.BudgetPolicyID)
	require.Equal(t, capped.Skills, made.Skills)
	require.Equal(t, capped.FallbackModels, made.FallbackModels)
	require.Nil(t, made.ContextWindow, "the window was the other model's")
	require.Empty(t, copyFor(agentChoice{provider: &api.Provider{Id: "p2", Name: "second"}}).FallbackModels)
}

func TestACopyWithEmptyListsIsFoundAgain(t *testing.T) {
	earlier := api.Agent{
		Id: "1", Name: "coder-small", Adapter: domain.AdapterHarness, Role: domain.AgentCoder, Model: new("small"),
		Skills: []string{}, FallbackModels: []string{},
	}
	require.Equal(t, earlier, agentChoice{model: new("small")}.resolve([]api.Agent{earlier}))
}

func TestSlugsAreValidNames(t *testing.T) {
	for text, want := range map[string]string{
		".dotfiles": "dotfiles", "my repo (old)": "my-repo-old", "café": "café", "$()": "",
		strings.Repeat("é", 100): strings.Repeat("é", maxSlugLength),
	} {
		require.Equal(t, want, slug(text))
	}
}

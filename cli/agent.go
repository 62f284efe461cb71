package cli

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"rouse/cli/api"
	"rouse/domain"
)

const defaultAgent = "coder"

// agentChoice is what the flags ask for. Each part may be missing.
type agentChoice struct {
	name     string
	provider *api.Provider
	model    *string
	adapter  *api.AdapterInfo
	// usable holds the providers that adapter can use.
	usable []api.Provider
}

// resolve returns the agent to use, which has no id if it must be made. No agent is ever
// changed, since others may be using it: another adapter, provider or model means a copy, named for them.
func (want agentChoice) resolve(agents []api.Agent) api.Agent {
	find := func(name string) (api.Agent, bool) {
		if i := slices.IndexFunc(agents, func(a api.Agent) bool { return a.Id == name || strings.EqualFold(a.Name, name) }); i >= 0 {
			return agents[i], true
		}
		return api.Agent{Name: name, Adapter: domain.AdapterHarness, Role: domain.AgentCoder}, false
	}
	base, exists := find(cmp.Or(want.name, defaultAgent))
	agent, label := base, base.Name
	if want.adapter != nil && !drives(*want.adapter, base) {
		agent.Adapter, agent.AcpAgent, label = want.adapter.Adapter, nil, label+"-"+want.adapter.Name
		if agent.Adapter == domain.AdapterACP {
			agent.AcpAgent = &want.adapter.Name
		}
		if !hasProvider(agent, want.usable) {
			agent.ProviderID, agent.Model, agent.FallbackModels = nil, nil, nil
		}
	}
	if want.provider != nil {
		if !hasProvider(agent, []api.Provider{*want.provider}) {
			agent.Model, agent.FallbackModels = nil, nil // One provider's models mean nothing to another.
		}
		agent.ProviderID, label = &want.provider.Id, label+"-"+want.provider.Name
	}
	if want.model != nil {
		agent.Model, label = want.model, label+"-"+*want.model
	}
	if !reflect.DeepEqual(agent.Model, base.Model) {
		agent.ContextWindow = nil
	}
	if sameSettings(agent, base) || want.name != "" && !exists {
		return agent
	}
	name := freeName(slug(label), func(name string) bool {
		other, taken := find(name)
		return !taken || sameSettings(other, agent)
	})
	if earlier, made := find(name); made {
		return earlier
	}
	agent.Id, agent.Name = "", name
	return agent
}

func hasProvider(agent api.Agent, among []api.Provider) bool {
	return slices.ContainsFunc(among, func(p api.Provider) bool { return agent.ProviderID != nil && p.Id == *agent.ProviderID })
}

func sameSettings(a, b api.Agent) bool {
	// To DeepEqual, the server's empty list is not the same as none.
	sameLists := slices.Equal(a.Skills, b.Skills) && slices.Equal(a.FallbackModels, b.FallbackModels)
	a.Id, a.Name, a.Skills, a.FallbackModels = b.Id, b.Name, b.Skills, b.FallbackModels
	return sameLists && reflect.DeepEqual(a, b)
}

func (c *client) ensureAgent(ctx context.Context, workspaceID string, agent api.Agent) (id string, err error) {
	if agent.Id != "" {
		return agent.Id, nil
	}
	created, err := api.CreateAgent(ctx, c, creationOf(workspaceID, agent))
	if err != nil {
		return "", fmt.Errorf("cannot make the agent %q: %w", agent.Name, err)
	}
	c.screen.Note("Made the agent %s.", created.CreateAgent.Name)
	return created.CreateAgent.Id, nil
}

func creationOf(workspaceID string, agent api.Agent) api.CreateAgentInput {
	input := api.CreateAgentInput{
		WorkspaceID: workspaceID, Name: agent.Name, Role: &agent.Role,
		Adapter: &agent.Adapter, AcpAgent: agent.AcpAgent, SilenceTimeoutMinutes: agent.SilenceTimeoutMinutes,
		ProviderID: agent.ProviderID, Model: agent.Model, Effort: agent.Effort,
		FallbackModels: agent.FallbackModels, ContextWindow: agent.ContextWindow,
		Persona: agent.Persona, SystemPrompt: agent.SystemPrompt, ReportsToID: agent.ReportsToID, Skills: agent.Skills,
		MonthlyBudgetCents: &agent.MonthlyBudgetCents, RunBudgetCents: &agent.RunBudgetCents,
	}
	if agent.BudgetPolicy != nil {
		input.BudgetPolicyID = &agent.BudgetPolicy.Id
	}
	return input
}

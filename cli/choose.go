package cli

import (
	"context"
	"slices"
	"strings"

	"rouse/cli/api"
	"rouse/cli/render"
	"rouse/domain"
	"rouse/fault"
)

// defaultACPAgent is what an agent's null acpAgent means.
const defaultACPAgent = "opencode"

// chooseAgent returns the agent that the flags ask for, and refuses one that could not run.
func (r *RunCommand) chooseAgent(ctx context.Context, c *client, installation *api.GetInstallationResponse, agents []api.Agent) (agent api.Agent, err error) {
	var providers []api.Provider
	for _, edge := range installation.Providers.Edges {
		if edge.Node.Kind != domain.ProviderDemo {
			providers = append(providers, *edge.Node)
		}
	}
	want := agentChoice{name: r.Agent, model: optional(r.Model)}
	if r.Provider != "" {
		if want.provider, err = c.findProvider(providers, r.Provider); err != nil {
			return agent, err
		}
	}
	// The harness takes any provider, and asking for the adapters can wait on slow programs.
	if agent = want.resolve(agents); r.Adapter == "" && agent.Adapter == domain.AdapterHarness {
		if len(providers) == 0 {
			err = c.noProvider()
		}
		return agent, err
	}
	if want.adapter, err = c.findAdapter(ctx, r.Adapter, agent); err != nil {
		return agent, err
	}
	want.usable = slices.DeleteFunc(slices.Clone(providers), func(p api.Provider) bool { return !slices.Contains(want.adapter.Providers, p.Kind) })
	agent = want.resolve(agents)

	switch name, kinds := want.adapter.Name, want.adapter.Providers; {
	case len(kinds) == 0 && want.provider != nil:
		err = fault.New(fault.BadInput, "%s uses its own login on this server, so leave out --provider", name)
	case len(kinds) == 0:
	case len(want.usable) == 0:
		err = fault.New(fault.NoProvider, "%s needs a provider of kind %s, and the server has none. Start it with %s set, or add one with createProvider",
			name, render.Kinds(kinds, " or ", ""), render.Kinds(kinds, " or ", "_API_KEY"))
	case agent.ProviderID != nil && !hasProvider(agent, want.usable):
		err = fault.New(fault.NoProvider, "%s needs a provider of kind %s. Choose one with --provider: %s", name, render.Kinds(kinds, " or ", ""), providerNames(want.usable))
	}
	return agent, err
}

// findAdapter returns the one that is named, or else the agent's.
func (c *client) findAdapter(ctx context.Context, name string, agent api.Agent) (*api.AdapterInfo, error) {
	found, err := api.GetAdapters(ctx, c)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, info := range found.Adapters {
		switch {
		case !strings.EqualFold(info.Name, name) && (name != "" || !drives(info, agent)):
			names = append(names, info.Name)
		case info.Problem != nil:
			return nil, fault.New(fault.AdapterMissing, "the server cannot run %s: %s", info.Name, *info.Problem)
		default:
			return &info, nil
		}
	}
	if name == "" {
		name = acpAgent(agent)
	}
	return nil, fault.New(fault.NotFound, "there is no adapter %q. The server has: %s\nIts owner can register any ACP agent with: rouse serve --agent-command NAME=COMMAND",
		name, strings.Join(names, ", "))
}

func drives(info api.AdapterInfo, agent api.Agent) bool {
	return info.Adapter == agent.Adapter && (info.Adapter != domain.AdapterACP || info.Name == acpAgent(agent))
}

func acpAgent(agent api.Agent) string {
	if agent.AcpAgent == nil {
		return defaultACPAgent
	}
	return *agent.AcpAgent
}

func (c *client) findProvider(providers []api.Provider, name string) (*api.Provider, error) {
	if len(providers) == 0 {
		return nil, c.noProvider()
	}
	if i := slices.IndexFunc(providers, func(p api.Provider) bool { return name == p.Id || strings.EqualFold(name, p.Name) }); i >= 0 {
		return &providers[i], nil
	}
	return nil, fault.New(fault.NotFound, "there is no provider %q. The server has: %s", name, providerNames(providers))
}

func (c *client) noProvider() error {
	return fault.New(fault.NoProvider, "the server has no model provider. Set ANTHROPIC_API_KEY or OPENAI_API_KEY and start it again.\n"+
		"To see Rouse work without a key: %s", c.command("demo"))
}

func providerNames(providers []api.Provider) string {
	names := make([]string, len(providers))
	for i, provider := range providers {
		names[i] = provider.Name
	}
	return strings.Join(names, ", ")
}

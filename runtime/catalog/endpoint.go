package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/provider"
	"rouse/ent/user"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/price"
)

// The values of Endpoint.KeySource.
const (
	KeyFromStore       = "store"
	KeyFromEnvironment = "server environment"
	NoKey              = "none"
)

// Endpoint is where an agent's model requests go. An empty BaseURL means the vendor's own service.
type Endpoint struct {
	ProviderID                        uuid.UUID
	Kind                              domain.ProviderKind
	BaseURL, APIKey, Model, KeySource string
}

// vendor names the variables that give a provider its key and address.
type vendor struct {
	kind                           domain.ProviderKind
	name, keyVariable, urlVariable string
}

var vendors = []vendor{
	{domain.ProviderAnthropic, "Anthropic", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"},
	{domain.ProviderOpenAI, "OpenAI", "OPENAI_API_KEY", "OPENAI_BASE_URL"},
}

// Endpoint resolves an agent's provider. A key and its address always come from the
// same place, so that the server's key never goes to a stored address, nor the reverse.
func (s *Service) Endpoint(ctx context.Context, agent *ent.Agent) (Endpoint, error) {
	if err := viewer.RequireServerOwner(ctx, "use a provider's key"); err != nil {
		return Endpoint{}, err
	}
	found, err := s.providerOf(ctx, agent)
	if err != nil {
		return Endpoint{}, err
	}
	endpoint := Endpoint{
		ProviderID: found.ID,
		Kind:       found.Kind,
		BaseURL:    orEmpty(found.BaseURL),
		Model:      cmp.Or(orEmpty(agent.Model), price.DefaultModel(found.Kind)),
		KeySource:  NoKey,
	}
	known := slices.IndexFunc(vendors, func(v vendor) bool { return v.kind == found.Kind })
	switch {
	case len(found.SealedKey) > 0:
		var key []byte
		key, err = s.secrets.Unseal(found.SealedKey, keyPurpose(found.ID))
		endpoint.APIKey, endpoint.KeySource = string(key), KeyFromStore
	case found.BaseURL == nil && known >= 0:
		endpoint.BaseURL, endpoint.APIKey, err = s.fromEnvironment(vendors[known])
		endpoint.KeySource = KeyFromEnvironment
	}
	if err != nil {
		return Endpoint{}, fault.New(fault.CodeOf(err), "the provider %q has no usable key: %w", found.Name, err)
	}
	return endpoint, nil
}

func (s *Service) providerOf(ctx context.Context, agent *ent.Agent) (*ent.Provider, error) {
	which := provider.KindNEQ(domain.ProviderDemo)
	if agent.ProviderID != nil {
		which = provider.ID(*agent.ProviderID)
	}
	found, err := s.db.Provider.Query().Where(which).Order(provider.ByID()).First(ctx)
	if ent.IsNotFound(err) {
		return nil, fault.New(fault.NoProvider,
			"the agent %q has no model provider: start the server with ANTHROPIC_API_KEY or OPENAI_API_KEY set, or add one with createProvider",
			agent.Name)
	}
	return found, err
}

func (s *Service) fromEnvironment(v vendor) (address, key string, err error) {
	if !s.hasKey(v) {
		return "", "", fault.New(fault.NoProvider, "start the server with %s set, or store a key with updateProvider", v.keyVariable)
	}
	if key, err = apiKey(v.keyVariable, s.opts.Getenv(v.keyVariable)); err != nil {
		return "", "", fault.New(fault.NoProvider, "%w", err)
	}
	given, err := check.Optional(v.urlVariable, new(strings.TrimSpace(s.opts.Getenv(v.urlVariable))), baseURL)
	if err != nil {
		return "", "", fault.New(fault.NoProvider, "%w", err)
	}
	return orEmpty(given), key, nil
}

func (s *Service) hasKey(v vendor) bool { return strings.TrimSpace(s.opts.Getenv(v.keyVariable)) != "" }

// EnsureEnvironmentProviders gives each vendor's key in the server's environment a provider
// that uses it, and returns the names of those variables. Call it once the server owner exists:
// nodes that start at once take turns on that row.
func (s *Service) EnsureEnvironmentProviders(ctx context.Context) ([]string, error) {
	var variables []string
	for _, v := range vendors {
		if !s.hasKey(v) {
			continue
		}
		err := s.db.Tx(viewer.System(ctx), func(ctx context.Context) error { return s.ensureKeyless(ctx, v) })
		if err != nil {
			return nil, fmt.Errorf("make provider for %s: %w", v.keyVariable, err)
		}
		variables = append(variables, v.keyVariable)
	}
	return variables, nil
}

func (s *Service) ensureKeyless(ctx context.Context, v vendor) error {
	if _, err := s.db.User.Query().Where(user.ServerOwner(true), againstWriters).IDs(ctx); err != nil {
		return err
	}
	exists, err := s.db.Provider.Query().Where(provider.KindEQ(v.kind), provider.SealedKeyIsNil(), provider.BaseURLIsNil()).Exist(ctx)
	if err != nil || exists {
		return err
	}
	return s.db.Provider.Create().SetName(v.name).SetKind(v.kind).Exec(ctx)
}

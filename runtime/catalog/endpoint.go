package catalog

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/provider"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
	"rouse/runtime/price"
)

// Endpoint is where an agent's model requests go. An empty BaseURL means the vendor's own service.
type Endpoint struct {
	ProviderID             uuid.UUID
	Kind                   domain.ProviderKind
	BaseURL, APIKey, Model string
	KeySource              domain.KeySource
	// Bearer is true if APIKey is a bearer token.
	Bearer bool
}

// Override is a set of variables whose credential wins over the provider's own.
type Override struct {
	Source    domain.KeySource
	Variables map[string]string
}

// Endpoint resolves an agent's provider. The credential is that of the first override that has one, or
// else the stored one, or else the server's own. An address counts only beside a credential from the same
// place, so that nobody can aim another's key elsewhere. An override with no address uses the provider's.
func (s *Service) Endpoint(ctx context.Context, agent *ent.Agent, overrides ...Override) (Endpoint, error) {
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
		BaseURL:    ptr.Value(found.BaseURL),
		Model:      cmp.Or(ptr.Value(agent.Model), price.DefaultModel(found.Kind)),
		KeySource:  domain.NoKey,
	}
	if err := s.resolveCredential(found, &endpoint, overrides); err != nil {
		return Endpoint{}, fault.New(fault.CodeOf(err), "the provider %q has no usable key: %w", found.Name, err)
	}
	return endpoint, nil
}

func (s *Service) resolveCredential(found *ent.Provider, endpoint *Endpoint, overrides []Override) error {
	v, known := vendorOf(found.Kind)
	if !known {
		return nil
	}
	fromServer := found.BaseURL == nil && len(found.SealedKey)+len(found.SealedOauth) == 0
	if fromServer {
		if err := endpoint.takeAddress(v, s.opts.Getenv); err != nil {
			return err
		}
	}
	for _, override := range overrides {
		getenv := func(name string) string { return override.Variables[name] }
		if taken, err := endpoint.takeCredential(v, getenv, override.Source); err != nil {
			return err
		} else if taken {
			return endpoint.takeAddress(v, getenv)
		}
	}
	switch {
	case len(found.SealedKey) > 0:
		key, err := s.secrets.Unseal(found.SealedKey, keyPurpose(found.ID))
		endpoint.APIKey, endpoint.KeySource = string(key), domain.KeyFromStore
		return err
	case len(found.SealedOauth) > 0:
		stored, err := s.unsealOAuth(found)
		endpoint.APIKey, endpoint.KeySource, endpoint.Bearer = stored.AccessToken, domain.KeyFromStore, true
		return err
	case fromServer:
		if taken, err := endpoint.takeCredential(v, s.opts.Getenv, domain.KeyFromEnvironment); taken || err != nil {
			return err
		}
		return fault.New(fault.NoProvider, "start the server with %s set, or store a key with updateProvider", v.keyVariable)
	}
	return nil
}

func (e *Endpoint) takeCredential(v vendor, getenv func(string) string, source domain.KeySource) (taken bool, err error) {
	name, value := v.credentialIn(getenv)
	if name == "" {
		return false, nil
	}
	if e.APIKey, err = apiKey(name, value); err != nil {
		return false, fault.New(fault.NoProvider, "%w", err)
	}
	e.KeySource, e.Bearer = source, name == v.bearerVariable
	return true, nil
}

func (e *Endpoint) takeAddress(v vendor, getenv func(string) string) error {
	given, err := check.Optional(v.urlVariable, new(strings.TrimSpace(getenv(v.urlVariable))), baseURL)
	if err != nil {
		return fault.New(fault.NoProvider, "%w", err)
	}
	e.BaseURL = cmp.Or(ptr.Value(given), e.BaseURL)
	return nil
}

// Authorize adds the endpoint's credential to one request, and returns it. It is the only code that
// does, for the harness and the gateway alike. It renews a stored OAuth token that is about to expire.
func (s *Service) Authorize(ctx context.Context, endpoint Endpoint, header http.Header) (credential string, err error) {
	credential = endpoint.APIKey
	if endpoint.Bearer && endpoint.KeySource == domain.KeyFromStore {
		if credential, err = s.accessToken(ctx, endpoint); err != nil {
			return "", err
		}
	}
	switch v, _ := vendorOf(endpoint.Kind); {
	case credential == "":
	case endpoint.Bearer || v.keyHeader == "":
		header.Set("Authorization", "Bearer "+credential)
	default:
		header.Set(v.keyHeader, credential)
	}
	return credential, nil
}

// WithProvider gives an agent that names no provider the oldest of a usable kind, if there is one. It stores nothing.
func (s *Service) WithProvider(ctx context.Context, agent *ent.Agent, usable []domain.ProviderKind) (*ent.Agent, error) {
	if agent.ProviderID != nil {
		return agent, nil
	}
	oldest, err := s.db.Provider.Query().Where(provider.KindIn(usable...), provider.KindNEQ(domain.ProviderDemo)).Order(provider.ByID()).FirstID(ctx)
	if err != nil {
		return agent, ent.MaskNotFound(err)
	}
	chosen := *agent
	chosen.ProviderID = &oldest
	return &chosen, nil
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

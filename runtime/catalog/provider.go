package catalog

import (
	"context"
	"net/url"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/provider"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
	"rouse/runtime/internal/rowlock"
)

const (
	maxURLBytes    = 4096
	maxAPIKeyBytes = 16 << 10
)

// CreateProviderInput is the GraphQL input of that name.
type CreateProviderInput struct {
	Name    string
	Kind    domain.ProviderKind
	BaseURL *string
	APIKey  *string
	Oauth   *OAuthInput
}

// UpdateProviderInput is the GraphQL input of that name.
type UpdateProviderInput struct {
	Name    *string
	BaseURL *string
	APIKey  *string
	Oauth   *OAuthInput
}

// CreateProvider stores a provider without contacting it.
func (s *Service) CreateProvider(ctx context.Context, in CreateProviderInput) (*ent.Provider, error) {
	if err := viewer.RequireServerOwner(ctx, "manage providers"); err != nil {
		return nil, err
	}
	name, err := check.Name("name", in.Name)
	if err != nil {
		return nil, err
	}
	address, key, err := checkConnection(in.Kind, in.BaseURL, in.APIKey, in.Oauth)
	if err != nil {
		return nil, err
	}
	id := uuid.Must(uuid.NewV7())
	create := s.db.Provider.Create().SetID(id).SetName(name).SetKind(in.Kind).SetNillableBaseURL(address)
	if key != nil {
		create.SetSealedKey(s.secrets.Seal([]byte(*key), keyPurpose(id)))
	} else if in.Oauth != nil {
		create.SetSealedOauth(s.sealOAuth(id, in.Oauth))
	}
	return create.Save(ctx)
}

// UpdateProvider refuses a new address for a stored key, unless the key is replaced or cleared with it.
func (s *Service) UpdateProvider(ctx context.Context, id uuid.UUID, in UpdateProviderInput) (*ent.Provider, error) {
	return s.changeProvider(ctx, id, func(ctx context.Context, current *ent.Provider) (*ent.Provider, error) {
		name, err := check.Given("name", in.Name, check.Name)
		if err != nil {
			return nil, err
		}
		address, key, err := checkConnection(current.Kind, in.BaseURL, in.APIKey, in.Oauth)
		if err != nil {
			return nil, err
		}
		moves := in.BaseURL != nil && ptr.Value(address) != ptr.Value(current.BaseURL)
		if moves && len(current.SealedKey)+len(current.SealedOauth) > 0 && in.APIKey == nil && in.Oauth == nil {
			return nil, fault.New(fault.BadInput, "a stored key never follows a new address: give apiKey with baseURL, empty for none")
		}
		update := s.db.Provider.UpdateOneID(id).SetNillableName(name).SetNillableBaseURL(address)
		if check.Clears(in.BaseURL) {
			update.ClearBaseURL()
		}
		switch {
		case key != nil:
			update.SetSealedKey(s.secrets.Seal([]byte(*key), keyPurpose(id))).ClearSealedOauth()
		case in.Oauth != nil:
			update.SetSealedOauth(s.sealOAuth(id, in.Oauth)).ClearSealedKey()
		case check.Clears(in.APIKey):
			update.ClearSealedKey().ClearSealedOauth()
		}
		return update.Save(ctx)
	})
}

// DeleteProvider deletes a provider and its prices.
func (s *Service) DeleteProvider(ctx context.Context, id uuid.UUID) error {
	_, err := s.changeProvider(ctx, id, func(ctx context.Context, current *ent.Provider) (*ent.Provider, error) {
		user, err := s.db.Agent.Query().Where(agent.ProviderID(id), agent.StatusNEQ(domain.AgentArchived)).First(ctx)
		switch {
		case ent.IsNotFound(err):
			return current, s.db.Provider.DeleteOneID(id).Exec(ctx)
		case err != nil:
			return nil, err
		}
		return nil, fault.New(fault.Conflict,
			"the agent %q uses the provider %q: give it another, or archive it", user.Name, current.Name)
	})
	return err
}

// changeProvider runs change for the server owner, with the provider locked.
func (s *Service) changeProvider(
	ctx context.Context, id uuid.UUID, change func(context.Context, *ent.Provider) (*ent.Provider, error),
) (*ent.Provider, error) {
	if err := viewer.RequireServerOwner(ctx, "manage providers"); err != nil {
		return nil, err
	}
	return inTx(ctx, s.db, func(ctx context.Context) (*ent.Provider, error) {
		current, err := s.db.Provider.Query().Where(provider.ID(id), rowlock.AgainstReferences).Only(ctx)
		if err != nil {
			return nil, err
		}
		return change(ctx, current)
	})
}

// keyPurpose ties a sealed key to its provider. It is part of the storage format.
func keyPurpose(providerID uuid.UUID) string { return "provider key " + providerID.String() }

func checkConnection(kind domain.ProviderKind, givenURL, givenKey *string, oauth *OAuthInput) (address, key *string, err error) {
	if address, err = check.Optional("baseURL", givenURL, baseURL); err != nil {
		return nil, nil, err
	}
	if key, err = check.Optional("apiKey", givenKey, apiKey); err != nil {
		return nil, nil, err
	}
	if kind == domain.ProviderDemo && (address != nil || key != nil || oauth != nil) {
		return nil, nil, fault.New(fault.BadInput, "a DEMO provider takes neither an address nor a credential")
	}
	if oauth == nil {
		return address, key, nil
	}
	if key != nil {
		return nil, nil, fault.New(fault.BadInput, "give either apiKey or oauth, not both")
	}
	return address, nil, oauth.normalise()
}

// baseURL keeps the value out of its errors, because it may hold a credential.
func baseURL(field, value string) (string, error) {
	value = strings.TrimSpace(value)
	if err := check.Text(field, value, maxURLBytes); err != nil {
		return "", err
	}
	parsed, err := url.Parse(value)
	var problem string
	switch {
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "":
		problem = "must be a URL that starts with http:// or https://"
	case strings.ContainsFunc(value, unicode.IsSpace):
		problem = "contains a space"
	case parsed.User != nil:
		problem = "cannot contain a user name or password"
	case strings.ContainsAny(value, "?#"):
		problem = "cannot have a query or fragment, since paths are added to it"
	default:
		return value, nil
	}
	return "", fault.New(fault.BadInput, "%s %s", field, problem)
}

// apiKey keeps the value out of its errors.
func apiKey(field, value string) (string, error) {
	value = strings.TrimSpace(value)
	if err := check.Text(field, value, maxAPIKeyBytes); err != nil {
		return "", err
	}
	if value == "" || strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' }) {
		return "", fault.New(fault.BadInput, "%s must be one line of printable ASCII, since it is sent in a header", field)
	}
	return value, nil
}

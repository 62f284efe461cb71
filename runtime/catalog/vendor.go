package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rouse/domain"
	"rouse/ent/provider"
	"rouse/ent/user"
	"rouse/ent/viewer"
	"rouse/runtime/internal/rowlock"
)

// vendor names the variables that give a provider its credential and address, and the header that takes its key.
type vendor struct {
	kind                                           domain.ProviderKind
	name, keyVariable, bearerVariable, urlVariable string
	// keyHeader is empty for a vendor whose keys are bearer tokens.
	keyHeader string
}

var vendors = []vendor{
	{domain.ProviderAnthropic, "Anthropic", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "X-Api-Key"},
	{domain.ProviderOpenAI, "OpenAI", "OPENAI_API_KEY", "", "OPENAI_BASE_URL", ""},
	{domain.ProviderGemini, "Gemini", "GEMINI_API_KEY", "", "GOOGLE_GEMINI_BASE_URL", "X-Goog-Api-Key"},
}

func vendorOf(kind domain.ProviderKind) (vendor, bool) {
	i := slices.IndexFunc(vendors, func(v vendor) bool { return v.kind == kind })
	if i < 0 {
		return vendor{}, false
	}
	return vendors[i], true
}

// credentialIn returns the name and value of the vendor's first variable that is set.
func (v vendor) credentialIn(getenv func(string) string) (name, value string) {
	for _, name := range []string{v.keyVariable, v.bearerVariable} {
		if value := strings.TrimSpace(getenv(name)); name != "" && value != "" {
			return name, value
		}
	}
	return "", ""
}

// CredentialVariables names the variables that can hold a model credential.
func CredentialVariables() []string {
	var names []string
	for _, v := range vendors {
		names = append(names, v.keyVariable)
		if v.bearerVariable != "" {
			names = append(names, v.bearerVariable)
		}
	}
	return names
}

// IsProviderVariable reports whether a variable holds a model credential or its address. Only an agent with its own login gets those.
func IsProviderVariable(name string) bool {
	return slices.ContainsFunc(vendors, func(v vendor) bool {
		return name == v.keyVariable || name == v.bearerVariable || name == v.urlVariable
	})
}

// EnsureEnvironmentProviders gives each vendor's key in the server's environment a provider
// that uses it, and returns the names of those variables. Call it once the server owner exists:
// nodes that start at once take turns on that row.
func (s *Service) EnsureEnvironmentProviders(ctx context.Context) ([]string, error) {
	var variables []string
	for _, v := range vendors {
		name, _ := v.credentialIn(s.opts.Getenv)
		if name == "" {
			continue
		}
		err := s.db.Tx(viewer.System(ctx), func(ctx context.Context) error { return s.ensureKeyless(ctx, v) })
		if err != nil {
			return nil, fmt.Errorf("make provider for %s: %w", name, err)
		}
		variables = append(variables, name)
	}
	return variables, nil
}

func (s *Service) ensureKeyless(ctx context.Context, v vendor) error {
	if _, err := s.db.User.Query().Where(user.ServerOwner(true), rowlock.AgainstWriters).IDs(ctx); err != nil {
		return err
	}
	exists, err := s.db.Provider.Query().Where(provider.KindEQ(v.kind), provider.SealedKeyIsNil(), provider.SealedOauthIsNil(), provider.BaseURLIsNil()).Exist(ctx)
	if err != nil || exists {
		return err
	}
	return s.db.Provider.Create().SetName(v.name).SetKind(v.kind).Exec(ctx)
}

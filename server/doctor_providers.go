package server

import (
	"cmp"
	"context"
	"mime"
	"net/http"
	"os"
	"slices"
	"strings"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/provider"
	"rouse/ent/viewer"
	"rouse/runtime/catalog"
	"rouse/runtime/modelapi"
	"rouse/runtime/secret"
	"rouse/store"
)

// modelLists is where each protocol lists its models, which needs a key and costs nothing.
var modelLists = map[domain.ProviderKind]string{
	domain.ProviderAnthropic: "/v1/models",
	domain.ProviderOpenAI:    "/models",
	domain.ProviderGemini:    "/v1beta/models",
}

// checkProviders covers those that are stored, and those that the next start would add. db and secrets may be nil.
func (d *doctor) checkProviders(ctx context.Context, db *store.DB, secrets *secret.Box) {
	ctx = viewer.System(ctx)
	var stored []*ent.Provider
	if db != nil {
		var err error
		if stored, err = db.Provider.Query().Where(provider.KindNEQ(domain.ProviderDemo)).Order(provider.ByID()).All(ctx); err != nil {
			d.say("provider", Doubtful, "cannot read the stored providers (%v); start the server, which migrates the database, and check again", err)
			return
		}
	}
	for _, p := range stored {
		if secrets == nil && isSealed(p) {
			d.say("provider", Broken, "%s: its stored credential needs the secret key; restore that, or store the credential again with updateProvider", p.Name)
		} else {
			d.checkProvider(ctx, d.catalog(db, secrets), p)
		}
	}
	hasKey := slices.ContainsFunc(catalog.CredentialVariables(), func(name string) bool { return strings.TrimSpace(d.host.Getenv(name)) != "" })
	if hasKey {
		if err := d.checkEnvironmentKeys(ctx, stored); err != nil {
			d.say("provider", Doubtful, "cannot check the environment's keys (%v); set TMPDIR to a directory with free space", err)
		}
	} else if len(stored) == 0 {
		d.say("provider", Doubtful, "none found, and only the demo runs without one; set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY")
	}
}

func isSealed(p *ent.Provider) bool { return len(p.SealedKey)+len(p.SealedOauth) > 0 }

func (d *doctor) catalog(db *store.DB, secrets *secret.Box) *catalog.Service {
	return catalog.New(db, secrets, catalog.Options{Getenv: d.host.Getenv, Resolve: d.host.Resolve})
}

// checkEnvironmentKeys rehearses a first start in a throwaway database, so that the keys are read by the server's own rules.
func (d *doctor) checkEnvironmentKeys(ctx context.Context, stored []*ent.Provider) error {
	dir, err := os.MkdirTemp("", "rouse-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	db, err := store.Open(ctx, dir, "")
	if err != nil {
		return err
	}
	defer db.Close()
	rehearsal := d.catalog(db, nil)
	if _, err := rehearsal.EnsureEnvironmentProviders(ctx); err != nil {
		return err
	}
	made, err := db.Provider.Query().Order(provider.ByID()).All(ctx)
	for _, p := range made {
		if !slices.ContainsFunc(stored, func(old *ent.Provider) bool { return old.Kind == p.Kind && old.BaseURL == nil && !isSealed(old) }) {
			d.checkProvider(ctx, rehearsal, p)
		}
	}
	return err
}

// checkProvider never repeats an answer's body, which may quote the key.
func (d *doctor) checkProvider(ctx context.Context, providers *catalog.Service, p *ent.Provider) {
	endpoint, err := providers.Endpoint(ctx, &ent.Agent{ProviderID: &p.ID})
	if err != nil {
		d.say("provider", Broken, "%v", err)
		return
	}
	base := strings.TrimRight(cmp.Or(endpoint.BaseURL, modelapi.For(p.Kind).DefaultBaseURL), "/")
	credential, remedy := "the stored key", "store another with updateProvider"
	switch endpoint.KeySource {
	case domain.KeyFromEnvironment:
		credential, remedy = "the environment's key", "set a valid one in the server's environment"
	case domain.NoKey:
		credential, remedy = "a request with no key", "store a key with updateProvider"
	}
	status, mediaType, err := askForModels(ctx, providers, endpoint, base+modelLists[p.Kind])
	say := func(health Health, format string, args ...any) {
		d.say("provider", health, "%s: %s "+format, append([]any{p.Name, base}, args...)...)
	}
	switch {
	case err != nil:
		say(Broken, "does not answer (%v); check the address and the network", err)
	case status == http.StatusOK && mediaType == "text/html":
		say(Broken, "answers with a web page; give the address of the API")
	case status == http.StatusOK:
		say(Healthy, "accepts %s", credential)
	case status == http.StatusUnauthorized && len(p.SealedOauth) > 0:
		say(Doubtful, "refuses the stored OAuth token, which only a run renews; if a run fails too, store new tokens with updateProvider")
	case status == http.StatusUnauthorized, status == http.StatusBadRequest && p.Kind == domain.ProviderGemini:
		say(Broken, "refuses %s (HTTP %d); %s", credential, status, remedy)
	case status == http.StatusForbidden:
		say(Doubtful, "does not let %s list models (HTTP 403); if a run fails too, %s", credential, remedy)
	case status == http.StatusTooManyRequests:
		say(Doubtful, "is limiting requests (HTTP 429); check the account's quota, or try again later")
	case status >= http.StatusInternalServerError:
		say(Broken, "is failing (HTTP %d); try again later", status)
	case status < http.StatusBadRequest:
		say(Broken, "answers HTTP %d, and no key follows a redirect; give the final address of the API", status)
	default:
		say(Doubtful, "lists no models (HTTP %d), so the key is untested; check the address, which usually ends in /v1 only for OpenAI's protocol", status)
	}
}

// askForModels takes no proxy and follows no redirect, like a run's requests.
func askForModels(ctx context.Context, providers *catalog.Service, endpoint catalog.Endpoint, address string) (status int, mediaType string, err error) {
	ctx, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, "", err
	}
	if endpoint.Kind == domain.ProviderAnthropic {
		request.Header.Set("Anthropic-Version", "2023-06-01")
	}
	// Authorize would renew a token that it knows to be stored, and a refresh token may be good only once.
	endpoint.KeySource = domain.KeyFromEnvironment
	if _, err := providers.Authorize(ctx, endpoint, request.Header); err != nil {
		return 0, "", err
	}
	answer, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return 0, "", err
	}
	defer answer.Body.Close()
	mediaType, _, _ = mime.ParseMediaType(answer.Header.Get("Content-Type"))
	return answer.StatusCode, mediaType, nil
}

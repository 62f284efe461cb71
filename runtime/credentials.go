package runtime

import (
	"context"
	"regexp"
	"slices"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/catalog"
	"rouse/runtime/check"
)

// secretName picks the variables whose values are redacted. Any other value may be an ordinary word.
var secretName = regexp.MustCompile(`(?i)KEY|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH($|[^O])`)

// resolveEndpoint finds the run's model and credential, and teaches the redactor every secret that it passes.
func (e *execution) resolveEndpoint(ctx context.Context) (err error) {
	overrides := []catalog.Override{
		{Source: domain.KeyFromAdapter, Variables: e.driver.Env},
		{Source: domain.KeyFromCaller, Variables: e.carried.Environment},
	}
	e.learnSecrets(e.driver.Env, e.carried.Environment)
	usable := e.driver.Capabilities().Providers
	if e.driver.OwnLogin {
		// The kind says whose price list to look in.
		e.endpoint = catalog.Endpoint{Kind: usable[0], Model: valueOf(e.agent.Model), KeySource: domain.KeyFromOwnLogin}
		return nil
	}
	chosen, err := e.parts.Catalog.WithProvider(ctx, e.agent, usable)
	if err != nil {
		return err
	}
	if e.endpoint, err = e.parts.Catalog.Endpoint(ctx, chosen, overrides...); err != nil {
		return err
	}
	e.secrets.Add(e.endpoint.APIKey)
	if !slices.Contains(usable, e.endpoint.Kind) {
		return fault.New(fault.NoProvider, "%s cannot use a provider of kind %s: give the agent one of %v", e.run.Program, e.endpoint.Kind, usable)
	}
	return nil
}

// clean removes the run's secrets from text, and makes it fit to store.
func (e *execution) clean(text string) string { return check.Storable(e.secrets.String(text)) }

// learnSecrets teaches the redactor the server's own secrets, and those among the variables.
func (e *execution) learnSecrets(environments ...map[string]string) {
	for _, known := range e.settings.Secrets {
		e.secrets.Add(known)
	}
	for _, variables := range environments {
		for name, value := range variables {
			if secretName.MatchString(name) {
				e.secrets.Add(value)
			}
		}
	}
}

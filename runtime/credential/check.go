package credential

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"rouse/fault"
)

const wrongAddress = "check GitHub's API URL, and that it admits this server's IP address"

// Check proves each configured credential to the forge and describes those that work. Its error
// gives a remedy for each that does not. With no credentials it contacts nothing.
func (b *Broker) Check(ctx context.Context) (description string, err error) {
	if b.app == nil && b.pat == "" {
		return fmt.Sprintf("no credentials for %s: configure a GitHub App or a personal access token to use private repos over HTTPS and to open pull requests", b.web.Host), nil
	}
	var working []string
	prove := func(check func(context.Context) (string, error)) {
		if found, failure := check(ctx); failure != nil {
			err = errors.Join(err, failure)
		} else {
			working = append(working, oneLine(found))
		}
	}
	if b.app != nil {
		prove(b.checkApp)
	}
	if b.pat != "" {
		prove(b.checkPAT)
	}
	return strings.Join(working, "; "), err
}

func (b *Broker) checkApp(ctx context.Context) (string, error) {
	found, _, err := b.app.Apps.Get(ctx, "")
	if err != nil {
		return "", b.app.failure(ctx, err, "sign in as the GitHub App", "check the App ID, "+wrongAddress)
	}
	name, permissions := oneLine(found.GetSlug()), found.GetPermissions()
	switch {
	case name == "":
		return "", fault.New(fault.ForgeUnavailable, "the answer names no GitHub App: %s", wrongAddress)
	case permissions.GetContents() == "":
		return "", fault.New(fault.ForgeAuth, "the GitHub App %s cannot read repos: give it %s on its settings page", name, toPush.needs)
	case found.InstallationsCount != nil && *found.InstallationsCount == 0:
		return "", fault.New(fault.NoForgeCredential, "the GitHub App %s is installed nowhere: install it on your repos from its settings page", name)
	}
	description := fmt.Sprintf("GitHub App %s on %s", name, b.web.Host)
	if permissions.GetContents() != "write" {
		description += ", which cannot push without " + toPush.needs
	}
	if permissions.GetPullRequests() != "write" {
		description += ", which cannot open pull requests without " + toPropose.needs
	}
	return description, nil
}

func (b *Broker) checkPAT(ctx context.Context) (string, error) {
	api, err := b.as(b.pat)
	if err != nil {
		return "", err
	}
	user, _, err := api.Users.Get(ctx, "")
	if err != nil {
		return "", api.failure(ctx, err, "sign in with the personal access token", "check that it is a person's token, "+wrongAddress)
	}
	if user.GetLogin() == "" {
		return "", fault.New(fault.ForgeUnavailable, "the answer names no GitHub user: %s", wrongAddress)
	}
	return fmt.Sprintf("personal access token of %s on %s, for runs that the server owner alone directs", user.GetLogin(), b.web.Host), nil
}

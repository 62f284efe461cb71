package credential

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	"github.com/google/go-github/v88/github"

	"rouse/fault"
)

// app is the API as the GitHub App itself, which can do little but mint tokens.
type app struct{ api }

func (b *Broker) newApp(id int64, savedKey []byte) (*app, error) {
	if id <= 0 || len(savedKey) == 0 {
		return nil, fault.New(fault.BadInput, "a GitHub App needs both its App ID, a positive number, and its private key: both are on the App's settings page")
	}
	key, err := parseKey(savedKey)
	if err != nil {
		return nil, err
	}
	signer := driftSigner{ghinstallation.NewRSASigner(jwt.SigningMethodRS256, key), id, b.now}
	transport, err := ghinstallation.NewAppsTransportWithOptions(boundedTransport{}, id, ghinstallation.WithSigner(signer))
	if err != nil {
		return nil, err
	}
	client, err := b.newClient(transport)
	return &app{api{Client: client, unauthorized: "check that the private key is a current key of the App with this ID, and that the server's clock is right"}}, err
}

// driftSigner centres the ten minutes that GitHub allows a JWT on the present, so that the server's
// clock may be almost five minutes out either way. The library's own dates allow for thirty seconds.
type driftSigner struct {
	rsa   ghinstallation.Signer
	appID int64
	now   func() time.Time
}

func (s driftSigner) Sign(jwt.Claims) (string, error) {
	const drift = 5 * time.Minute
	now := s.now()
	return s.rsa.Sign(jwt.RegisteredClaims{
		Issuer:    strconv.FormatInt(s.appID, 10),
		IssuedAt:  jwt.NewNumericDate(now.Add(-drift)),
		ExpiresAt: jwt.NewNumericDate(now.Add(drift)),
	})
}

// purpose is what a token is for.
type purpose struct {
	action      string
	permissions *github.InstallationPermissions
	// needs is the permissions in the words of GitHub's settings pages.
	needs string
}

var (
	toRead = purpose{"read", &github.InstallationPermissions{Contents: new("read")}, `"Contents: read"`}
	toPush = purpose{"push to", &github.InstallationPermissions{Contents: new("write")}, `"Contents: read and write"`}
	// GitHub refuses a pull request from a token that cannot read its branches.
	toPropose = purpose{
		"open a pull request in",
		&github.InstallationPermissions{Contents: new("read"), PullRequests: new("write")},
		`"Pull requests: read and write" and "Contents: read"`,
	}
)

func (p purpose) on(r repo) string { return p.action + " " + r.String() }

// token is an installation token.
type token struct {
	secret  string
	expires time.Time
}

// mint returns nil if the App is not installed on r.
func (a *app) mint(ctx context.Context, r repo, p purpose) (*token, error) {
	const blocked = "check that the App's installation is not suspended, and that the organization allows this server's IP address"
	what := "get a token to " + p.on(r)
	installation, _, err := a.Apps.GetRepositoryInstallation(ctx, r.owner, r.name)
	if statusOf(err) == http.StatusNotFound {
		return nil, nil
	}
	if err != nil {
		return nil, a.failure(ctx, err, what, blocked)
	}
	minted, _, err := a.Apps.CreateInstallationToken(ctx, installation.GetID(),
		&github.InstallationTokenOptions{Repositories: []string{r.name}, Permissions: p.permissions})
	switch {
	case statusOf(err) == http.StatusUnprocessableEntity:
		return nil, fault.New(fault.ForgeAuth, "cannot %s (%s): give the GitHub App %s, and have %s accept the change", what, a.reason(err), p.needs, r.owner)
	case err != nil:
		return nil, a.failure(ctx, err, what, blocked)
	case !isToken(minted.GetToken()) || minted.GetExpiresAt().IsZero():
		return nil, fault.New(fault.ForgeUnavailable, "cannot %s: the answer holds no usable token, so check GitHub's API URL", what)
	}
	return &token{minted.GetToken(), minted.GetExpiresAt().Time}, nil
}

// revoke tries a second time if GitHub is unavailable. A token that is dead already counts as revoked.
func (b *Broker) revoke(ctx context.Context, t *token) error {
	api, err := b.as(t.secret)
	if err != nil {
		return err
	}
	for retried := false; ; retried = true {
		_, err := api.Apps.RevokeInstallationToken(ctx)
		status := statusOf(err)
		if err == nil || status == http.StatusUnauthorized {
			return nil
		}
		if retried || status != 0 && status < http.StatusInternalServerError {
			return fault.New(fault.ForgeUnavailable, "cannot revoke a GitHub token, which stays valid until %s: %s", t.expires.UTC().Format(time.RFC3339), api.reason(err))
		}
	}
}

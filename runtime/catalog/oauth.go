package catalog

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/google/uuid"
	"golang.org/x/oauth2"

	"rouse/ent"
	"rouse/ent/provider"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
)

const (
	refreshMargin  = time.Minute
	refreshTimeout = 30 * time.Second
	// claimTime is how long a node that died while renewing holds up the others.
	claimTime = refreshTimeout + 15*time.Second
	// assumedLifetime has a token renewed in time when its server gives no expiry.
	assumedLifetime = time.Hour
)

// OAuthInput is the GraphQL input of that name. Its JSON form, sealed, is a storage format.
type OAuthInput struct {
	AccessToken  string     `json:"accessToken"`
	ExpiresAt    *time.Time `json:"expiresAt,omitempty"`
	RefreshToken *string    `json:"refreshToken,omitempty"`
	TokenURL     *string    `json:"tokenURL,omitempty"`
	ClientID     *string    `json:"clientID,omitempty"`
	ClientSecret *string    `json:"clientSecret,omitempty"`
}

// storedTokens is what the store holds.
type storedTokens struct {
	OAuthInput
	// ClaimedUntil lets one run on one node spend the refresh token, which may be good only once.
	ClaimedUntil time.Time `json:"claimedUntil,omitzero"`
}

func (o *OAuthInput) normalise() (err error) {
	if o.AccessToken, err = apiKey("oauth.accessToken", o.AccessToken); err != nil {
		return err
	}
	if o.TokenURL, err = check.Optional("oauth.tokenURL", o.TokenURL, baseURL); err != nil {
		return err
	}
	for field, value := range map[string]**string{"refreshToken": &o.RefreshToken, "clientID": &o.ClientID, "clientSecret": &o.ClientSecret} {
		if *value, err = check.Optional("oauth."+field, *value, apiKey); err != nil {
			return err
		}
	}
	renews := o.RefreshToken != nil || o.TokenURL != nil || o.ClientID != nil || o.ClientSecret != nil
	if renews && (o.RefreshToken == nil || o.TokenURL == nil || o.ExpiresAt == nil) {
		return fault.New(fault.BadInput, "to renew a token, oauth needs refreshToken, tokenURL and expiresAt")
	}
	return nil
}

func (o *OAuthInput) lasts(d time.Duration) bool {
	return o.ExpiresAt == nil || time.Until(*o.ExpiresAt) > d
}

func oauthPurpose(providerID uuid.UUID) string { return "provider oauth " + providerID.String() }

func (s *Service) sealOAuth(providerID uuid.UUID, tokens *OAuthInput) []byte {
	return s.sealTokens(providerID, storedTokens{OAuthInput: *tokens})
}

func (s *Service) sealTokens(providerID uuid.UUID, tokens storedTokens) []byte {
	plain, _ := json.Marshal(tokens) // Strings and times of these centuries always encode.
	return s.secrets.Seal(plain, oauthPurpose(providerID))
}

func (s *Service) unsealOAuth(p *ent.Provider) (tokens storedTokens, err error) {
	plain, err := s.secrets.Unseal(p.SealedOauth, oauthPurpose(p.ID))
	if err == nil {
		err = json.Unmarshal(plain, &tokens)
	}
	return tokens, err
}

// storedOAuth reads the tokens anew. They must still be for the address that the run talks to.
func (s *Service) storedOAuth(ctx context.Context, endpoint Endpoint) (*ent.Provider, storedTokens, error) {
	p, err := s.db.Provider.Get(ctx, endpoint.ProviderID)
	if ent.IsNotFound(err) || err == nil && (len(p.SealedOauth) == 0 || ptr.Value(p.BaseURL) != endpoint.BaseURL) {
		err = fault.New(fault.ProviderAuth, "the provider's address or credential was changed during the run")
	}
	if err != nil {
		return nil, storedTokens{}, err
	}
	tokens, err := s.unsealOAuth(p)
	return p, tokens, err
}

// replaceTokens changes p, and the store, unless someone has stored other tokens since p was read.
func (s *Service) replaceTokens(ctx context.Context, p *ent.Provider, tokens storedTokens) (replaced bool, err error) {
	sealed := s.sealTokens(p.ID, tokens)
	count, err := s.db.Provider.Update().Where(provider.ID(p.ID), provider.SealedOauth(p.SealedOauth)).SetSealedOauth(sealed).Save(ctx)
	if count > 0 {
		p.SealedOauth = sealed
	}
	return count > 0, err
}

func (s *Service) accessToken(ctx context.Context, endpoint Endpoint) (string, error) {
	// A renewal that has begun must be stored, even if its run is stopped.
	lasting := viewer.System(context.WithoutCancel(ctx))
	watch := s.db.Watch(oauthPurpose(endpoint.ProviderID))
	defer watch.Close()
	for {
		changed := watch.Changed()
		p, tokens, err := s.storedOAuth(lasting, endpoint)
		switch {
		case err != nil || tokens.lasts(refreshMargin):
			return tokens.AccessToken, err
		case tokens.RefreshToken != nil && time.Now().After(tokens.ClaimedUntil):
			tokens.ClaimedUntil = time.Now().Add(claimTime)
			if claimed, err := s.replaceTokens(lasting, p, tokens); err != nil {
				return "", err
			} else if claimed {
				return s.renew(lasting, p, tokens.OAuthInput)
			}
			continue
		case tokens.lasts(0):
			return tokens.AccessToken, nil
		case tokens.RefreshToken == nil:
			return "", fault.New(fault.ProviderAuth, "the provider's token has expired; %s", oauthRemedy)
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return "", fault.New(fault.ProviderUnavailable, "the provider's token is still being renewed")
		}
	}
}

// renew gives up the claim, whatever comes of it. An old token with a moment left still serves.
func (s *Service) renew(ctx context.Context, p *ent.Provider, old OAuthInput) (string, error) {
	defer s.db.Notify(ctx, oauthPurpose(p.ID))
	tokens, refusal := refresh(ctx, old)
	if _, err := s.replaceTokens(ctx, p, storedTokens{OAuthInput: tokens}); err != nil {
		return "", err
	}
	if refusal != nil && !tokens.lasts(0) {
		return "", refusal
	}
	return tokens.AccessToken, nil
}

const oauthRemedy = "store new tokens with updateProvider"

// refresh returns the old tokens if it fails. It keeps the token server's own words out of its
// errors, since they may repeat a token.
func refresh(ctx context.Context, tokens OAuthInput) (OAuthInput, error) {
	ctx, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	client := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	config := oauth2.Config{ClientID: ptr.Value(tokens.ClientID), ClientSecret: ptr.Value(tokens.ClientSecret), Endpoint: oauth2.Endpoint{TokenURL: *tokens.TokenURL}}
	if tokens.ClientSecret == nil {
		config.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	issued, err := config.TokenSource(context.WithValue(ctx, oauth2.HTTPClient, client), &oauth2.Token{RefreshToken: *tokens.RefreshToken}).Token()
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		if status := refused.Response.StatusCode; status < http.StatusInternalServerError && status != http.StatusTooManyRequests {
			return tokens, fault.New(fault.ProviderAuth, "the provider's token expired, and renewing it was refused (HTTP %d); %s", status, oauthRemedy)
		}
	}
	if err != nil {
		return tokens, fault.New(fault.ProviderUnavailable, "the provider's token expired, and %s gave no new one", *tokens.TokenURL)
	}
	tokens.AccessToken, tokens.RefreshToken, tokens.ExpiresAt = issued.AccessToken, &issued.RefreshToken, new(time.Now().Add(assumedLifetime))
	if !issued.Expiry.IsZero() {
		tokens.ExpiresAt = &issued.Expiry
	}
	return tokens, nil
}

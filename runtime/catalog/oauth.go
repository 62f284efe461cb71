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
	"rouse/runtime/check"
)

const (
	refreshMargin  = time.Minute
	refreshTimeout = 30 * time.Second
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
	plain, _ := json.Marshal(tokens) // Strings and a time that was parsed always encode.
	return s.secrets.Seal(plain, oauthPurpose(providerID))
}

func (s *Service) unsealOAuth(p *ent.Provider) (tokens OAuthInput, err error) {
	plain, err := s.secrets.Unseal(p.SealedOauth, oauthPurpose(p.ID))
	if err == nil {
		err = json.Unmarshal(plain, &tokens)
	}
	return tokens, err
}

// storedOAuth reads the tokens anew. They must still be for the address that the run talks to.
func (s *Service) storedOAuth(ctx context.Context, endpoint Endpoint) (*ent.Provider, OAuthInput, error) {
	p, err := s.db.Provider.Get(ctx, endpoint.ProviderID)
	if ent.IsNotFound(err) || err == nil && (len(p.SealedOauth) == 0 || orEmpty(p.BaseURL) != endpoint.BaseURL) {
		err = fault.New(fault.ProviderAuth, "the provider's address or credential was changed during the run")
	}
	if err != nil {
		return nil, OAuthInput{}, err
	}
	tokens, err := s.unsealOAuth(p)
	return p, tokens, err
}

func (s *Service) accessToken(ctx context.Context, endpoint Endpoint) (string, error) {
	// A renewal that has begun must be stored, even if its run is stopped.
	ctx = viewer.System(context.WithoutCancel(ctx))
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	p, tokens, err := s.storedOAuth(ctx, endpoint)
	if err != nil || tokens.lasts(refreshMargin) {
		return tokens.AccessToken, err
	}
	renewed, refusal := refresh(ctx, tokens)
	if refusal == nil {
		// Tokens that someone stored meanwhile stay.
		return renewed.AccessToken, s.db.Provider.Update().Where(provider.ID(p.ID), provider.SealedOauth(p.SealedOauth)).
			SetSealedOauth(s.sealOAuth(p.ID, &renewed)).Exec(ctx)
	}
	// Another node may have spent the refresh token first, and the old token may have a moment left.
	if _, tokens, err = s.storedOAuth(ctx, endpoint); err != nil || tokens.lasts(0) {
		return tokens.AccessToken, err
	}
	return "", refusal
}

// refresh keeps the token server's own words out of its errors, since they may repeat a token.
func refresh(ctx context.Context, tokens OAuthInput) (OAuthInput, error) {
	const remedy = "store new tokens with updateProvider"
	if tokens.RefreshToken == nil {
		return tokens, fault.New(fault.ProviderAuth, "the provider's token has expired; %s", remedy)
	}
	client := &http.Client{Timeout: refreshTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	config := oauth2.Config{ClientID: orEmpty(tokens.ClientID), ClientSecret: orEmpty(tokens.ClientSecret), Endpoint: oauth2.Endpoint{TokenURL: *tokens.TokenURL}}
	if tokens.ClientSecret == nil {
		config.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	issued, err := config.TokenSource(context.WithValue(ctx, oauth2.HTTPClient, client), &oauth2.Token{RefreshToken: *tokens.RefreshToken}).Token()
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		if status := refused.Response.StatusCode; status < http.StatusInternalServerError && status != http.StatusTooManyRequests {
			return tokens, fault.New(fault.ProviderAuth, "the provider's token expired, and renewing it was refused (HTTP %d); %s", status, remedy)
		}
	}
	if err != nil {
		return tokens, fault.New(fault.ProviderUnavailable, "the provider's token expired, and %s gave no new one", *tokens.TokenURL)
	}
	tokens.AccessToken, tokens.RefreshToken, tokens.ExpiresAt = issued.AccessToken, &issued.RefreshToken, nil
	if !issued.Expiry.IsZero() {
		tokens.ExpiresAt = &issued.Expiry
	}
	return tokens, nil
}

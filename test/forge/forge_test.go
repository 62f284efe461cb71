package forge_test

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/test/forge"
	"rouse/test/gittest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func call(t *testing.T, f *forge.Forge, secret, method, path, body string) (status int, token string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, f.APIURL+path, strings.NewReader(body))
	require.NoError(t, err)
	req.Header.Set("Authorization", "Bearer "+secret)
	resp, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	defer resp.Body.Close()
	var minted struct{ Token string }
	if resp.StatusCode == http.StatusCreated {
		require.NoError(t, json.NewDecoder(resp.Body).Decode(&minted))
	}
	return resp.StatusCode, minted.Token
}

func sign(t *testing.T, f *forge.Forge, method jwt.SigningMethod, issued, expires time.Duration) string {
	t.Helper()
	key, err := jwt.ParseRSAPrivateKeyFromPEM(f.AppKey)
	require.NoError(t, err)
	claims := jwt.MapClaims{"iss": f.AppID, "iat": f.Now().Add(issued).Unix(), "exp": f.Now().Add(expires).Unix()}
	signed, err := jwt.NewWithClaims(method, claims).SignedString(key)
	require.NoError(t, err)
	return signed
}

func TestAppNeedsAValidJWT(t *testing.T) {
	f := forge.Start(t)
	valid := sign(t, f, jwt.SigningMethodRS256, -time.Minute, 9*time.Minute)
	status, _ := call(t, f, valid, http.MethodGet, "/app", "")
	assert.Equal(t, http.StatusOK, status)
	for name, secret := range map[string]string{
		"the PAT":        f.PAT,
		"no signature":   valid[:strings.LastIndex(valid, ".")+1],
		"RS512":          sign(t, f, jwt.SigningMethodRS512, -time.Minute, time.Minute),
		"not yet issued": sign(t, f, jwt.SigningMethodRS256, 2*time.Minute, 5*time.Minute),
		"expired":        sign(t, f, jwt.SigningMethodRS256, -2*time.Minute, -time.Minute),
		"too long-lived": sign(t, f, jwt.SigningMethodRS256, -time.Minute, 12*time.Minute),
	} {
		status, _ := call(t, f, secret, http.MethodGet, "/app", "")
		assert.Equal(t, http.StatusUnauthorized, status, name)
	}
}

func TestTokensAreHeldToScopePermissionAndLifetime(t *testing.T) {
	f := forge.Start(t)
	source := gittest.NewRepo(t, nil)
	for name, private := range map[string]bool{"acme/one": true, "acme/two": true, "acme/public": false} {
		f.AddRepo(name, source, private)
	}
	f.AddRepo("other/one", source, true)
	mint := func(body string, want int) string {
		t.Helper()
		status, token := call(t, f, sign(t, f, jwt.SigningMethodRS256, -time.Minute, time.Minute), http.MethodPost, "/app/installations/1/access_tokens", body)
		require.Equal(t, want, status)
		return token
	}
	git := func(secret, repo, service string) int {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, f.WebURL+"/"+repo+"/info/refs?service=git-"+service+"-pack", nil)
		require.NoError(t, err)
		if secret != "" {
			req.SetBasicAuth("x-access-token", secret)
		}
		resp, err := http.DefaultClient.Do(req)
		require.NoError(t, err)
		defer resp.Body.Close()
		return resp.StatusCode
	}
	mint(`{"repositories":["three"]}`, http.StatusUnprocessableEntity)
	mint(`{"permissions":{"administration":"read"}}`, http.StatusUnprocessableEntity)
	whole := mint("", http.StatusCreated)
	reader := mint(`{"repositories":["one"],"permissions":{"contents":"read"}}`, http.StatusCreated)

	assert.Equal(t, http.StatusOK, git("", "acme/public", "upload"))
	assert.Equal(t, http.StatusUnauthorized, git("", "acme/public", "receive"))
	assert.Equal(t, http.StatusUnauthorized, git("", "acme/one", "upload"))
	assert.Equal(t, http.StatusOK, git(reader, "acme/one", "upload"))
	assert.Equal(t, http.StatusForbidden, git(reader, "acme/one", "receive"))
	assert.Equal(t, http.StatusNotFound, git(reader, "acme/two", "upload"))
	assert.Equal(t, http.StatusOK, git(whole, "acme/two", "receive"))
	assert.Equal(t, http.StatusNotFound, git(whole, "other/one", "upload"))
	status, _ := call(t, f, reader, http.MethodPost, "/repos/acme/one/pulls", "{}")
	assert.Equal(t, http.StatusForbidden, status)

	status, _ = call(t, f, reader, http.MethodDelete, "/installation/token", "")
	assert.Equal(t, http.StatusNoContent, status)
	assert.Equal(t, http.StatusUnauthorized, git(reader, "acme/one", "upload"))
	f.Advance(time.Hour)
	assert.Equal(t, http.StatusUnauthorized, git(whole, "acme/one", "upload"))
}

func TestLargePushArrives(t *testing.T) {
	f := forge.Start(t)
	source := gittest.NewRepo(t, nil)
	url := f.AddRepo("acme/one", source, true)
	noise := make([]byte, 2<<20)
	_, err := rand.NewChaCha8([32]byte{}).Read(noise)
	require.NoError(t, err)
	commit := gittest.Commit(t, source, map[string]string{"noise": string(noise)})
	gittest.Git(t, source, "push", strings.Replace(url, "://", "://me:"+f.PAT+"@", 1), "main")
	assert.Equal(t, commit, gittest.Git(t, f.RepoPath("acme/one"), "rev-parse", "main"))
	assert.Contains(t, f.GitRequests(), forge.GitRequest{Repo: "acme/one", Push: true, Credential: f.PAT, Status: http.StatusOK})
}

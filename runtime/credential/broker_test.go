package credential

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"rouse/fault"
	"rouse/test/forge"
)

func TestZeroConfigGivesNoCredentialsAndContactsNothing(t *testing.T) {
	broker, err := NewBroker(Config{})
	require.NoError(t, err)
	description, err := broker.Check(t.Context())
	require.NoError(t, err)
	assert.Contains(t, description, "no credentials for github.com")

	const url = "https://github.com/acme/widgets"
	lease := broker.Lease(LeaseOptions{})
	defer lease.Close()
	access, err := lease.Read(t.Context(), url)
	require.NoError(t, err)
	assert.Zero(t, access)
	access, release, err := lease.Write(t.Context(), url)
	require.NoError(t, err)
	release()
	assert.Zero(t, access)
	_, err = lease.OpenPullRequest(t.Context(), url, proposal)
	requireFault(t, err, fault.NoForgeCredential, "configure a GitHub App")
}

func TestAPIURLFollowsFromWebURL(t *testing.T) {
	for _, c := range []struct{ web, api, want string }{
		{"", "", "https://api.github.com"},
		{"", "https://api.github.com/", "https://api.github.com"},
		{" https://GitHub.com:443/\n", "", "https://api.github.com"},
		{"https://git.example.com:8443/", "", "https://git.example.com:8443/api/v3"},
		{"https://git.example.com", "https://api.git.example.com/", "https://api.git.example.com"},
	} {
		broker, err := NewBroker(Config{WebURL: c.web, APIURL: c.api})
		require.NoError(t, err)
		assert.Equal(t, c.want, broker.apiURL)
	}
}

func pkcs8(t *testing.T, key any) string {
	der, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
}

func TestBadConfigIsRefusedWithoutRepeatingSecrets(t *testing.T) {
	key := forge.Start(t).AppKey
	withKey := func(text string) Config { return Config{AppID: 1, AppKey: []byte(text)} }
	lines := strings.SplitAfter(string(key), "\n")
	for name, c := range map[string]struct {
		cfg   Config
		words string
	}{
		"no scheme":         {Config{WebURL: "git.example.com"}, "must look like"},
		"password in a URL": {Config{WebURL: "https://me:hunter2@git.example.com"}, "no user"},
		"plain HTTP":        {Config{WebURL: "http://git.example.com"}, "https://"},
		"plain HTTP API":    {Config{WebURL: "https://git.example.com", APIURL: "http://git.example.com/api/v3"}, "https://"},
		"path":              {Config{WebURL: "https://git.example.com/acme"}, "no path"},
		"API URL alone":     {Config{APIURL: "https://git.example.com/api/v3"}, "set its web URL too"},
		"two-line PAT":      {Config{PAT: "hunter2\nmore"}, "one word"},
		"ID alone":          {Config{AppID: 1}, "needs both"},
		"key alone":         {Config{AppKey: key}, "needs both"},
		"client secret":     {withKey("hunter2"), "no whole PRIVATE KEY block"},
		"half a key":        {withKey(string(key[:len(key)/2])), "no whole PRIVATE KEY block"},
		"line missing":      {withKey(lines[0] + strings.Join(lines[2:], "")), "damaged"},
		"passphrase":        {withKey(strings.ReplaceAll(string(key), "RSA PRIVATE", "ENCRYPTED PRIVATE")), "passphrase"},
		"SSH key":           {withKey(strings.ReplaceAll(string(key), "RSA PRIVATE", "OPENSSH PRIVATE")), "not an RSA key"},
		"Ed25519 key":       {withKey(pkcs8(t, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))), "not an RSA key"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := NewBroker(c.cfg)
			requireFault(t, err, fault.BadInput, c.words)
			assert.NotContains(t, err.Error(), "hunter2")
		})
	}
	_, err := NewBroker(Config{AppID: 1, AppKey: bytes.Repeat(key, 100)})
	requireFault(t, err, fault.LimitExceeded, "limit")
}

func TestAppKeyWorksHoweverItWasSaved(t *testing.T) {
	f := forge.Start(t)
	plain := string(f.AppKey)
	key, err := parseKey(f.AppKey)
	require.NoError(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	require.NoError(t, err)
	for name, saved := range map[string]string{
		"PKCS #8":           pkcs8(t, key),
		"BOM and CRLF":      "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"UTF-16":            wide,
		"quoted with \\n":   `"` + strings.ReplaceAll(plain, "\n", `\n`) + `"`,
		"on one line":       strings.ReplaceAll(plain, "\n", " "),
		"indented":          "  " + strings.ReplaceAll(plain, "\n", "\n  "),
		"after other lines": "Bag Attributes\n" + plain,
	} {
		got, err := parseKey([]byte(saved))
		require.NoError(t, err, name)
		assert.True(t, key.Equal(got), name)
	}
}

func TestCheckDescribesBothCredentials(t *testing.T) {
	f := start(t, func(cfg *Config) { cfg.PAT = "\ufeff" + cfg.PAT + "\r\n" })
	description, err := f.broker.Check(t.Context())
	require.NoError(t, err)
	assert.Contains(t, description, "GitHub App "+forge.AppSlug)
	assert.Contains(t, description, "token of "+forge.PATLogin)
	assert.NotContains(t, description, "cannot")
	assert.Empty(t, f.forge.Tokens())

	f.forge.SetAppPermissions(forge.Permissions{"contents": "read"})
	description, err = f.broker.Check(t.Context())
	require.NoError(t, err)
	assert.Contains(t, description, "cannot push")
	assert.Contains(t, description, "cannot open pull requests")
}

func clockOutBy(d time.Duration) func(*Config) {
	return func(cfg *Config) { cfg.Now = func() time.Time { return time.Now().Add(d) } }
}

func TestAppToleratesMinutesOfClockDrift(t *testing.T) {
	for _, drift := range []time.Duration{-4 * time.Minute, 4 * time.Minute} {
		_, err := start(t, clockOutBy(drift)).broker.Check(t.Context())
		assert.NoError(t, err, drift)
	}
}

func TestCheckGivesARemedy(t *testing.T) {
	otherKey, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	for name, c := range map[string]struct {
		change func(*Config)
		words  string
	}{
		"another key":     {func(cfg *Config) { cfg.AppKey = []byte(pkcs8(t, otherKey)) }, "current key"},
		"another App":     {func(cfg *Config) { cfg.AppID++ }, "with this ID"},
		"slow clock":      {clockOutBy(-time.Hour), "clock"},
		"fast clock":      {clockOutBy(time.Hour), "clock"},
		"dead PAT":        {func(cfg *Config) { cfg.PAT += "x" }, "replace it"},
		"another API URL": {func(cfg *Config) { cfg.APIURL = cfg.WebURL + "/api" }, "API URL"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := start(t, c.change).broker.Check(t.Context())
			requireFault(t, err, fault.ForgeAuth, c.words)
		})
	}

	f := start(t)
	f.forge.Uninstall(widgets)
	description, err := f.broker.Check(t.Context())
	requireFault(t, err, fault.NoForgeCredential, "installed nowhere")
	assert.Contains(t, description, forge.PATLogin, "one failure does not hide the other credential")

	f.forge.SetAppPermissions(forge.Permissions{"metadata": "read"})
	_, err = f.broker.Check(t.Context())
	requireFault(t, err, fault.ForgeAuth, "Contents")

	for _, body := range []string{"<html>Sign in</html>", "{}", strings.Repeat(" ", maxResponseBytes) + `{"login":"x"}`} {
		f.answer(http.MethodGet, http.StatusOK, body)
		description, err = f.broker.Check(t.Context())
		requireFault(t, err, fault.ForgeUnavailable, "API URL")
		assert.Empty(t, description)
	}
}

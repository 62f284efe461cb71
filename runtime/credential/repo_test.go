package credential

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestEveryFormOfAForgeURLNamesItsRepo(t *testing.T) {
	broker, err := NewBroker(Config{})
	require.NoError(t, err)
	for location, name := range map[string]string{
		"https://github.com/acme/widgets":               widgets,
		"https://github.com/acme/widgets.git/":          widgets,
		"HTTPS://me@GitHub.com:443/acme/widgets.git":    widgets,
		"git@github.com:acme/widgets.git":               widgets,
		"org-1@github.com:/acme/widgets":                widgets,
		"ssh://git@github.com:22/acme/widgets.git":      widgets,
		"ssh://git@ssh.github.com:443/acme/widgets.git": widgets,
		"https://github.com/Acme_co/.github":            "Acme_co/.github",
		"https://github.com/acme/acme.github.io.git":    "acme/acme.github.io",
	} {
		r, ok := broker.locate(location)
		require.True(t, ok, location)
		assert.Equal(t, name, r.String())
		assert.True(t, strings.HasPrefix(r.url, "https://github.com/"+name), r.url)
	}
}

func TestLookAlikesAreNotOnTheForge(t *testing.T) {
	broker, err := NewBroker(Config{WebURL: "https://kit.example.com"})
	require.NoError(t, err)
	for _, location := range []string{
		"", "/srv/kit.example.com/acme/widgets", "kit.example.com/acme/widgets", "file://kit.example.com/acme/widgets",
		"http://kit.example.com/acme/widgets",
		"https://kit.example.com:8443/acme/widgets",
		"https://kit.example.com.other.example/acme/widgets",
		"https://notkit.example.com/acme/widgets",
		"https://sub.kit.example.com/acme/widgets",
		"https://\u212ait.example.com/acme/widgets", // the Kelvin sign, which folds to k
		"https://kit.example.com@other.example/acme/widgets",
		`https://other.example\@kit.example.com/acme/widgets`,
		"https://other.example#@kit.example.com/acme/widgets",
		"https://me:password@kit.example.com/acme/widgets",
		"https://kit.example.com/acme",
		"https://kit.example.com/acme/..",
		"https://kit.example.com/acme/...git",
		"https://kit.example.com/acme/widgets/../gadgets",
		"https://kit.example.com/acme/widgets%2f..%2fgadgets",
		"https://kit.example.com/acme/widgets?x=1",
		"https://kit.example.com/acme/widgets\n",
		"git@other.example:kit.example.com/widgets",
		"git@kit.example.com@other.example:acme/widgets",
		"ssh://git@kit.example.com:2222/acme/widgets",
		"ssh://git@ssh.github.com:443/acme/widgets",
	} {
		_, ok := broker.locate(location)
		assert.False(t, ok, location)
	}
}

func TestCredentialIsScopedToOneRepoOnTheForgeWhateverTheURL(t *testing.T) {
	broker, err := NewBroker(Config{WebURL: "https://git.example.com"})
	require.NoError(t, err)
	piece := rapid.SampledFrom([]string{"", "", "", "", "", "/", ".", "..", "@", ":", ":22", ".git", "%2e", "#", "?", `\`, "=", "other.example"})
	rapid.Check(t, func(t *rapid.T) {
		form := rapid.SampledFrom([][2]string{{"https://", "/"}, {"ssh://git@", "/"}, {"git@", ":"}}).Draw(t, "form")
		location := form[0]
		for _, part := range []string{"git.example.com", form[1], "acme/", "widgets", ""} {
			location += piece.Draw(t, "piece") + part
		}
		r, ok := broker.locate(location)
		if !ok {
			return
		}
		target, err := url.Parse(r.url)
		require.NoError(t, err)
		require.Equal(t, "https://git.example.com"+target.JoinPath().Path, r.url)
		require.Equal(t, 2, strings.Count(strings.TrimSuffix(target.Path, "/"), "/"))
	})
}

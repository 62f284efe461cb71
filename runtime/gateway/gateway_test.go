package gateway

import (
	"encoding/base64"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/domain"
	"rouse/test/scripted"
)

func TestEveryRequestNeedsThisRunsToken(t *testing.T) {
	m := openScripted(t, domain.ProviderAnthropic, scripted.Turn{Text: "hello"})
	other := open(t, Config{})
	for token, want := range map[string]int{m.Token(): 200, other.Token(): 401, m.Token()[:20]: 401, "": 401} {
		for _, header := range [][]string{
			{"Authorization", "bearer " + token}, {"X-Api-Key", token}, {"X-Goog-Api-Key", token},
			{"Proxy-Authorization", "Basic " + base64.StdEncoding.EncodeToString([]byte("rouse:"+token))},
		} {
			assert.Equal(t, want, m.post(messages, ask(false), header...).status, header)
		}
		assert.Equal(t, want, m.post(messages+"?key="+token, ask(false), "Accept", "*/*").status)
	}
	assert.Len(t, m.provider.Requests(), 5)
	assert.Equal(t, http.StatusUnauthorized, m.post("/git/x/git-upload-pack", "", "Accept", "*/*").status)

	proxy := &url.URL{Scheme: "http", Host: m.addr}
	res := get(t, &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy), DisableKeepAlives: true}}, "http://a.test/")
	assert.Equal(t, http.StatusProxyAuthRequired, res.status)
	assert.Contains(t, res.header.Get("Proxy-Authenticate"), "Basic")
	assert.Empty(t, m.refusals.all())
}

func TestTheGatewayCanBeReachedThroughItsOwnProxy(t *testing.T) {
	m := openScripted(t, domain.ProviderAnthropic, scripted.Turn{Text: "hello"})
	assert.Contains(t, send(t, m.proxyClient(nil), m.request(http.MethodPost, messages, ask(false))).body, "hello")

	tunnel := m.connect(m.addr, "")
	require.NoError(t, m.request(http.MethodPost, messages, ask(false)).Write(tunnel.conn))
	res, err := http.ReadResponse(tunnel.Reader, nil)
	require.NoError(t, err)
	defer res.Body.Close()
	body, _ := io.ReadAll(res.Body)
	assert.Contains(t, string(body), "hello")

	m.Close()
	_, err = tunnel.ReadByte()
	assert.ErrorIs(t, err, io.EOF, "a connection that outlived Close would keep the token alive")
}

func TestARunWithoutAProviderGetsNoModel(t *testing.T) {
	d := open(t, Config{})
	assert.Equal(t, http.StatusForbidden, d.post(messages, ask(false)).status)
	assert.Equal(t, http.StatusNotFound, d.post("/other", "").status)
	assert.Len(t, d.refusals.all(), 1)
}

func TestASecretIsRedactedWhereverTheStreamIsSplit(t *testing.T) {
	const key = "sk-sk-0123456789"
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{key, key[:3], key[:9], key[9:], "s", "\n"})).Draw(t, "pieces")
		text := strings.Join(pieces, "")
		var readers []io.Reader
		for chunk := range slices.Chunk([]byte(text), rapid.IntRange(1, 40).Draw(t, "size")) {
			readers = append(readers, strings.NewReader(string(chunk)))
		}
		got, err := io.ReadAll(secrets{key}.redacting(iotest.DataErrReader(io.MultiReader(readers...))))
		require.NoError(t, err)
		assert.Equal(t, strings.ReplaceAll(text, key, redacted), string(got))
	})
}

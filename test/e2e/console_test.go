package e2e

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
)

// serveLink starts the real program, and returns a client with no token and the code in the link that it printed.
func serveLink(t *testing.T) (server *rig.Process, browser *rig.Client, code string) {
	t.Parallel()
	server = rig.StartProcess(t, rig.Options{})
	link := regexp.MustCompile(regexp.QuoteMeta(server.URL) + `/#code=(\w{26,})$`).FindStringSubmatch(server.Welcome)
	require.NotNil(t, link, server.Welcome)
	return server, rig.NewClient(t, server.URL, ""), link[1]
}

func signIn(browser *rig.Client, code string) rig.Answer {
	return browser.Fetch(http.MethodPost, "/sign-in", nil, `{"code": "`+code+`"}`)
}

func assertRefusal(t *testing.T, answer rig.Answer, status int, code string) {
	t.Helper()
	assert.Equal(t, status, answer.Status, answer.Body)
	assert.Equal(t, code, gjson.Get(answer.Body, "errors.0.extensions.code").Str)
}

func TestThePrintedLinkOpensTheConsoleAndSignsInOnce(t *testing.T) {
	server, browser, code := serveLink(t)
	for _, path := range []string{"/", "/w/1/runs", "/settings", "/graphiql"} {
		page := browser.Fetch(http.MethodGet, path, nil, "")
		assert.Equal(t, http.StatusOK, page.Status, path)
		assert.Contains(t, page.Body, "<html", path)
		assert.Contains(t, page.Header.Get("Content-Security-Policy"), "default-src 'none'", path)
	}
	assert.Equal(t, http.StatusNotFound, browser.Fetch(http.MethodGet, "/nothing", nil, "").Status)

	assertRefusal(t, signIn(browser, "wrong"), http.StatusUnauthorized, "UNAUTHENTICATED")
	assertRefusal(t, signIn(browser, server.Token), http.StatusUnauthorized, "UNAUTHENTICATED")
	assertRefusal(t, signIn(browser, ""), http.StatusBadRequest, "BAD_INPUT")
	assertRefusal(t, signIn(browser, `"`), http.StatusBadRequest, "BAD_INPUT")
	assertRefusal(t, signIn(browser, strings.Repeat("A", 2000)), http.StatusRequestEntityTooLarge, "LIMIT_EXCEEDED")
	foreign := browser.Fetch(http.MethodPost, "/sign-in", http.Header{"Origin": {"https://example.com"}}, `{"code": "`+code+`"}`)
	assertRefusal(t, foreign, http.StatusForbidden, "FORBIDDEN")
	rig.NewClient(t, server.URL, code).Refused("UNAUTHENTICATED", `{ viewer { id } }`, nil)

	answer := signIn(browser, code)

	require.Equal(t, http.StatusOK, answer.Status, answer.Body)
	assert.Equal(t, "no-store", answer.Header.Get("Cache-Control"))
	token := gjson.Get(answer.Body, "token").Str
	seen := rig.NewClient(t, server.URL, token).Post(`{
		viewer { id serverOwner }
		tokens { edges { node { id name } } }
		auditLog { totalCount edges { node { mutation userID subjectID arguments errorCode } } }
	}`, nil).Get("data")
	has(t, seen, is{"viewer.serverOwner": "true", "tokens.edges.#.node.name": `["Token file","Console"]`, "auditLog.totalCount": "1"})
	has(t, seen.Get("auditLog.edges.0.node"), is{
		"mutation": "createToken", "arguments.input.name": "Console", "errorCode": "",
		"userID": seen.Get("viewer.id").Str, "subjectID": seen.Get("tokens.edges.1.node.id").Str,
	})
	assertRefusal(t, signIn(browser, code), http.StatusUnauthorized, "UNAUTHENTICATED")
	assert.NotContains(t, server.Log(), code)
	assert.NotContains(t, server.Log(), token)
}

func TestTheLinkDiesWithTheOwnersToken(t *testing.T) {
	server, browser, code := serveLink(t)
	server.Do(mutation(`revokeToken(id: %s)`, server.Do(`{ tokens { edges { node { id } } } }`, nil).Get("edges.0.node.id").Str), nil)

	assertRefusal(t, signIn(browser, code), http.StatusUnauthorized, "UNAUTHENTICATED")
}

func TestWrongCodesCountAsWrongTokens(t *testing.T) {
	browser := rig.NewClient(t, serve(t).URL, "")

	answer := signIn(browser, "wrong")
	for tries := 0; tries < 1000 && answer.Status == http.StatusUnauthorized; tries++ {
		answer = signIn(browser, "wrong")
	}

	assertRefusal(t, answer, http.StatusTooManyRequests, "RATE_LIMITED")
	assert.NotEmpty(t, answer.Header.Get("Retry-After"))
}

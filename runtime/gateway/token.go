package gateway

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"net/http"
	"slices"
	"strings"
)

// token opens one gateway. It needs no escaping in a URL, a header or a shell.
type token string

func newToken() token { return token("rouse-run-" + rand.Text()) }

var tokenHeaders = []string{"Authorization", "Proxy-Authorization", "X-Api-Key", "X-Goog-Api-Key"}

// take reports whether r carries the token, and removes it from every place where it is accepted.
// Other credentials stay, since they may be meant for a host behind the proxy.
func (t token) take(r *http.Request) (found bool) {
	for _, name := range tokenHeaders {
		if slices.ContainsFunc(r.Header[name], func(value string) bool { return t.is(credentialIn(value)) }) {
			found = true
			r.Header.Del(name)
		}
	}
	if query := r.URL.Query(); slices.ContainsFunc(query["key"], t.is) {
		found = true
		query.Del("key")
		r.URL.RawQuery = query.Encode()
	}
	return found
}

func (t token) is(candidate string) bool {
	return subtle.ConstantTimeCompare([]byte(t), []byte(candidate)) == 1
}

// credentialIn returns a header's bearer token or basic password, or else its whole value.
func credentialIn(value string) string {
	switch scheme, rest, _ := strings.Cut(value, " "); strings.ToLower(scheme) {
	case "bearer":
		return rest
	case "basic":
		pair, _ := base64.StdEncoding.DecodeString(rest)
		_, password, _ := strings.Cut(string(pair), ":")
		return password
	}
	return value
}

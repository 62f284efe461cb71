package web

import (
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var script = strings.Repeat("console.log(1);\n", 1000)

var bundle = fstest.MapFS{
	"dist/index.html":           {Data: []byte("console")},
	"dist/graphiql.html":        {Data: []byte("graphiql")},
	"dist/favicon.svg":          {Data: []byte("<svg/>")},
	"dist/assets/main-1a2b.js":  {Data: []byte(script)},
	"dist/assets/logo-3c4d.png": {Data: []byte("\x89PNG\r\n\x1a\n")},
}

func get(files fs.FS, path, encodings string) *httptest.ResponseRecorder {
	mux := http.NewServeMux()
	register(mux, files)
	request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", encodings)
	mux.ServeHTTP(answer, request)
	return answer
}

func TestPagesComeWithTheirPolicyAndAreNeverCached(t *testing.T) {
	for path, page := range map[string]string{
		"/": "console", "/w/": "console", "/w/1/runs/2": "console", "/w/1/": "console", "/w/1/index.html": "console",
		"/settings": "console", "/settings/tokens": "console", "/graphiql": "graphiql",
	} {
		answer := get(bundle, path, "")

		assert.Equal(t, page, answer.Body.String(), path)
		assert.Equal(t, "text/html; charset=utf-8", answer.Header().Get("Content-Type"), path)
		assert.Equal(t, "no-store", answer.Header().Get("Cache-Control"), path)
		assert.Equal(t, "no-referrer", answer.Header().Get("Referrer-Policy"), path)
		policy := answer.Header().Get("Content-Security-Policy")
		assert.Contains(t, policy, "default-src 'none'; script-src 'self';", path)
		assert.Contains(t, policy, "frame-ancestors 'none'", path)
		assert.Equal(t, page == "graphiql", strings.Contains(policy, "unsafe-inline"), path)
	}
}

func TestOtherPathsAreNotFoundAndThatIsNotCached(t *testing.T) {
	for _, path := range []string{
		"/nothing", "/index.html", "/graphiql.html", "/graphiql/more", "/settingsx", "/assets", "/assets/", "/assets/old-0000.js", "/dist/favicon.svg",
	} {
		answer := get(bundle, path, "gzip")
		assert.Equal(t, http.StatusNotFound, answer.Code, path)
		assert.Empty(t, answer.Header().Get("Cache-Control"), path)
	}
}

func TestOnlyHashedFilesAreImmutable(t *testing.T) {
	assert.Contains(t, get(bundle, "/assets/main-1a2b.js", "").Header().Get("Cache-Control"), "immutable")
	icon := get(bundle, "/favicon.svg", "")
	assert.Equal(t, "<svg/>", icon.Body.String())
	assert.Equal(t, "no-cache", icon.Header().Get("Cache-Control"))
}

func TestTextIsCompressedForThoseWhoAcceptIt(t *testing.T) {
	for encodings, compressed := range map[string]bool{"gzip": true, "br, GZIP;q=0.5": true, "": false, "br": false, "gzip;q=0": false, "gzip;q=x": false} {
		answer := get(bundle, "/assets/main-1a2b.js", encodings)

		require.Equal(t, compressed, answer.Header().Get("Content-Encoding") == "gzip", encodings)
		assert.Equal(t, "Accept-Encoding", answer.Header().Get("Vary"))
		assert.Equal(t, "text/javascript; charset=utf-8", answer.Header().Get("Content-Type"))
		var body io.Reader = answer.Body
		if compressed {
			assert.Less(t, answer.Body.Len(), len(script)/10)
			var err error
			body, err = gzip.NewReader(body)
			require.NoError(t, err)
		}
		text, err := io.ReadAll(body)
		require.NoError(t, err)
		assert.Equal(t, script, string(text))
	}
	image := get(bundle, "/assets/logo-3c4d.png", "gzip")
	assert.Empty(t, image.Header().Get("Content-Encoding"))
	assert.Equal(t, "image/png", image.Header().Get("Content-Type"))
}

func TestTheBuiltPagesNameOnlyFilesThatAreServed(t *testing.T) {
	for _, path := range []string{"/", "/graphiql"} {
		page := get(built, path, "")
		require.Equal(t, http.StatusOK, page.Code, path)
		for _, link := range regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(page.Body.String(), -1) {
			if !strings.HasPrefix(link[1], "data:") {
				require.Regexp(t, "^/[^/]", link[1], "%s is served at any depth, and loads nothing from elsewhere", path)
				assert.Equal(t, http.StatusOK, get(built, link[1], "").Code, link[1])
			}
		}
	}
}

// Package web serves the console and GraphiQL from the bundle that `make web` builds.
// The files hold no data, so they need no token.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
)

//go:embed all:dist
var built embed.FS

const (
	consolePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; " +
		"connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
	// GraphiQL inlines its fonts, and its dialogs write styles.
	graphiqlPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; " +
		"connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

	// An asset's name holds the hash of its content.
	assetCaching = "public, max-age=31536000, immutable"
)

// Register adds a route for each page and file, and claims no other path.
func Register(mux *http.ServeMux) { register(mux, built) }

func register(mux *http.ServeMux, files fs.FS) {
	// Neither pattern is malformed, which is all that Glob can fail on.
	inRoot, _ := fs.Glob(files, "dist/*.*")
	assets, _ := fs.Glob(files, "dist/assets/*.*")

	console := newFile(files, "dist/index.html", consolePolicy, "no-store")
	for _, route := range []string{"/{$}", "/w/", "/settings", "/settings/"} {
		mux.Handle("GET "+route, console)
	}
	mux.Handle("GET /graphiql", newFile(files, "dist/graphiql.html", graphiqlPolicy, "no-store"))
	for _, name := range inRoot {
		if path.Ext(name) != ".html" {
			mux.Handle("GET /"+path.Base(name), newFile(files, name, consolePolicy, "no-cache"))
		}
	}
	for _, name := range assets {
		mux.Handle("GET /assets/"+path.Base(name), newFile(files, name, consolePolicy, assetCaching))
	}
}

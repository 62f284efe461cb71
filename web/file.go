package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// writeTimeout keeps a client, who needs no token, from holding a connection by reading slowly.
const writeTimeout = 5 * time.Minute

// textTypes are the files that are worth compressing. A browser refuses a script of the wrong type, so the machine's own table is not asked.
var textTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".txt":         "text/plain; charset=utf-8",
	".svg":         "image/svg+xml",
	".json":        "application/json",
	".webmanifest": "application/manifest+json",
}

// file is not read until it is asked for, and is compressed at most once.
type file struct {
	files           fs.FS
	name            string
	policy, caching string
	compressed      func() ([]byte, error)
}

func newFile(files fs.FS, name, policy, caching string) *file {
	f := &file{files: files, name: name, policy: policy, caching: caching}
	f.compressed = sync.OnceValues(f.compress)
	return f
}

func (f *file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout)) // Every real connection takes one.
	header := w.Header()
	header.Set("Content-Security-Policy", f.policy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", f.caching)
	contentType, isText := textTypes[path.Ext(f.name)]
	if isText {
		header.Set("Content-Type", contentType)
		header.Add("Vary", "Accept-Encoding")
	}
	if isText && acceptsGzip(r) {
		if content, err := f.compressed(); err == nil {
			header.Set("Content-Encoding", "gzip")
			http.ServeContent(w, r, f.name, time.Time{}, bytes.NewReader(content))
			return
		}
	}
	// ServeFileFS would redirect a path that ends in a slash or in index.html.
	plain := r.Clone(r.Context())
	plain.URL.Path = "/file"
	http.ServeFileFS(w, plain, f.files, f.name)
}

func (f *file) compress() ([]byte, error) {
	content, err := f.files.Open(f.name)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = io.Copy(packer, content)
	err = errors.Join(err, packer.Close())
	return bytes.Clone(packed.Bytes()), err
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if coding, parameters, _ := mime.ParseMediaType(offer); coding == "gzip" {
			weight, _ := strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64)
			return weight > 0
		}
	}
	return false
}

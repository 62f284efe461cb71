package gateway

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
)

const (
	redacted = "[redacted]"
	// A shorter value is a placeholder, and would match inside ordinary words.
	shortestSecret = 8
	// Local servers take keys such as "not-needed", which a model may have reason to write.
	shortestUnmistakable = 20
)

// secrets are the credentials that went out with one request.
type secrets []string

func secretsIn(header http.Header) (found secrets) {
	for name, values := range header {
		if plainHeader.MatchString(name) {
			continue
		}
		for _, value := range values {
			for _, word := range append(strings.Fields(value), credentialIn(value)) {
				if len(word) >= shortestSecret {
					found = append(found, word, strings.ReplaceAll(word, "/", `\/`)) // as some JSON encoders write it
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func (s secrets) unmistakable() secrets {
	return slices.DeleteFunc(slices.Clone(s), func(secret string) bool { return len(secret) < shortestUnmistakable })
}

func (s secrets) redact(text string) string {
	for _, secret := range s {
		text = strings.ReplaceAll(text, secret, redacted)
	}
	return text
}

// undecided returns the length of the longest end of text that begins a secret.
func (s secrets) undecided(text string) (longest int) {
	for _, secret := range s {
		for n := min(len(secret)-1, len(text)); n > longest; n-- {
			if strings.HasSuffix(text, secret[:n]) {
				longest = n
			}
		}
	}
	return longest
}

// redacting holds back only what may be the start of a secret, so never the end of an event.
func (s secrets) redacting(source io.Reader) io.Reader { return &redactor{secrets: s, source: source} }

type redactor struct {
	secrets secrets
	source  io.Reader
	ready   bytes.Buffer
	held    string
	err     error
}

func (r *redactor) Read(p []byte) (int, error) {
	for r.ready.Len() == 0 && len(p) > 0 {
		if r.err != nil {
			return 0, r.err
		}
		var n int
		n, r.err = r.source.Read(p)
		text := r.secrets.redact(r.held + string(p[:n]))
		decided := len(text)
		if !errors.Is(r.err, io.EOF) {
			decided -= r.secrets.undecided(text)
		}
		r.ready.WriteString(text[:decided])
		r.held = text[decided:]
	}
	return r.ready.Read(p)
}

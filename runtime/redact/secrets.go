// Package redact keeps known secrets out of a run's events.
package redact

import (
	"strings"
	"sync"
	"sync/atomic"
)

// Marker stands where a secret was. Secrets that overlap share one.
const Marker = "[REDACTED]"

// minSecretBytes keeps a short value, such as "true", from blanking ordinary text.
const minSecretBytes = 8

// Secrets is a growing set of secrets. The zero value is empty, and it is safe for concurrent use.
type Secrets struct {
	mu      sync.Mutex
	forms   map[string]bool
	matcher atomic.Pointer[matcher]
}

// Add has a secret redacted from now on, as it is and in its JSON, URL and base64 forms.
// Space around it does not count, and a secret under 8 bytes is ignored.
func (s *Secrets) Add(secret string) {
	secret = strings.TrimSpace(secret)
	if len(secret) < minSecretBytes {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.forms == nil {
		s.forms = map[string]bool{}
	}
	before := len(s.forms)
	for _, form := range formsOf(secret) {
		s.forms[form] = true
	}
	if len(s.forms) > before {
		s.matcher.Store(newMatcher(s.forms))
	}
}

// String replaces every secret in text with Marker, in time linear in the text.
func (s *Secrets) String(text string) string {
	var whole stream
	return whole.write(s.matcher.Load(), text, true)
}

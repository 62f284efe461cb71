package redact

import "strings"

// stream redacts a text that comes in pieces.
type stream struct {
	// tail is the end of the text so far, if a secret starts that way.
	tail string
	// passed counts the bytes of tail that are already out, in the clear or under a marker.
	// They are kept so that the rest of a secret is caught even after a flush.
	passed int
	// marked is where in tail the last marker's secret ends.
	marked int
}

func (s *stream) held() int { return len(s.tail) - s.passed }

// write returns as much as can be shown after piece, or all that is left if flush is set.
func (s *stream) write(m *matcher, piece string, flush bool) string {
	if m == nil {
		return piece
	}
	text := s.tail + piece
	var spans []span
	if s.marked > 0 {
		spans = []span{{-1, s.marked}}
	}
	spans, tail := m.scan(text, spans)
	limit := tail
	if flush {
		limit = len(text)
	}

	var out strings.Builder
	at, marked := s.passed, 0
	for _, secret := range spans {
		if secret.start >= limit {
			break
		}
		if secret.start >= 0 {
			out.WriteString(text[at:max(at, secret.start)])
			out.WriteString(Marker)
		}
		at, marked = max(at, secret.end), secret.end
	}
	limit = max(at, limit)
	*s = stream{tail: text[tail:], passed: limit - tail, marked: max(0, marked-tail)}
	if out.Len() == 0 {
		return text[at:limit]
	}
	out.WriteString(text[at:limit])
	return out.String()
}

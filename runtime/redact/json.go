package redact

import (
	"encoding/json"
	"strings"
)

// document redacts each key, string and number of valid JSON by its value, however
// it is escaped. Whatever holds no secret stays byte for byte as it was.
func (s *Secrets) document(raw json.RawMessage) json.RawMessage {
	var out json.RawMessage
	text, copied := string(raw), 0
	for start := 0; start < len(text); {
		value, end := scalarAt(text, start)
		if clean := s.String(value); clean != value {
			out = append(out, text[copied:start]...)
			out = append(out, `"`+jsonEscape(clean, false)+`"`...)
			copied = end
		}
		start = end
	}
	if out == nil {
		return raw
	}
	return append(out, text[copied:]...)
}

// scalarAt reads the string or number at start, and otherwise skips one byte.
func scalarAt(text string, start int) (value string, end int) {
	if text[start] != '"' {
		end = len(text) - len(strings.TrimLeft(text[start:], "0123456789+-.eE"))
		return text[start:end], max(end, start+1)
	}
	for end = start + 1; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	end = min(end+1, len(text))
	if json.Unmarshal([]byte(text[start:end]), &value) != nil {
		return text[start:end], end
	}
	return value, end
}

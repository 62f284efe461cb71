package audit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const (
	hidden = "[hidden]"
	// maxSummaryBytes is where a summary is made again, more briefly.
	maxSummaryBytes = 16 << 10
	maxFields       = 32
)

var (
	// secretName also covers `value`, which is an environment variable's.
	secretName = regexp.MustCompile(`(?i)(api|access|private|signing)[_-]?key|token$|secret|passw|credential|oauth|authorization|^value$`)
	// userInfo reaches to the last @, since a password may hold any character.
	userInfo = regexp.MustCompile(`://\S*@`)
	urlQuery = regexp.MustCompile(`(://[^\s?]*\?)\S+`)
)

// IsSecret reports whether whatever has this name, at any depth of a mutation's arguments, is left out of the log.
func IsSecret(name string) bool { return secretName.MatchString(name) }

// Summarize returns the JSON of a mutation's arguments, with secrets left out and anything long cut.
func Summarize(arguments map[string]any) ([]byte, error) {
	// Going through JSON leaves one Go type for lists and one for objects, so that none is passed over.
	whole, err := json.Marshal(arguments)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(whole))
	decoder.UseNumber()
	var plain any
	if err := decoder.Decode(&plain); err != nil {
		return nil, err
	}
	summary, err := json.Marshal(brevity{textBytes: 256, items: 50}.of(plain, 8))
	if len(summary) > maxSummaryBytes {
		return json.Marshal(brevity{textBytes: 64, items: 5}.of(plain, 2))
	}
	return summary, err
}

type brevity struct{ textBytes, items int }

func (b brevity) of(value any, depth int) any {
	switch value := value.(type) {
	case string:
		return b.text(value)
	case json.Number:
		if len(value) > b.textBytes {
			return b.text(string(value))
		}
	case []any:
		if depth == 0 {
			return more(len(value), "items")
		}
		list := []any{}
		for _, item := range value[:min(len(value), b.items)] {
			list = append(list, b.of(item, depth-1))
		}
		if len(value) > b.items {
			list = append(list, more(len(value)-b.items, "items"))
		}
		return list
	case map[string]any:
		if depth == 0 {
			return more(len(value), "fields")
		}
		return b.object(value, depth)
	}
	return value
}

func (b brevity) object(fields map[string]any, depth int) map[string]any {
	object := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(fields))[:min(len(fields), maxFields)] {
		if IsSecret(name) && fields[name] != nil {
			object[b.text(name)] = hidden
		} else {
			object[b.text(name)] = b.of(fields[name], depth-1)
		}
	}
	if len(fields) > maxFields {
		object["…"] = more(len(fields)-maxFields, "fields")
	}
	return object
}

// text hides before it cuts, or half of a URL's password would pass for its host.
func (b brevity) text(text string) string {
	if strings.Contains(text, "://") {
		text = urlQuery.ReplaceAllString(userInfo.ReplaceAllLiteralString(text, "://"+hidden+"@"), "${1}"+hidden)
	}
	if len(text) <= b.textBytes {
		return text
	}
	kept := strings.ToValidUTF8(text[:b.textBytes], "")
	return kept + more(len(text)-len(kept), "bytes")
}

func more(count int, unit string) string { return fmt.Sprintf("[%d more %s]", count, unit) }

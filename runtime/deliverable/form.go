package deliverable

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"rouse/fault"
	"rouse/runtime/tool"
)

// Limits of text, in characters.
const (
	maxKey   = 64
	maxTitle = 300
	maxPath  = 1024
	maxText  = 10_000
	// maxTotal holds all the text of one call.
	maxTotal = 200_000
)

// form makes the arguments of one call fit to store, and keeps the first problem that it finds.
type form struct {
	redact func(string) string
	total  int
	err    error
}

func (d desk) form() *form { return &form{redact: d.Redact} }

func (f *form) refuse(format string, args ...any) {
	if f.err == nil {
		f.err = fault.New(fault.BadInput, format, args...)
	}
}

func (f *form) optional(field, value string, limit int) string {
	if f.err != nil {
		return ""
	}
	value = strings.TrimSpace(value)
	length := utf8.RuneCountInString(value)
	if f.total += length; length > limit {
		f.refuse("%s has %d characters: shorten it to %d", field, length, limit)
	} else if f.total > maxTotal {
		f.refuse("the call has more than %d characters of text: shorten it", maxTotal)
	}
	if f.err != nil {
		return ""
	}
	return f.redact(tool.Clean(value))
}

func (f *form) required(field, value string, limit int) string {
	if value = f.optional(field, value, limit); value == "" {
		f.refuse("%s is empty: fill it in", field)
	}
	return value
}

// line is required text, with each run of white space made one space.
func (f *form) line(field, value string, limit int) string {
	return strings.Join(strings.Fields(f.required(field, value, limit)), " ")
}

// keys returns a list of keys without its repeats.
func (f *form) keys(field string, given []string) (keys []string) {
	if !f.count(field, len(given), 0, maxNodes) {
		return nil
	}
	for _, key := range given {
		if key = f.line("a key in "+field, key, maxKey); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (f *form) count(field string, length, least, most int) bool {
	if length < least || length > most {
		f.refuse("%s has %d entries: give %d to %d", field, length, least, most)
	}
	return f.err == nil
}

func (f *form) oneOf(field, value string, values []string) string {
	chosen := strings.ToUpper(strings.TrimSpace(value))
	if !slices.Contains(values, chosen) {
		f.refuse("%s is %.40q: use one of %s", field, value, strings.Join(values, ", "))
	}
	return chosen
}

// decodeStrictly refuses an unknown field, since a misspelt one would silently drop a dependency.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

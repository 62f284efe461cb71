package mention

import (
	"regexp"
	"strings"
	"unicode"
)

// fullWidthAt is what the @ key gives under a Chinese or Japanese input method.
const fullWidthAt = "＠"

// link matches a URL from its "://", or from its host if it has no scheme. It
// ends at white space, at CJK punctuation, or at a bracket that it did not open.
var link = regexp.MustCompile(`(?:://|\bmailto:|(?:^|[\s(<])[a-z0-9-]+(?:\.[a-z0-9-]+)+[/?])` +
	`(?:[^\s\pZ()<>"、。，；：！？（）「」『』【】]|\([^\s()]*\))*`)

// unspacedScripts put no space between a name and the word or particle beside it.
var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// Find returns the handles that text mentions, once each, in order of first
// mention. The handles are results of Handle. Where several fit, the longest wins.
// Code, e-mail addresses and URLs mention nobody. Time is linear in the text.
func Find(text string, handles []string) []string {
	if !Possible(text) {
		return nil
	}
	text = link.ReplaceAllLiteralString(fold(withoutCode(text)), gap)
	text = strings.ReplaceAll(text, fullWidthAt, "@")

	known := newRoster(handles)
	var found []string
	seen := map[string]bool{}
	lastEnd := -1
	for at := range len(text) {
		if text[at] != '@' {
			continue
		}
		// A slash joins two mentions, and is otherwise part of a path.
		joined := at > 0 && at-1 == lastEnd && text[lastEnd] == '/'
		if !joined && !startsMention(text[:at]) {
			continue
		}
		handle := known.longest(text[at+1:])
		if handle == "" {
			continue
		}
		lastEnd = at + 1 + len(handle)
		if !seen[handle] {
			seen[handle] = true
			found = append(found, strings.Clone(handle))
		}
	}
	return found
}

// roster holds every prefix of every handle, and true for those that are whole handles.
type roster map[string]bool

func newRoster(handles []string) roster {
	known := roster{}
	for _, handle := range handles {
		for end := range len(handle) {
			known[handle[:end]] = false
		}
	}
	for _, handle := range handles {
		known[handle] = true
	}
	return known
}

func (known roster) longest(text string) (handle string) {
	for end := 1; end <= len(text); end++ {
		whole, possible := known[text[:end]]
		if !possible {
			break
		}
		if whole && endsMention(text[:end], text[end:]) {
			handle = text[:end]
		}
	}
	return handle
}

func startsMention(before string) bool {
	previous := lastRune(before)
	return previous != '@' && previous != '/' && !inSpacedWord(previous)
}

// endsMention is false where the handle is only the start of a longer name, an address or a package.
func endsMention(handle, after string) bool {
	switch next := firstRune(after); {
	case unicode.IsMark(next):
		return false
	case next == '_':
		return !inWord(firstRune(strings.TrimLeft(after, "_")))
	case next == '-':
		return !inWord(firstRune(after[1:]))
	case next == '.' || next == '/':
		return !inSpacedWord(firstRune(after[1:]))
	case next == '@' || inSpacedWord(next):
		return !inSpacedWord(lastRune(handle))
	}
	return true
}

func inSpacedWord(r rune) bool {
	// The long-vowel marks of Japanese belong to no one script.
	return inWord(r) && !unicode.In(r, unspacedScripts...) && r != 'ー' && r != 'ｰ'
}

// Possible is false for a text that mentions nobody, whatever the handles.
func Possible(text string) bool { return strings.ContainsAny(text, "@"+fullWidthAt) }

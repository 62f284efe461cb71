package memory

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// What this file makes of a text is a storage format: a change needs a migration that indexes everything again.

// fillers say as little about a task's subject as the stemmer's own stop words do.
var fillers = strings.Fields(`also aren cannot could couldn didn doesn hello hey hi isn let ll may might must
	ok okay please re shall shouldn thank thanks us ve wasn won would wouldn yes`)

// longestStemmed keeps hashes and encoded data, which have no inflections, from the stemmer.
const longestStemmed = 40

// words returns the searchable words of a text, in order and with repeats. They have no case, accent or
// English ending. An identifier gives its parts and itself. A script without spaces gives each pair of
// neighbours and, for an index, each ideograph, so that a query of one ideograph finds it.
func words(text string, forIndex bool) []string {
	var found []string
	for _, field := range strings.FieldsFunc(unaccented(text), separates) {
		for rest := []rune(field); len(rest) > 0; {
			dense := unspaced(rest[0])
			end := slices.IndexFunc(rest, func(r rune) bool { return unspaced(r) != dense })
			if end < 0 {
				end = len(rest)
			}
			if dense {
				found = appendPairs(found, rest[:end], forIndex)
			} else {
				found = appendIdentifier(found, rest[:end])
			}
			rest = rest[end:]
		}
	}
	return found
}

func unaccented(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

func separates(r rune) bool {
	return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}

func unspaced(r rune) bool {
	return r >= utf8.RuneSelf && (r == 'ー' || unicode.In(r,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func appendPairs(found []string, run []rune, forIndex bool) []string {
	for i, r := range run {
		if len(run) == 1 || forIndex && unicode.Is(unicode.Han, r) {
			found = append(found, string(r))
		}
		if i > 0 {
			found = append(found, string(run[i-1:i+1]))
		}
	}
	return found
}

func appendIdentifier(found []string, name []rune) []string {
	start := 0
	for i := range name {
		if name[i] == '_' || startsPart(name, i) {
			found = appendWord(found, name[start:i])
			start = i
		}
	}
	if start > 0 {
		found = appendWord(found, name[start:])
	}
	return appendWord(found, name)
}

// startsPart finds the humps of parseHTTPHeader, but not one in URLs.
func startsPart(name []rune, i int) bool {
	if i == 0 || !unicode.IsUpper(name[i]) {
		return false
	}
	return !unicode.IsUpper(name[i-1]) || i+2 < len(name) && unicode.IsLower(name[i+1]) && unicode.IsLower(name[i+2])
}

func appendWord(found []string, letters []rune) []string {
	word := strings.ToLower(strings.ReplaceAll(string(letters), "_", ""))
	switch {
	case utf8.RuneCountInString(word) < 2, english.IsStopWord(word), slices.Contains(fillers, word):
		return found
	case len(word) > longestStemmed:
		return append(found, word)
	}
	return append(found, english.Stem(word, true))
}

// term is a word as the database holds it. Being a hash in letters and digits, it means the same to both
// engines and is never an operator. Each scope has terms of its own, so a look-up reads no other's entries.
func term(scope uuid.UUID, word string) string {
	return strconv.FormatUint(digest(scope, word), 36)
}

func digest(id uuid.UUID, text string) uint64 {
	sum := sha256.Sum256(append(id[:], text...))
	return binary.BigEndian.Uint64(sum[:])
}

// Package mention says what an agent may be called, and finds the agents that a message calls on.
package mention

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"rouse/fault"
)

const (
	maxNameLength = 64
	// maxNameBytes is more than the longest name takes when fully decomposed.
	maxNameBytes = maxNameLength * 16
	separators   = "-_. "
)

// Handle checks an agent's name, and returns the form under which names are
// unique and mentions are matched: case-folded and in NFC.
func Handle(name string) (string, error) {
	if len(name) > maxNameBytes || utf8.RuneCountInString(norm.NFC.String(name)) > maxNameLength {
		return "", fault.New(fault.BadInput, "an agent's name is limited to %d characters", maxNameLength)
	}
	if problem := problemWith(name); problem != "" {
		return "", fault.New(fault.BadInput, "the agent name %q %s", name, problem)
	}
	return fold(name), nil
}

func problemWith(name string) string {
	if name == "" {
		return "is empty"
	}
	if !utf8.ValidString(name) {
		return "is not valid UTF-8"
	}
	for _, r := range name {
		if unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r) {
			return fmt.Sprintf("contains the invisible character %U", r)
		}
		if !inWord(r) && !strings.ContainsRune(separators, r) {
			return fmt.Sprintf("contains %q; use letters, digits, hyphens, underscores, dots and spaces", r)
		}
	}
	switch first := firstRune(name); {
	case !inWord(first) || unicode.IsMark(first):
		return "must start with a letter or digit"
	case !inWord(lastRune(fold(name))):
		return "must end with a letter or digit"
	case strings.Contains(fold(name), "  "):
		return "has two spaces in a row"
	}
	return ""
}

// fold goes through upper case first, which makes the dotted and dotless i of
// Turkish match in either case. Variation selectors only change how a letter is drawn.
func fold(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFC.String(text))
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(text)))
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

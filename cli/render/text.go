package render

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// controlSequence matches the sequences that set colours and move the cursor. Any
// other loses only its control characters, so that it cannot hide the text inside it.
var controlSequence = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`)

// Plain removes everything that a terminal would act on, except newlines and tabs.
// It is safe on pieces of a text, wherever they were split.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, controlSequence.ReplaceAllString(text, ""))
}

// visible spells out each character that Plain would remove or a reader could miss, such as a zero-width space.
func visible(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if r == '\n' || r == '\t' || unicode.IsPrint(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			shown.WriteRune(r)
		} else {
			fmt.Fprintf(&shown, "<%U>", r)
		}
	}
	return shown.String()
}

func isControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Line makes text plain, puts it on one line, and cuts it to width characters.
func Line(text string, width int) string {
	return cut(strings.Join(strings.Fields(Plain(text)), " "), width)
}

func cut(text string, width int) string {
	if runes := []rune(text); len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return text
}

// Command quotes words so that they can be pasted into a shell.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		// Quote fails only on NUL, which no argument can hold.
		quoted[i], _ = syntax.Quote(strings.ReplaceAll(word, "\x00", ""), syntax.LangBash)
	}
	return strings.Join(quoted, " ")
}

// jsonLine also escapes the control characters that JSON allows in a string.
func jsonLine(value any) (string, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	var line strings.Builder
	for _, r := range string(encoded) {
		if isControl(r) {
			fmt.Fprintf(&line, `\u%04x`, r)
		} else {
			line.WriteRune(r)
		}
	}
	return line.String() + "\n", nil
}

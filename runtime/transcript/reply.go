package transcript

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const maxLastWords = 2000

// Reply is the agent's message: its visible text, with one blank line between
// stretches. It is valid UTF-8 without NUL, and empty if the agent said nothing.
func (f *Fold) Reply() string {
	said := f.said()
	for i := 1; i < len(said); i++ {
		said[i-1] = strings.TrimRight(said[i-1], "\r\n")
		said[i] = strings.TrimLeft(said[i], "\r\n")
	}
	return strings.Join(said, "\n\n")
}

// LastWords is the final stretch of text, trimmed. Past 2,000 characters it is
// cut to that length, the last of them an ellipsis.
func (f *Fold) LastWords() string {
	said := f.said()
	if len(said) == 0 {
		return ""
	}
	words := strings.TrimSpace(said[len(said)-1])
	if utf8.RuneCountInString(words) <= maxLastWords {
		return words
	}
	return string([]rune(words)[:maxLastWords-1]) + "…"
}

// Next returns an empty fold for the attempt that recovers this one. Its reply begins with this one's.
func (f *Fold) Next() Fold { return Fold{earlier: f.said()} }

// said lists the stretches of text that are more than white space.
func (f *Fold) said() []string {
	said := slices.Clone(f.earlier)
	for _, segment := range f.Segments() {
		if segment.Kind == KindText && strings.TrimSpace(segment.Text) != "" {
			said = append(said, segment.Text)
		}
	}
	return said
}

package tool

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// MaxOutput is the most bytes that a result holds.
const MaxOutput = 50_000

// keptAtEachEnd leaves room for the note and a line of status, so that output is never cut twice.
const keptAtEachEnd = MaxOutput/2 - 500

// Clean replaces each NUL, and each byte that is not UTF-8, with U+FFFD.
// Postgres can store neither.
func Clean(text string) string {
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r == 0 {
			return utf8.RuneError
		}
		return r
	}, text)
}

// Cut cleans text and fits it into MaxOutput, keeping its head and tail around a note.
func Cut(text string) string {
	var buffer Buffer
	buffer.Add(text)
	return buffer.String()
}

// Head returns the longest start of valid text that fits in limit bytes and splits no character.
func Head(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// Buffer does what Cut does to output that arrives in pieces, in bounded memory.
type Buffer struct {
	head, tail []byte
	total      int64
}

// Add appends text, which must not end in the middle of a character.
func (b *Buffer) Add(text string) {
	text = Clean(text)
	b.total += int64(len(text))
	b.head = append(b.head, text[:min(len(text), MaxOutput-len(b.head))]...)
	b.tail = append(b.tail, text[max(0, len(text)-keptAtEachEnd):]...)
	if extra := len(b.tail) - keptAtEachEnd; extra > keptAtEachEnd {
		b.tail = append(b.tail[:0], b.tail[extra:]...)
	}
}

func (b *Buffer) String() string {
	if b.total <= MaxOutput {
		return string(b.head)
	}
	head := Head(string(b.head), keptAtEachEnd)
	tail := b.tail[len(b.tail)-keptAtEachEnd:]
	for !utf8.RuneStart(tail[0]) {
		tail = tail[1:]
	}
	return fmt.Sprintf("%s\n[... %d bytes cut ...]\n%s", head, b.total-int64(len(head)+len(tail)), tail)
}

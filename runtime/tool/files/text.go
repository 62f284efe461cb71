package files

import (
	"errors"
	"strings"
	"unicode/utf8"

	"rouse/runtime/tool"
)

// A file has raw bytes, and a view, which is what the model sees and matches
// against: no byte-order mark, LF for CRLF, and U+FFFD for each byte that is not UTF-8.

const (
	byteOrderMark = "\uFEFF"
	placeholder   = "\uFFFD"
	// sniffBytes is as far as git looks for a NUL to call a file binary.
	sniffBytes = 8000
)

var (
	errBinary = errors.New("is a binary file")
	errUTF16  = errors.New("is encoded as UTF-16; convert it to UTF-8 first")
)

func checkText(raw string) error {
	switch {
	case strings.HasPrefix(raw, "\xFF\xFE"), strings.HasPrefix(raw, "\xFE\xFF"):
		return errUTF16
	case strings.Contains(raw[:min(len(raw), sniffBytes)], "\x00"):
		return errBinary
	}
	return nil
}

// splitMark separates a file's byte-order mark, if it has one, from its body.
func splitMark(raw string) (mark, body string) {
	body = strings.TrimPrefix(raw, byteOrderMark)
	return raw[:len(raw)-len(body)], body
}

func view(body string) string {
	return tool.Clean(strings.ReplaceAll(body, "\r\n", "\n"))
}

// rawLength returns how many bytes at the start of body give viewLength bytes of its view.
func rawLength(body string, viewLength int) (length int) {
	for viewLength > 0 {
		r, size := utf8.DecodeRuneInString(body[length:])
		switch {
		case r == utf8.RuneError || r == 0:
			viewLength -= len(placeholder)
		case strings.HasPrefix(body[length:], "\r\n"):
			size = 2
			viewLength--
		default:
			viewLength -= size
		}
		length += size
	}
	return length
}

// usualEnding returns the line ending that most of body's lines have.
func usualEnding(body string) string {
	if 2*strings.Count(body, "\r\n") > strings.Count(body, "\n") {
		return "\r\n"
	}
	return "\n"
}

func splitEnding(line string) (text, ending string) {
	text, ok := strings.CutSuffix(line, "\n")
	if ok {
		text = strings.TrimSuffix(text, "\r")
	}
	return text, line[len(text):]
}

func lacksFinalNewline(body string) bool {
	return body != "" && !strings.HasSuffix(body, "\n")
}

// withFinalNewline ends the last line, such that splitEnding undoes it.
func withFinalNewline(body string) string {
	if strings.HasSuffix(body, "\r") {
		return body + "\r\n"
	}
	return body + usualEnding(body)
}

package files

import (
	"errors"
	"regexp"
	"slices"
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
	errBinary      = errors.New("is a binary file")
	errUTF16       = errors.New("is encoded as UTF-16; convert it to UTF-8 first")
	errPlaceholder = errors.New("the new text has " + placeholder + " where the file has bytes that are not UTF-8, " +
		"and it is unclear which bytes are meant; change less at a time, or write the real character")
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

// rewrite returns raw bytes that replace old and have the wanted view. What
// the view hides survives: lines and words that stay keep their bytes, a line
// changed in place keeps its ending, and new lines get the given one.
func rewrite(old, wanted, ending string) (string, error) {
	before, after := slices.Collect(strings.Lines(old)), slices.Collect(strings.Lines(wanted))
	var head, tail int
	for len(before) > 0 && len(after) > 0 && view(before[0]) == after[0] {
		head += len(before[0])
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && view(before[len(before)-1]) == after[len(after)-1] {
		tail += len(before[len(before)-1])
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	middle, err := rewriteLines(before, after, ending)
	return old[:head] + middle + old[len(old)-tail:], err
}

func rewriteLines(before, after []string, ending string) (string, error) {
	kept := originals{}
	for _, line := range before {
		kept.add(line)
	}
	hidden := findHidden(strings.Join(before, ""), strings.Join(after, ""))
	var out strings.Builder
	for i, line := range after {
		if raw, ok := kept.take(line); ok {
			hidden.pass(line)
			out.WriteString(raw)
			continue
		}
		text, ended := strings.CutSuffix(line, "\n")
		text, err := hidden.restore(text)
		if err != nil {
			return "", err
		}
		out.WriteString(text)
		switch {
		case ended && len(before) == len(after) && !lacksFinalNewline(before[i]):
			_, own := splitEnding(before[i])
			out.WriteString(own)
		case ended:
			out.WriteString(ending)
		}
	}
	return out.String(), nil
}

// originals finds raw text by its view. Pieces that look alike come back in
// order, and the last one repeats.
type originals map[string][]string

func (o originals) add(raw string) {
	seen := view(raw)
	o[seen] = append(o[seen], raw)
}

func (o originals) take(seen string) (string, bool) {
	queue := o[seen]
	if len(queue) == 0 {
		return "", false
	}
	if len(queue) > 1 {
		o[seen] = queue[1:]
	}
	return queue[0], true
}

// To package regexp, a byte that is not UTF-8 is U+FFFD.
var (
	hiddenByte = regexp.MustCompile(`[\x{FFFD}\x00]`)
	hiddenWord = regexp.MustCompile(`\pL*[\x{FFFD}\x00][\pL\x{FFFD}\x00]*`)
)

// hiddenBytes tells which bytes the placeholders in new text stand for.
// It is nil where the old text hid none.
type hiddenBytes struct {
	words originals
	// inOrder is set when the old and the new text have equally many placeholders.
	inOrder []string
	passed  int
}

func findHidden(old, wanted string) *hiddenBytes {
	if tool.Clean(old) == old {
		return nil
	}
	hidden := &hiddenBytes{words: originals{}}
	for _, word := range hiddenWord.FindAllString(old, -1) {
		hidden.words.add(word)
	}
	if all := hiddenByte.FindAllString(old, -1); len(all) == strings.Count(wanted, placeholder) {
		hidden.inOrder = all
	}
	return hidden
}

func (h *hiddenBytes) pass(text string) {
	if h != nil {
		h.passed += strings.Count(text, placeholder)
	}
}

func (h *hiddenBytes) restore(text string) (_ string, err error) {
	if h == nil {
		return text, nil
	}
	text = hiddenWord.ReplaceAllStringFunc(text, func(word string) string {
		if raw, ok := h.words.take(word); ok {
			h.pass(word)
			return raw
		}
		if h.inOrder == nil {
			err = errPlaceholder
			return word
		}
		parts := strings.Split(word, placeholder)
		for i := range len(parts) - 1 {
			parts[i] += h.inOrder[h.passed]
			h.passed++
		}
		return strings.Join(parts, "")
	})
	return text, err
}

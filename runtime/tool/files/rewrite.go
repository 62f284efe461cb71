package files

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"rouse/runtime/tool"
)

var errPlaceholder = errors.New("the new text has " + placeholder + " where the file has bytes that are not UTF-8, " +
	"and it is unclear which bytes are meant; change less at a time, or write the real character")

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
	hidden := findHidden(before, after)
	endings := inheritedEndings(before, after)
	var out strings.Builder
	for i, line := range after {
		if raw, ok := kept.take(line); ok {
			out.WriteString(raw)
			continue
		}
		text, ended := strings.CutSuffix(line, "\n")
		text, err := hidden.restore(text)
		if err != nil {
			return "", err
		}
		out.WriteString(text)
		if ended {
			out.WriteString(cmp.Or(endings[i], ending))
		}
	}
	return out.String(), nil
}

// inheritedEndings pairs each old line that goes with the new line most like it,
// and returns the old line's ending by the new line's index.
func inheritedEndings(before, after []string) map[int]string {
	const reach = 50
	stays := map[string]bool{}
	for _, line := range after {
		stays[line] = true
	}
	endings, next := map[int]string{}, 0
	for i, line := range before {
		text, ending := splitEnding(line)
		if len(before) == len(after) {
			endings[i] = ending
			continue
		}
		if stays[view(line)] {
			continue
		}
		text = tool.Clean(text)
		best, most := 0, 0
		for j := next; j < min(next+reach, len(after)); j++ {
			if shared := sharedAtEnds(text, strings.TrimSuffix(after[j], "\n")); shared > most {
				best, most = j, shared
			}
		}
		if most > 0 {
			endings[best], next = ending, best+1
		}
	}
	return endings
}

func sharedAtEnds(a, b string) (shared int) {
	for ; a != "" && b != "" && a[0] == b[0]; shared++ {
		a, b = a[1:], b[1:]
	}
	for ; a != "" && b != "" && a[len(a)-1] == b[len(b)-1]; shared++ {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return shared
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

// hiddenBytes tells which bytes the placeholders in changed lines stand for.
// It is nil where the old text hid none.
type hiddenBytes struct {
	// gone has the words of the lines that go, which are the likelier source, and all those of every line.
	gone, all originals
	// inOrder is set when the lines that go and those that come have equally many placeholders.
	inOrder []string
}

func findHidden(before, after []string) *hiddenBytes {
	old := strings.Join(before, "")
	if tool.Clean(old) == old {
		return nil
	}
	gone, come := difference(before, after), difference(after, before)
	hidden := &hiddenBytes{gone: hiddenWords(gone), all: hiddenWords(old)}
	if each := hiddenByte.FindAllString(gone, -1); len(each) == len(hiddenByte.FindAllString(come, -1)) {
		hidden.inOrder = each
	}
	return hidden
}

// difference joins the lines that look like none of the others.
func difference(lines, others []string) string {
	seen := map[string]bool{}
	for _, line := range others {
		seen[view(line)] = true
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return seen[view(line)] }), "")
}

func hiddenWords(raw string) originals {
	words := originals{}
	for _, word := range hiddenWord.FindAllString(raw, -1) {
		words.add(word)
	}
	return words
}

func (h *hiddenBytes) restore(text string) (_ string, err error) {
	if h == nil {
		return text, nil
	}
	text = hiddenWord.ReplaceAllStringFunc(text, func(word string) string {
		byPosition, placed := h.takeInOrder(word)
		if raw, ok := h.gone.take(word); ok {
			return raw
		}
		if placed {
			return byPosition
		}
		raw, ok := h.all.take(word)
		if !ok {
			err = errPlaceholder
		}
		return raw
	})
	return text, err
}

func (h *hiddenBytes) takeInOrder(word string) (string, bool) {
	parts := strings.Split(word, placeholder)
	if len(h.inOrder) < len(parts)-1 {
		return "", false
	}
	for i := range len(parts) - 1 {
		parts[i] += h.inOrder[0]
		h.inOrder = h.inOrder[1:]
	}
	return strings.Join(parts, ""), true
}

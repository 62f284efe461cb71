package mention

import (
	"regexp"
	"strings"
)

// gap stands where text was taken out. No handle can span it.
const gap = "\n"

var (
	// fenceLine matches a Markdown code fence at any depth of quotes and lists.
	fenceLine = regexp.MustCompile("^((?:[ \t>]|[-*+] |[0-9]+[.)] )*)(`{3,}|~{3,})(.*)")
	backticks = regexp.MustCompile("`+")
)

// withoutCode takes out Markdown's fenced blocks and code spans. A fence that is
// never closed runs to the end, and a span cannot leave its paragraph.
func withoutCode(text string) string {
	var prose, paragraph strings.Builder
	endParagraph := func() {
		prose.WriteString(withoutSpans(paragraph.String()) + gap)
		paragraph.Reset()
	}
	var open fence
	for line := range strings.Lines(text) {
		switch f := parseFence(line); {
		case open.marker != "":
			if f.closes(open) {
				open = fence{}
			}
		case f.marker != "" || strings.TrimSpace(line) == "":
			open = f
			endParagraph()
		default:
			paragraph.WriteString(line)
		}
	}
	endParagraph()
	return prose.String()
}

type fence struct{ indent, marker, info string }

// parseFence returns the zero fence for any other line.
func parseFence(line string) fence {
	match := fenceLine.FindStringSubmatch(line)
	if match == nil || match[2][0] == '`' && strings.Contains(match[3], "`") {
		return fence{}
	}
	return fence{indent: match[1], marker: match[2], info: strings.TrimSpace(match[3])}
}

func (f fence) closes(open fence) bool {
	const maxExtraIndent = 3
	return strings.HasPrefix(f.marker, open.marker) && f.info == "" && len(f.indent) <= len(open.indent)+maxExtraIndent
}

// withoutSpans pairs each run of backticks with the next one of the same length.
func withoutSpans(paragraph string) string {
	runs := backticks.FindAllStringIndex(paragraph, -1)
	// Zero means none, since the first run closes nothing.
	closer := make([]int, len(runs))
	nextOfLength := map[int]int{}
	for i := len(runs) - 1; i >= 0; i-- {
		start, end := runs[i][0], runs[i][1]
		escaped := (start - len(strings.TrimRight(paragraph[:start], `\`))) % 2
		closer[i] = nextOfLength[end-start-escaped]
		nextOfLength[end-start] = i
	}
	var prose strings.Builder
	from := 0
	for i := 0; i < len(runs); i++ {
		if closer[i] != 0 {
			prose.WriteString(paragraph[from:runs[i][0]] + gap)
			i = closer[i]
			from = runs[i][1]
		}
	}
	return prose.String() + paragraph[from:]
}

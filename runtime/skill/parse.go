package skill

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"rouse/fault"
	"rouse/runtime/tool"
)

const (
	maxFileBytes        = 256 << 10
	maxFrontMatterBytes = 16 << 10
	maxDescriptionBytes = 8 << 10
	maxHeadlineBytes    = 300
)

var (
	fieldStart = regexp.MustCompile(`^["']?([\pL\pN_][\pL\pN_ .-]*?)["']?[ \t]*:(.*)$`)
	// continues matches a line that can only belong to the field above it.
	continues = regexp.MustCompile(`^(?:[ \t#\]}]|- |$)`)
	// unclosed matches a value that opens a quote or a bracket, and never closes it.
	unclosed = regexp.MustCompile(`^(?:"[^"]*|'[^']*|\[[^\]]*|\{[^}]*)$`)
	// hashInProse is as in "issue #12", which YAML would cut off as a comment.
	hashInProse = regexp.MustCompile(`^[^"'|>#].*\s#[^\s#]`)
)

// parse takes a SKILL.md apart. The name and the description are the front matter's, and may be empty.
// Errors name the file and, where there is one, the line.
func parse(file, content string) (Entry, error) {
	if len(content) > maxFileBytes {
		return Entry{}, fault.New(fault.LimitExceeded, "%s is larger than the limit of %d KiB", file, maxFileBytes>>10)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(content, "\uFEFF")), "\n")
	if bad := slices.IndexFunc(lines, func(line string) bool { return !utf8.ValidString(line) || strings.ContainsRune(line, 0) }); bad >= 0 {
		return Entry{}, broken(file, bad, "this is not UTF-8 text; save the file as UTF-8")
	}
	var entry Entry
	body := max(slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }), 0)
	if first := body; strings.TrimSpace(lines[first]) == "---" {
		length := slices.IndexFunc(lines[first+1:], func(line string) bool {
			line = strings.TrimRight(line, " \t\u00a0")
			return line == "---" || line == "..."
		})
		if length < 0 {
			return Entry{}, broken(file, first, "the front matter that starts here has no closing line of ---")
		}
		body = first + length + 2
		if err := entry.readFrontMatter(file, lines[:body-1], first+1); err != nil {
			return Entry{}, err
		}
	}
	if entry.Body = strings.TrimSpace(strings.Join(lines[body:], "\n")); entry.Body == "" {
		return Entry{}, broken(file, min(body, len(lines)-1), "the skill has no instructions")
	}
	return entry, nil
}

func broken(file string, index int, problem string) error {
	return fault.New(fault.BadInput, "%s, line %d: %s", file, index+1, problem)
}

// readFrontMatter gives YAML one field at a time. That places each error, and
// lets a field that was written as prose, such as "Use when: ...", be taken as written.
func (e *Entry) readFrontMatter(file string, lines []string, from int) error {
	if len(strings.Join(lines[from:], "\n")) > maxFrontMatterBytes {
		return fault.New(fault.LimitExceeded, "%s has more than %d KiB of front matter", file, maxFrontMatterBytes>>10)
	}
	const notField = "expected a field of the front matter, such as description: text"
	wanted := map[string]*string{"name": &e.Name, "description": &e.Description}
	for at, end := from, from; at < len(lines); at = end {
		end++
		line := strings.TrimSpace(lines[at])
		if line == "" || line[0] == '#' {
			continue
		}
		field := fieldStart.FindStringSubmatch(line)
		if field == nil {
			return broken(file, at, notField)
		}
		indent := lines[at][:strings.Index(lines[at], line)]
		value := []string{strings.TrimSpace(field[2])}
		for ; end < len(lines) && !fieldStart.MatchString(strings.TrimPrefix(lines[end], indent)); end++ {
			next := strings.TrimPrefix(strings.TrimRight(lines[end], " \t"), indent)
			if rest, ok := strings.CutPrefix(next, "\t"); ok {
				next = "  " + rest // YAML refuses a tab here.
			}
			value = append(value, next)
		}
		text, isYAML := scalar(value)
		if !isYAML {
			if stray := slices.IndexFunc(value[1:], func(line string) bool { return !continues.MatchString(line) }); stray >= 0 {
				return broken(file, at+1+stray, notField)
			}
			if strings.EqualFold(field[1], "name") && text != oneLine(value[0]) {
				return broken(file, at, "name takes one line, and the line after it is indented")
			}
			if unclosed.MatchString(text) {
				return broken(file, at, "the value of "+field[1]+" opens with "+text[:1]+" and is never closed")
			}
		}
		if target := wanted[strings.ToLower(field[1])]; target != nil {
			if *target != "" {
				return broken(file, at, field[1]+" is given twice")
			}
			if *target = oneLine(tool.Clean(text)); len(*target) > maxDescriptionBytes {
				return fault.New(fault.LimitExceeded, "%s, line %d: %s is longer than %d KiB", file, at+1, field[1], maxDescriptionBytes>>10)
			}
		}
	}
	return nil
}

// scalar returns a field's value as YAML reads it, if that is text, and otherwise as it was written.
func scalar(value []string) (text string, isYAML bool) {
	written := oneLine(strings.Join(value, " "))
	var document struct{ Value yaml.Node }
	if yaml.Unmarshal([]byte("value: "+strings.Join(value, "\n")), &document) != nil {
		return written, false
	}
	switch node := document.Value; {
	case node.Kind != yaml.ScalarNode || node.Anchor != "" || node.Style&yaml.TaggedStyle != 0 || hashInProse.MatchString(value[0]):
		return written, true
	case node.ShortTag() == "!!null":
		return "", true
	default:
		return node.Value, true
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// described returns the description, or else the start of the instructions.
func (e Entry) described() string {
	first, _, _ := strings.Cut(e.Body, "\n")
	return cmp.Or(e.Description, tool.Head(oneLine(strings.TrimLeft(first, "#")), maxHeadlineBytes))
}

// fold returns the form under which names are stored and found.
func fold(name string) string { return norm.NFC.String(strings.ToLower(strings.TrimSpace(name))) }

package definition

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"rouse/fault"
)

// maxNodes bounds what aliases can make of a small file.
const maxNodes = 50_000

// hashInProse is as in "issue #12", whose end YAML takes for a comment.
var hashInProse = regexp.MustCompile(`^#[^\s#]`)

// reader walks a YAML document. It keeps its first error, and then reads nothing more.
type reader struct {
	*File
	source  []string
	visited int
	err     error
}

func (r *reader) refuse(n *yaml.Node, format string, args ...any) {
	if r.err == nil {
		r.err = r.errorAt(n.Line, fault.New(fault.BadInput, format, args...))
	}
}

// resolve follows an alias.
func (r *reader) resolve(n *yaml.Node) *yaml.Node {
	if r.visited++; r.visited > maxNodes && r.err == nil {
		r.err = r.errorAt(n.Line, fault.New(fault.LimitExceeded, "with its aliases written out, the file has more than %d values", maxNodes))
	}
	if r.err != nil {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	}
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// text takes any scalar as it was written, so that yes, on and 1.10 stay what they are.
func (r *reader) text(n *yaml.Node) string {
	switch n = r.resolve(n); {
	case r.err != nil:
	case n.Kind != yaml.ScalarNode:
		r.refuse(n, "expected text here; put it in quotes if it starts with [ or {, or has a colon")
	case n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str", n.Style == 0 && r.startsWithTag(n):
		r.refuse(n, "YAML takes a leading ! for a tag; put the text in quotes")
	case n.Style == 0 && hashInProse.MatchString(n.LineComment):
		r.refuse(n, "YAML takes %.40q for a comment; put the text in quotes, or a space after the #", n.LineComment)
	}
	return n.Value
}

// startsWithTag sees the lone ! that the parser drops, and that would turn a condition or a command into its opposite.
func (r *reader) startsWithTag(n *yaml.Node) bool {
	if n.Line < 1 || n.Line > len(r.source) {
		return false
	}
	column := 0
	for _, char := range r.source[n.Line-1] {
		if column++; column == n.Column {
			return char == '!'
		}
	}
	return false
}

func (r *reader) number(n *yaml.Node) int {
	text := r.text(n)
	number, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		r.refuse(n, "expected a whole number, not %.40q", text)
	}
	return int(number)
}

func (r *reader) choice(n *yaml.Node, values []string) string {
	text := r.text(n)
	if !slices.Contains(values, strings.ToUpper(text)) {
		r.refuse(n, "expected one of %s, not %.40q", strings.Join(values, ", "), text)
	}
	return strings.ToUpper(text)
}

// items takes a lone value for a list of one.
func (r *reader) items(n *yaml.Node) []*yaml.Node {
	if n = r.resolve(n); n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

func (r *reader) texts(n *yaml.Node, path string) []string {
	texts := []string{}
	for i, item := range r.items(n) {
		r.lines[indexed(path, i)] = item.Line
		texts = append(texts, r.text(item))
	}
	return texts
}

func indexed(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

type entry struct{ key, value *yaml.Node }

// entries lists a mapping in order, and then what its merge keys add.
func (r *reader) entries(n *yaml.Node) (entries []entry) {
	if n = r.resolve(n); n.Kind != yaml.MappingNode {
		r.refuse(n, "expected lines of the form key: value")
		return nil
	}
	var merged []entry
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		if pair[0].ShortTag() == "!!merge" {
			for _, base := range r.items(pair[1]) {
				merged = append(merged, r.entries(base)...)
			}
			continue
		}
		name := r.text(pair[0])
		if seen[name] {
			r.refuse(pair[0], "%.80q is given twice", name)
		}
		seen[name] = true
		entries = append(entries, entry{r.resolve(pair[0]), pair[1]})
	}
	for _, e := range merged {
		if !seen[e.key.Value] {
			seen[e.key.Value] = true
			entries = append(entries, e)
		}
	}
	if r.err != nil {
		return nil
	}
	return entries
}

type fields map[string]func(value *yaml.Node)

// object hands each value to the reader of its key, and notes its line. It refuses other keys.
func (r *reader) object(n *yaml.Node, prefix string, known fields) {
	for _, e := range r.entries(n) {
		read, ok := known[e.key.Value]
		if !ok {
			r.refuse(e.key, "unknown key %.80q; the keys here are %s", e.key.Value, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
			return
		}
		r.lines[prefix+e.key.Value] = e.key.Line
		// An empty condition is refused, not taken for none, and a webhook needs no value.
		if !isNull(r.resolve(e.value)) || e.key.Value == "if" || e.key.Value == "webhook" {
			read(e.value)
		}
	}
}

func (r *reader) into(target **string) func(*yaml.Node) {
	return func(n *yaml.Node) { *target = new(r.text(n)) }
}

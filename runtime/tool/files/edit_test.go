package files_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestEditKeepsWhatTheModelCannotSee(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	for name, c := range map[string]struct{ before, old, new, after string }{
		"CRLF":                  {"a\r\nb\r\n", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\n"},
		"CRLF given as such":    {"a\r\nb\r\n", "a\r\nb", "x\r\ny", "x\r\ny\r\n"},
		"mixed endings":         {"a\r\nb\nc\r\n", "a\nb\nc\n", "A\nB\nC\n", "A\r\nB\nC\r\n"},
		"lone CR":               {"a\rb\r\r\nc", "b\r\nc", "b\r\nd", "a\rb\r\r\nd"},
		"mark":                  {"\uFEFFa\n", "a", "b", "\uFEFFb\n"},
		"mark given as such":    {"\uFEFFa\n", "\uFEFFa", "\uFEFFb", "\uFEFFb\n"},
		"Latin-1 words swapped": {"caf\xe9 cr\xe8me", "caf\uFFFD cr\uFFFDme", "cr\uFFFDme caf\uFFFD", "cr\xe8me caf\xe9"},
		"Latin-1 word changed":  {"caf\xe9\n", "caf\uFFFD", "Caf\uFFFDs", "Caf\xe9s\n"},
		"Latin-1 look-alikes":   {"\xe9 1\n\xe8 2\n", "\uFFFD 1\n\uFFFD 2\n", "\uFFFD 2\n", "\xe8 2\n"},
		"Latin-1 line between":  {"a\n\xe9 1\n\xe8 2\n", "a\n\uFFFD 1\n\uFFFD 2", "b\n\uFFFD 1\n\uFFFD 3", "b\n\xe9 1\n\xe8 3\n"},
		"changed, then added":   {"a\r\nb\nc\n", "a\n", "a2\nnew\n", "a2\r\nnew\nb\nc\n"},
		"no final newline":      {"a\nb", "b\n", "b\nc\n", "a\nb\nc"},
		"long line":             {long + "a" + long, "xax", "b", long[1:] + "b" + long[1:]},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, contents{"f": c.before})
			f.ok("edit", args{"path": "f", "old_text": c.old, "new_text": c.new})
			assert.Equal(t, c.after, f.get("f"))
		})
	}
}

func TestEditSaysWhyItCannotApply(t *testing.T) {
	before := contents{"f": "func a() {\n\treturn 1\n}\nxxx\n}\nd\xe9j\xe0\n"}
	f := setUp(t, before)
	for _, c := range []struct{ old, new, want string }{
		{"}", "]", "lines 3, 5"},
		{"xx", "y", "more than once"},
		{"func a() {\n    return 1", "", "closest text is:\n1\tfunc a() {\n2\t\treturn 1\n"},
		{"absent", "", "Nothing like it"},
		{"", "a", "old_text is empty"},
		{"xxx", "xxx", "the same"},
		{"d\uFFFDj\uFFFD", "z\uFFFD", "unclear which bytes"},
	} {
		f.fails("edit", args{"path": "f", "old_text": c.old, "new_text": c.new}, c.want)
	}
	f.fails("edit", args{"path": "f", "old_text": "xxx"}, `"new_text"`)
	assert.Equal(t, before, f.snapshot())
}

func TestReplaceAllIsCountedAndBounded(t *testing.T) {
	f := setUp(t, contents{"f": "a\r\n\xff a\r\na", "g": strings.Repeat("a", 100)})
	assert.Contains(t, f.ok("edit", args{"path": "f", "old_text": "a", "new_text": "aa", "replace_all": true}), "Replacements: 3")
	assert.Equal(t, "aa\r\n\xff aa\r\naa", f.get("f"))
	f.fails("edit", args{"path": "g", "old_text": "a", "new_text": strings.Repeat("b", 1<<20), "replace_all": true}, "limit of 32 MiB")
}

func TestChangeWrittenFromReadKeepsEveryOtherByte(t *testing.T) {
	f := setUp(t, nil)
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a", " ", "\t", "é", "\xe9", "\xc3", "\xff", "\uFFFD", "--", "\rb"}), 0, 5)
	rapid.Check(t, func(t *rapid.T) {
		mark := rapid.SampledFrom([]string{"", "\uFEFF"}).Draw(t, "mark")
		lines := make([]string, rapid.IntRange(2, 8).Draw(t, "lines"))
		for i := range lines {
			lines[i] = fmt.Sprintf("<%d>", i) + strings.Join(pieces.Draw(t, "text"), "") + rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending")
		}
		unended := rapid.Bool().Draw(t, "unended")
		join := func(lines []string) string {
			if unended {
				return mark + strings.TrimRight(strings.Join(lines, ""), "\r\n")
			}
			return mark + strings.Join(lines, "")
		}
		before, ending := join(lines), "\n"
		if 2*strings.Count(before, "\r\n") > strings.Count(before, "\n") {
			ending = "\r\n"
		}
		if last := &lines[len(lines)-1]; unended {
			*last = strings.TrimRight(*last, "\r\n") + ending
		}

		// One line gains a prefix, and a new line goes in after another.
		changed, insertAfter := rapid.IntRange(0, len(lines)-1).Draw(t, "changed"), rapid.IntRange(0, len(lines)-1).Draw(t, "insertAfter")
		want := slices.Clone(lines)
		want[changed] = "now " + want[changed]
		want[insertAfter] += "new" + ending

		f.put(contents{"f": before})
		var old, edited, hunk string
		for i, line := range slices.Collect(strings.Lines(f.ok("read", args{"path": "f"})))[:len(lines)] {
			_, line, _ = strings.Cut(line, "\t")
			old += line
			if i == changed {
				edited, hunk = edited+"now "+line, hunk+"-"+line+"+now "+line
			} else {
				edited, hunk = edited+line, hunk+" "+line
			}
			if i == insertAfter {
				edited, hunk = edited+"new\n", hunk+"+new\n"
			}
		}
		name := rapid.SampledFrom([]string{"edit", "apply_patch"}).Draw(t, "tool")
		result := f.call(name, map[string]args{
			"edit":        {"path": "f", "old_text": old, "new_text": edited},
			"apply_patch": envelope("*** Update File: f\n" + hunk),
		}[name])
		require.False(t, result.IsError, result.Output)
		require.Equal(t, join(want), f.get("f"))
	})
}

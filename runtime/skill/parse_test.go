package skill

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/fault"
)

func TestFrontMatterLoadsAsPeopleWriteIt(t *testing.T) {
	for written, want := range map[string]string{
		"description: Ship it.":                                   "Ship it.",
		"Description:Ship it.  \t":                                "Ship it.",
		"description: Use when: a, b: c":                          "Use when: a, b: c",
		"description: Use when\n  asked: twice":                   "Use when asked: twice",
		"description:\n  Use when: asked":                         "Use when: asked",
		"description: >- \n  Ship\n\n  it: now\nlicense: MIT":     "Ship it: now",
		"description: |\n\tShip it.":                              "Ship it.",
		`description: "Say \"a: b\"" # note`:                      `Say "a: b"`,
		`description: "Quoted" words`:                             `"Quoted" words`,
		"description: `make` closes issue #12":                    "`make` closes issue #12",
		"description: Closes #12":                                 "Closes #12",
		"description: Ship it. # note":                            "Ship it.",
		"description: !important work":                            "!important work",
		"description: 1.10":                                       "1.10",
		"description:":                                            "",
		"# note\n\nargument-hint: [a] [b]\ndescription: Ship it.": "Ship it.",
		"tools:\n- a\nmetadata:\n  description: no":               "",
	} {
		content := "---\nname: deploy\n" + written + "\n---\n\nOne.\n---\nTwo.\n"
		for _, saved := range []string{
			content, "\uFEFF" + strings.ReplaceAll(content, "\n", "\r\n"), strings.ReplaceAll(content, "\n", "\r"),
			"\n" + strings.Replace(content, "---\n", "--- \t\n", 2),
		} {
			got, err := parse("SKILL.md", saved)
			assert.NoError(t, err, saved)
			assert.Equal(t, Entry{Name: "deploy", Description: want, Body: "One.\n---\nTwo."}, got, saved)
		}
	}
}

func TestBrokenSkillGivesItsNameAndLine(t *testing.T) {
	for content, want := range map[string]string{
		"":                                     "line 1: the skill has no instructions",
		"---\nname: a\n---\n":                  "line 4: the skill has no instructions",
		"\n---\nname: a\nBody.":                "line 2: the front matter that starts here has no closing",
		"---\nname: a\ntags: [b\n---\nBody.":   "line 3: the value of tags opens with [",
		"---\nname: \"a\nb: c\n---\nBody.":     `line 2: the value of name opens with "`,
		"---\r\nname: a\r\n\r\noops\r\n---\nB": "line 4: expected a field",
		"---\n- a\n---\nBody.":                 "line 2: expected a field",
		"---\nname: a\n  b: c\n---\nBody.":     "line 2: name takes one line",
		"---\nname: a\nname: b\n---\nBody.":    "line 3: name is given twice",
		"Fine.\ncaf\xe9":                       "line 2: this is not UTF-8",
		"a\x00b\x00":                           "line 1: this is not UTF-8",
	} {
		_, err := parse("a/SKILL.md", content)
		assert.ErrorContains(t, err, "a/SKILL.md, "+want, content)
		assert.Equal(t, fault.BadInput, fault.CodeOf(err))
	}
}

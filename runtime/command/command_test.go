package command

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"rouse/fault"
)

func TestCommandIsTheFirstWordAfterAnyMentions(t *testing.T) {
	for text, want := range map[string]Command{
		"/todo":                        {Kind: Todo},
		"@coder /TODO add milk\r\n":    {Kind: Todo, Text: "add milk"},
		"\uFEFF \n/Compact\u00a0":      {Kind: Compact},
		"/plan":                        {Kind: Plan},
		"@coder /plan @qa":             {Kind: Plan},
		"@coder, ＠設計 /plan\nthe cache": {Kind: Plan, Text: "@coder, ＠設計 the cache"},
		"/plan: a\n\n  b --budget 3":   {Kind: Plan, Text: "a\n\n  b --budget 3"},
		"/skill:plan the cache":        {Kind: Skill, Name: "plan", Explicit: true, Text: "the cache"},
		"@coder /Skill:Révision":       {Kind: Skill, Name: "Révision", Explicit: true, Text: "@coder"},
		"/planning /goal x":            {Kind: Skill, Name: "planning", Text: "/goal x"},
	} {
		got, err := Parse(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestOtherTextStaysAsItIs(t *testing.T) {
	for _, text := range []string{
		"", " hello /plan x\n", "/usr/bin/x fails", "/tmp/a.txt", "/plan/b.md is stale", "// a comment", "/ plan", "/skill:a/b",
		"`/plan` is a command", "@coder look at /plan", "@coder/plan x", "/" + strings.Repeat("a", 65),
	} {
		got, err := Parse(text)
		assert.NoError(t, err, text)
		assert.Equal(t, Command{Text: text}, got)
	}
}

func TestGoalFlagsStandBeforeOrAfterTheText(t *testing.T) {
	for text, want := range map[string]Command{
		"--budget 20 fix it":                            {BudgetCents: 2000},
		"fix it --budget=$20":                           {BudgetCents: 2000},
		"fix it\n--BUDGET 20.5\n":                       {BudgetCents: 2050},
		"—budget $0.29 fix it –segment .07":             {BudgetCents: 29, SegmentCents: 7},
		"--budget 1000000 --tokens 010 fix it":          {BudgetCents: 100_000_000, Tokens: 10},
		"fix it --tokens 500K --every 1h30m":            {Tokens: 500_000, Every: 90 * time.Minute},
		"--tokens=1.5m --every 2d fix it":               {Tokens: 1_500_000, Every: 48 * time.Hour},
		"@coder --budget 5 fix it":                      {BudgetCents: 500, Text: "@coder fix it"},
		"--force fails; see --retries 3 --budget 1":     {BudgetCents: 100, Text: "--force fails; see --retries 3"},
		"add a --budget flag and --token":               {Text: "add a --budget flag and --token"},
		"make `run --budget 5` pass with `x --every 1`": {Text: "make `run --budget 5` pass with `x --every 1`"},
		"fix the ` key --budget 2":                      {BudgetCents: 200, Text: "fix the ` key"},
	} {
		if want.Text == "" {
			want.Text = "fix it"
		}
		for name, kind := range map[string]Kind{"/goal ": Goal, "/loop ": Loop} {
			want.Kind = kind
			got, err := Parse(name + text)
			assert.NoError(t, err, text)
			assert.Equal(t, want, got, text)
		}
	}
}

func TestWrongUseIsRefusedWithItsCause(t *testing.T) {
	cases := map[string]string{
		"/goal":                                "/goal needs text",
		"@coder /loop @qa --every 1m":          "/loop needs text",
		"/goal fix it --budget":                "--budget needs a value",
		"/goal --budget --tokens 5 fix it":     "--budget needs a value",
		"/goal --budget fix it":                `not "fix"`,
		"/goal --budgte 20 fix it":             "did you mean --budget?",
		"/goal fix it -budget 20":              "did you mean --budget?",
		"/goal fix it --token 5k":              "did you mean --tokens?",
		"/goal fix --budget 5 and lint":        "in the middle",
		"/goal fix it --budget 1 000":          "in the middle",
		"/goal --budget 1 fix it --budget 100": "given twice",
	}
	for flag, values := range map[string]string{
		"--budget": "-5 0 0.00 1000000.01 99999999999999999999 0.001 1.000 NaN Inf 1e3 0x10 20,50 1,000 €20 1/2",
		"--tokens": "0 -1 1.5 2.000 2,000 0.0001k 5x 1000001m",
		"--every":  "10 0s -1m 500ms 31d soon",
	} {
		for value := range strings.FieldsSeq(values) {
			cases["/goal fix it "+flag+" "+value], cases["/loop "+flag+"="+value+" fix it"] = flag+" takes", flag+" takes"
		}
	}
	for text, want := range cases {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want, text)
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), text)
	}
}

func TestGoalLosesNoWordOfItsText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"word", "--budget", "--budget=", "--tokens", "--budgte", "--x", "5", "`", "@a", "\n", "\u200b", "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "words"), " ")
		if got, err := Parse("/goal " + text); err == nil {
			assert.Equal(t, strings.Count(text, "word"), strings.Count(got.Text, "word"))
		}
	})
}

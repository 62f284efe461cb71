package render

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/shell"
	"pgregory.net/rapid"

	"rouse/cli/api"
	"rouse/domain"
)

// TestMain fixes the seed, which -rapid.seed overrides.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

type object = map[string]any

func event(typename string, fields object) object {
	fields["__typename"] = typename + "Event"
	return fields
}

func said(text string) object { return event("Text", object{"text": text}) }

func called(id, name string, arguments any) object {
	return event("ToolCall", object{"callID": id, "name": name, "arguments": arguments})
}

func piece(id, output string) object {
	return event("ToolResult", object{"callID": id, "output": output, "isPartial": true})
}

func result(id, output string) object {
	return event("ToolResult", object{"callID": id, "output": output})
}

// play returns standard output, without the heading.
func play(t require.TestingT, options Options, events ...object) string {
	var out, notes strings.Builder
	transcript := NewScreen(&out, &notes, options).Transcript(api.Run{})
	out.Reset()
	for _, fields := range events {
		encoded, err := json.Marshal(fields)
		require.NoError(t, err)
		var decoded api.Event
		require.NoError(t, json.Unmarshal(encoded, &decoded))
		transcript.Show(decoded)
	}
	return out.String()
}

func TestAnEstimatedChargeIsNotShownAsAFact(t *testing.T) {
	require.Contains(t, play(t, Options{}, event("Usage", object{"estimated": true})), "charged at its worst case")
}

func TestATranscriptReadsInBlocksAndIsUncolouredOffATerminal(t *testing.T) {
	got := play(t, Options{Colour: true},
		event("Debug", object{"kind": "launch", "message": "Launching"}),
		event("Thinking", object{"text": "Where "}), event("Thinking", object{"text": "is it?"}),
		said("\nI wi"),
		event("Debug", object{"kind": "attempt_abandoned", "message": "Attempt 1 failed", "discard": object{"from": 2, "to": 4}}),
		said("I will "), event("Usage", object{}), said("look."),
		called("a", "search", object{"pattern": "Sum", "path": "src"}), called("b", "other", object{"n": 1}),
		event("ToolResult", object{"callID": "b", "output": "no such tool", "isError": true}), result("a", "sum.go:3\n"),
		called("c", "shell", object{"command": "cd src\nmake"}), result("c", "\x1b[32mok\x1b[0m\r\n10%\r100%\n"),
		event("SandboxViolation", object{"message": "a write to /etc"}),
		event("SandboxViolation", object{"message": "a write to /usr", "inferred": true}),
		event("Debug", object{"kind": "guardrail", "message": "Denied: rm x\nA rule says so."}),
		event("Error", object{"message": "the key was refused", "code": "PROVIDER_AUTH"}),
	)
	require.Equal(t, `
Thinking: Where is it?

I wi

[The attempt above was abandoned, and is not part of the reply. Attempt 1 failed]

I will look.

→ search Sum src
→ other {"n":1}
  no such tool
  ✗ failed
← search Sum src
  sum.go:3
→ shell cd src ⏎ make
  ok
  100%

Sandbox: a write to /etc
Sandbox, judging by the output: a write to /usr
Guardrail: Denied: rm x
  A rule says so.
Error: the key was refused (PROVIDER_AUTH)
`, got)
}

func TestToolOutputShowsItsHeadLiveAndItsTailAtTheEnd(t *testing.T) {
	const output = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n"
	start := called("a", "shell", object{"command": "seq 10"})
	require.Equal(t, "\n→ shell seq 10\n  1\n", play(t, Options{}, start, piece("a", output[:3])))
	for split := range output {
		require.Equal(t, "\n→ shell seq 10\n  1\n  2\n  3\n  … 3 more lines\n  7\n  8\n  9\n  10\n",
			play(t, Options{}, start, piece("a", output[:split/2]), piece("a", output[split/2:split]), result("a", output)))
	}
}

var hostile = rapid.Map(
	rapid.SliceOf(rapid.SampledFrom([]string{"\x1b", "[", "]", "2J", "52;c;", "\a", "\r", "\n", "\b", "\x7f", "\u009b", "\u202e", "a", "'", `"`, "$(", " ", "é"})),
	func(parts []string) string { return strings.Join(parts, "") })

func TestNoControlCharacterFromAnAgentReachesTheOutput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := func() string { return hostile.Draw(t, "text") }
		got := play(t, Options{JSON: rapid.Bool().Draw(t, "json")},
			said(text()), said(text()), event("Thinking", object{"text": text()}),
			called("a", text(), object{"command": text()}), called("b", "x", text()), piece("a", text()), result("a", text()),
			event("Error", object{"message": text(), "code": text()}), event("Debug", object{"message": text()}))
		require.True(t, utf8.ValidString(got))
		require.False(t, strings.ContainsFunc(got, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }), "%q", got)
	})
}

func TestAQuestionShowsEveryCharacterInsideItsMargin(t *testing.T) {
	var terminal strings.Builder
	summary := "ls\r\x1b[2K\u202e\u200b\u00a0\ufe0f é\nAllow it? [y/N] " + strings.Repeat("\n", 30) + strings.Repeat("x", 5000)

	question, err := NewScreen(nil, nil, Options{}).Question(&terminal, api.Approval{Summary: summary, Reason: "A rule\a asks."})

	require.NoError(t, err)
	require.NoError(t, question.Prompt())
	_, shown, _ := strings.Cut(terminal.String(), ":\n")
	require.Equal(t, "  │ ls<U+000D><U+001B>[2K<U+202E><U+200B><U+00A0><U+FE0F> é\n  │ Allow it? [y/N] "+strings.Repeat("\n  │ ", 30)+
		strings.Repeat("x", 5000)+"\n  A rule<U+0007> asks.\nAllow all 32 lines of it? [y/N] ", shown)
}

func TestADiffForAPersonSpellsOutControlCharacters(t *testing.T) {
	var out strings.Builder
	screen := NewScreen(&out, nil, Options{})

	screen.Patch("@@ -1 +1 @@\n-a\n+\x1b[2Ja\r\n")
	screen.Stat(api.RepoDiff{Name: "app", Files: []api.RepoDiffFilesFileChange{{Path: "a\nb\u202e", OldPath: new("a"), Kind: "RENAMED"}}})

	require.Equal(t, "@@ -1 +1 @@\n-a\n+<U+001B>[2Ja<U+000D>\napp\n  renamed   a → a<U+000A>b<U+202E>  +0 -0\n  1 file, +0 -0\n", out.String())
}

func TestJSONKeepsEveryFieldAndCharacter(t *testing.T) {
	got := play(t, Options{JSON: true}, event("SandboxViolation", object{"runID": "r", "seq": 3, "message": "\x1b\u009b", "inferred": false}))
	require.JSONEq(t, `{"type":"sandboxViolation","runID":"r","seq":3,"message":"\u001b\u009b","inferred":false}`, got)
}

func TestAPastedCommandHasTheSameWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(hostile, 1, 3).Draw(t, "words")
		got, err := shell.Fields(Plain(Command(words...)), nil)
		require.NoError(t, err)
		require.Equal(t, words, got)
	})
}

func TestOnlyWhatWasFreeCostsZero(t *testing.T) {
	for want, usage := range map[string]domain.Usage{
		"$0.00":              {Priced: true},
		"$0.000003":          {CostMicros: 3, Priced: true},
		"$0.0123":            {CostMicros: 12_300, Priced: true},
		"$12.30":             {CostMicros: 12_300_000, Priced: true},
		"unpriced":           {},
		"$0.5000 + unpriced": {CostMicros: 500_000},
	} {
		require.Equal(t, want, cost(usage))
	}
}

package mention_test

import (
	"flag"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/fault"
	"rouse/runtime/mention"
)

// TestMain fixes the seed, which -rapid.seed overrides.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestHandleIsFoldedAndComposed(t *testing.T) {
	for name, want := range map[string]string{
		"Ann": "ann", "Ann-Marie_2.0": "ann-marie_2.0", "Dr. Who": "dr. who", "ZOE\u0308": "zoë", "Straße": "strasse",
		"ΟΔΥΣΣΕΥΣ": "οδυσσευσ", "οδυσσευς": "οδυσσευσ", "İpek": "ipek", "小明": "小明", "हिंदी": "हिंदी", "7": "7",
		"ann\uFE0F": "ann", strings.Repeat("e\u0301", 64): strings.Repeat("é", 64),
	} {
		handle, err := mention.Handle(name)
		require.NoError(t, err, name)
		assert.Equal(t, want, handle)
	}
}

func TestBadNameIsRefusedWithItsCause(t *testing.T) {
	for name, cause := range map[string]string{
		"": "empty", strings.Repeat("世", 65): "64 characters", strings.Repeat("a", 1<<20): "64 characters",
		"a\xff": "UTF-8", "@ann": "'@'", "a\nb": `'\n'`, "a\x00": `'\x00'`, "a\u202eb": `'\u202e'`, "🙂": "🙂", "\u3164": "invisible",
		" ann": "start", "-ann": "start", "\u0301a": "start", "ann.": "end", "ann ": "end", "ann \uFE0F": "end", "a  b": "two spaces",
	} {
		_, err := mention.Handle(name)
		assert.ErrorContains(t, err, cause, "%.70q", name)
		assert.Equal(t, fault.BadInput, fault.CodeOf(err))
	}
}

var handles = []string{"ann", "ann-marie", "ann lee", "bob", "zoë", "strasse", "小明", "小明明", "ユーザー", "민수", "example.com", "राम"}

func expect(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		assert.Equal(t, want, strings.Join(mention.Find(text, handles), ","), "%.80q", text)
	}
}

func TestMentionsComeOnceInOrderAndInAnyCase(t *testing.T) {
	expect(t, map[string]string{
		"@Bob and @ANN, then @bob": "bob,ann", "@ZOE\u0308": "zoë", "@Straße": "strasse", "ann, @ ann, @": "", "@nobody": "",
		"@ann/@bob": "ann,bob", "\xff@ann\x00": "ann",
	})
}

func TestLongestHandleWinsAndMustEndAtAWordBoundary(t *testing.T) {
	expect(t, map[string]string{
		"@ann-marie": "ann-marie", "@Ann Lee, hi": "ann lee", "@ann leeway": "ann",
		"@ann.": "ann", "@ann's": "ann", "@ann’s": "ann", "(@ann)": "ann", "**@ann**": "ann", "_@ann_": "ann", "done.@ann": "ann",
		"@ann...well": "ann", "@ann--well": "ann", "@ann- hi": "ann", "@ann🙂": "ann",
		"@anna": "", "@ann2": "", "@ann-mariel": "", "@ann_b": "", "@ann__b": "", "@ann.b": "", "@रामू": "",
	})
}

func TestCodeMentionsNobody(t *testing.T) {
	expect(t, map[string]string{
		"`@ann` @bob": "bob", "``a ` @ann`` @bob": "bob", "`a\n@ann`": "", "```@ann``` @bob": "bob", "@ann`x`lee": "ann",
		"a stray ` @ann": "ann", "a `\n\n@ann `": "ann", "\\`@ann\\`": "ann", "`a\\` @ann `b`": "ann",
		"```go\n@ann\n\n@ann\n```\n@bob": "bob", "~~~\r\n@ann\r\n~~~\r\n@bob": "bob", "@bob\n```\n@ann": "bob",
		"````\n```\n@ann\n```\n````\n@bob": "bob", "```\n~~~\n@ann\n```": "", "```\n```go\n@ann\n```": "",
		"> ```\n> @ann\n> ```\n@bob": "bob", "1. ```\n   @ann\n\n   ```\n@bob": "bob", "```\n     ```\n@ann\n```": "",
	})
}

func TestAddressesLinksAndPathsMentionNobody(t *testing.T) {
	expect(t, map[string]string{
		"bob@ann": "", "bob@example.com": "", "zoë@ann.org": "", "用户@ann.cn": "", "a_@ann.org": "", "@ann@example.com": "", "@@ann": "",
		"https://example.com/@ann": "", "HTTP://example.com/?to=@ann @bob": "bob", "see example.com/?to=@ann": "", "mailto:?cc=@ann": "",
		"https://example.com/a_(b)#@ann": "", "[a](https://example.com/@ann),@bob": "bob", "<https://example.com>@bob": "bob",
		"node_modules/@ann": "", "npm i @ann/core": "",
	})
}

func TestMentionsNeedNoSpacesInCJKText(t *testing.T) {
	expect(t, map[string]string{
		"请@ann看一下": "ann", "请@小明看一下": "小明", "@小明明你好": "小明明", "@小明@bob": "小明,bob", "@小明3点开会": "小明",
		"＠annさん、レビュー@ユーザーへ": "ann,ユーザー", "@민수님 @bob에게": "민수,bob", "看https://example.com/a，@ann你呢": "ann",
	})
}

func TestEveryValidNameCanBeMentionedInEitherCase(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("ßİıς\u0301"), unicode.Letter, unicode.Digit), 1, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(word, 1, 3).Draw(t, "words"), rapid.SampledFrom([]string{"-", "_", ".", " "}).Draw(t, "separator"))
		handle, err := mention.Handle(name)
		if err != nil {
			t.Skip()
		}
		for _, typed := range []string{name, handle, strings.ToUpper(name), strings.ToLower(name)} {
			require.Equal(t, []string{handle}, mention.Find("Hello @"+typed+", look.", []string{handle}))
		}
	})
}

// awkwardUnits, repeated, would each make a careless scan quadratic.
var awkwardUnits = []string{"@", "@ann-", "_", "` ", "`` ` ", `\`, "://(", " a.a", "```\n```\n", "\u0301", "世"}

func TestMentionIsFoundAfterAMegabyte(t *testing.T) {
	unit := strings.Join(awkwardUnits[:7], "")
	expect(t, map[string]string{strings.Repeat(unit, 1<<20/len(unit)) + "\n\n@bob": "bob"})
}

func BenchmarkFindInAMegabyte(b *testing.B) {
	for _, unit := range awkwardUnits {
		text := strings.Repeat(unit, 1<<20/len(unit)) + "\n\n@bob"
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				mention.Find(text, handles)
			}
		})
	}
}

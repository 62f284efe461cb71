package memory

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestPassagesCoverAnyTextInWholeCharacters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.String().Draw(t, "piece"), rapid.IntRange(1, 200).Draw(t, "times"))
		var joined strings.Builder
		for _, p := range split(passage{}, text) {
			piece := text[p.start:p.end]
			require.True(t, utf8.ValidString(piece))
			require.LessOrEqual(t, len(piece), passageBytes)
			require.Regexp(t, `^[a-z0-9 ]*$`, p.terms)
			joined.WriteString(piece)
		}
		require.Equal(t, text, joined.String())
	})
}

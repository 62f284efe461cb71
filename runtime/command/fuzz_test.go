package command

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/fault"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"hello", "@a /goal --budget 20.50 ship it --tokens=2m", "/loop —every 1h30m `--budget 1` x", "/skill:a b", "/plan @a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse(text)
		switch {
		case err != nil:
			require.Equal(t, fault.BadInput, fault.CodeOf(err))
		case c.Kind == None:
			require.Equal(t, Command{Text: text}, c)
		case c.Kind == Skill:
			require.True(t, IsName(c.Name))
		case c.Kind == Goal || c.Kind == Loop:
			require.NotEmpty(t, c.Text)
			require.True(t, min(c.BudgetCents, c.SegmentCents) >= 0 && max(c.BudgetCents, c.SegmentCents) <= maxCents)
			require.True(t, c.Tokens >= 0 && c.Tokens <= maxTokens && c.Every >= 0 && c.Every <= maxEvery)
		}
	})
}

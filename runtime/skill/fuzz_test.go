package skill

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"rouse/fault"
)

func FuzzParse(f *testing.F) {
	f.Add("---\nname: a\ndescription: >\n  Fixes issue #12: fast\n---\n# Do it")
	f.Add("\uFEFF---\r\ndescription: \"a\\tb\"\r\ntools: [a,\r\n b]\r\n...\r\nx")
	f.Add("---\ndescription: \"a\\0b\"\n---\nx")
	f.Fuzz(func(t *testing.T, content string) {
		entry, err := parse("SKILL.md", content)
		if err != nil {
			require.Contains(t, []fault.Code{fault.BadInput, fault.LimitExceeded}, fault.CodeOf(err))
			return
		}
		require.NotEmpty(t, entry.Body)
		stored := entry.Name + entry.described() + entry.Body
		require.True(t, utf8.ValidString(stored) && !strings.Contains(stored, "\x00"), "Postgres would refuse %q", stored)
	})
}

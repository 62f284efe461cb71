package files

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzPatch(f *testing.F) {
	f.Add("--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n", "a\nb\n")
	f.Add("*** Begin Patch\n*** Update File: x\n*** Move to: y\n@@ a\n-b\n+c\n*** End of File\n*** End Patch\n", "a\r\nb\r\n")
	f.Add("diff --git a/x b/y\nold mode 100644\nnew mode 100755\nrename from x\nrename to y\n", "")
	f.Fuzz(func(t *testing.T, patch, text string) {
		changes, _ := parsePatch(patch)
		for _, c := range changes {
			require.NotEmpty(t, c.from+c.to)
			patched, err := applyHunks(t.Context(), text, c.hunks)
			if err != nil {
				continue
			}
			for _, h := range c.hunks {
				for _, line := range h.lines {
					if line[0] == '+' {
						require.Contains(t, patched, strings.TrimSpace(line[1:]), "an added line is lost")
					}
				}
			}
		}
	})
}

func FuzzIgnoreRule(f *testing.F) {
	f.Add("*.log", "a/b.log")
	f.Add("/a/**/[b-c]{d}\\ ", "a/x/b{d} ")
	f.Fuzz(func(t *testing.T, line, name string) {
		rule, ok := parseIgnoreRule("", line)
		if !ok || rule.negated {
			return
		}
		rules := ignoreRules{rule}
		require.True(t, rules.ignore(name, true) || !rules.ignore(name, false), "what ignores a file ignores a directory")
		if negation, ok := parseIgnoreRule("", "!"+line); ok {
			require.False(t, append(rules, negation).ignore(name, true))
		}
	})
}

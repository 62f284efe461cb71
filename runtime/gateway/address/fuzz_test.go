package address

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/fault"
)

func FuzzPattern(f *testing.F) {
	for _, seed := range []string{"Example.COM.", "*.example.com:8443", "[2001:db8::1]:80", "192.0.2.1", "bücher.example", "192.0.2.0/24:443", "\xd90"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := ParsePrivate(text); err != nil {
			require.Equal(t, fault.BadInput, fault.CodeOf(err))
		}
		if target, err := ParseTarget(text, httpsPort); err == nil {
			require.True(t, PatternFor(target).Matches(target))
		}
		if pattern, err := ParsePattern(text); err == nil {
			again, err := ParsePattern(pattern.String())
			require.NoError(t, err)
			require.Equal(t, pattern, again, "the stored form means the same")
		}
	})
}

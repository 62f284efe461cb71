package smarthttp

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/fault"
)

func FuzzReadRequest(f *testing.F) {
	zero, one := strings.Repeat("0", 40), strings.Repeat("1", 40)
	f.Add(packet("shallow "+one) + packet(zero+" "+one+" refs/heads/a\x00 atomic side-band-64k\n") + flush)
	f.Add("0001ffff")
	f.Fuzz(func(t *testing.T, text string) {
		body := strings.NewReader(text)
		req, err := ReadRequest(body)
		if err != nil {
			require.Equal(t, fault.BadInput, fault.CodeOf(err))
			return
		}
		require.True(t, strings.HasSuffix(text[:len(text)-body.Len()], flush), "the pack starts right after the flush")
		for _, c := range req.Commands {
			require.NotEmpty(t, c.Ref)
			require.NotContains(t, c.Ref, "\x00")
			require.Empty(t, strings.Trim(c.Old+c.New, "0123456789abcdef"))
		}
	})
}

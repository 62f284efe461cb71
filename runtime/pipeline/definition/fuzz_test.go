package definition

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/fault"
)

func FuzzRead(f *testing.F) {
	f.Add("name: a\nsteps:\n  b:\n    script: |\n      ls\n")
	f.Add("name: a\ntriggers:\n  - cron: '@daily'\n  - webhook\nsteps:\n  b: {agent: c, prompt: d}\n  e: {needs: [b], approval: f, if: 'true', inputs: {g: input.h}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Read("a.yaml", text)
		if err == nil {
			err = Check(&file.Definition)
		}
		if err != nil {
			require.NotEqual(t, fault.Internal, fault.CodeOf(err), err)
			return
		}
		written, err := Write(file.Definition)
		require.NoError(t, err)
		again, err := Read("a.yaml", written)
		require.NoError(t, err)
		require.NoError(t, Check(&again.Definition))
		rewritten, err := Write(again.Definition)
		require.NoError(t, err)
		require.Equal(t, written, rewritten)
	})
}

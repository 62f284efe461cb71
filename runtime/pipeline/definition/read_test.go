package definition

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// readTildes takes each ~ for a no-break space.
func readTildes(text string) (*File, error) {
	return Read("x.yaml", strings.ReplaceAll(text, "~", noBreakSpace))
}

func TestANoBreakSpaceThatBreaksAFileIsNamedWithItsLine(t *testing.T) {
	for text, line := range map[string]string{
		"name:~x\nsteps:\n  a:\n    script: make":                               "1",
		"name: x\nsteps:\n~~a:\n~~~~script: make":                               "3",
		"name: x\nsteps:\n  a:\n    script:~make":                               "4",
		"name: x\nsteps:\n  a:\n  ~~script: make\n":                             "4",
		"name: x\nsteps:\n  -~key: a\n    script: make":                         "3",
		"name: x\ndescription: 10~kB\nsteps:\n  a:\n    script: make\n~\n":      "6",
		"name: x\nsteps:\n  a:\n    script: |\n      echo a:~b\n    retries:~1": "6",
	} {
		_, err := readTildes(text)
		assert.ErrorContains(t, err, "x.yaml:"+line+": this line has a no-break space", text)
	}
}

func TestANoBreakSpaceInTextIsKeptAndNeverBlamed(t *testing.T) {
	const text = "name: x\ndescription: 10~kB\nsteps:\n  a:\n    script: make\n"
	file, err := readTildes(text)
	require.NoError(t, err)
	assert.Equal(t, "10\u00a0kB", *file.Definition.Description)

	_, err = readTildes(text + "    retry: 1")
	assert.ErrorContains(t, err, `x.yaml:6: unknown key "retry"`)
}

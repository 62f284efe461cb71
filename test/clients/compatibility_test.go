package clients

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/server"
	"rouse/test/rig"
)

// releasedSchema is written by `make released-schema`.
const releasedSchema = "testdata/released.graphql"

// breakingChanges returns, for each candidate, a JSON list of what it takes from clients of the released schema.
func breakingChanges(t *testing.T, released string, candidates ...string) []gjson.Result {
	t.Helper()
	var paths []string
	for _, text := range append([]string{released}, candidates...) {
		path := filepath.Join(t.TempDir(), "schema.graphql")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		paths = append(paths, path)
	}
	output, err := program(t, "breaking.ts", rig.Vars{"released": paths[0], "candidates": paths[1:]}).Output()
	require.NoError(t, err)
	found := gjson.ParseBytes(output).Array()
	require.Len(t, found, len(candidates))
	return found
}

func TestTheSchemaBreaksNoClientOfTheLastRelease(t *testing.T) {
	released, err := os.ReadFile(releasedSchema)
	require.NoError(t, err)
	current, err := server.SDL()
	require.NoError(t, err)

	assert.Equal(t, "[]", breakingChanges(t, string(released), current)[0].Raw)
}

func TestTheCompatibilityCheckTellsABreakFromAnAddition(t *testing.T) {
	current, err := server.SDL()
	require.NoError(t, err)
	released := current + "extend type Run { old: Int } extend enum Role { GUEST }"

	found := breakingChanges(t, released,
		released+"extend type Run { new: Int } extend input SendMessageInput { optional: Int }",
		current,
		released+"extend input SendMessageInput { required: Int! }",
	)

	assert.Equal(t, "[]", found[0].Raw)
	assert.Len(t, found[1].Array(), 2)
	assert.Contains(t, found[1].Raw, "Run.old was removed")
	assert.Contains(t, found[1].Raw, "GUEST was removed")
	assert.Contains(t, found[2].Raw, "SendMessageInput")
}

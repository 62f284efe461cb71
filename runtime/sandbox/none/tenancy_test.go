//go:build unix

package none_test

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/none"
)

func TestATenancyLastsAsLongAsTheProcessesOfItsBox(t *testing.T) {
	tenancy := filepath.Join(t.TempDir(), "lock")
	box, err := none.New().Open(t.Context(), sandbox.Spec{Tenancy: tenancy})
	require.NoError(t, err)
	defer box.Close()
	process, err := box.Start(context.Background(), sandbox.Command{Program: "/bin/sleep", Args: []string{"600"}})
	require.NoError(t, err)
	defer process.Stdin().Close()
	defer process.Stdout().Close()
	defer process.Stderr().Close()

	vacant, err := flock.New(tenancy).TryLock()
	require.NoError(t, err)
	assert.False(t, vacant)
	require.NoError(t, box.Close())
	assert.NoError(t, sandbox.AwaitVacancy(t.Context(), tenancy))
}

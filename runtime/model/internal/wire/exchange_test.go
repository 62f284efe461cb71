package wire

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/model"
)

func TestOversizedStreamsAreRefusedForGood(t *testing.T) {
	read := func(text string) error {
		x := &Exchange{body: io.NopCloser(strings.NewReader(text)), silence: time.NewTimer(time.Hour)}
		_, err := io.ReadAll(&guardedBody{x: x, left: 4})
		return err
	}
	require.NoError(t, read("1234"))
	for _, err := range []error{read("12345"), bufio.ErrTooLong} {
		var failure *model.Error
		require.ErrorAs(t, Unfinished(err), &failure)
		assert.Equal(t, fault.ProviderMalformed, failure.Code)
		assert.False(t, failure.Retry)
	}
}

package runtime

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/ent"
	"rouse/runtime/tool"
)

func TestALongMessageCanBeFetchedWholeInPiecesThatFitAResult(t *testing.T) {
	long := &ent.Message{Text: strings.Repeat("\x01", 2*maxPiece) + strings.Repeat("<é世>\n", maxPiece)}
	var whole strings.Builder
	for offset := 0; ; {
		output := listMessages([]*ent.Message{long}, offset)
		require.Equal(t, output, tool.Cut(output))
		var piece struct {
			Text       string
			NextOffset int
		}
		require.NoError(t, json.Unmarshal([]byte(output), &piece))
		whole.WriteString(piece.Text)
		if offset = piece.NextOffset; offset == 0 {
			break
		}
	}
	require.Equal(t, long.Text, whole.String())
}

package journal

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/runtime/event"
	"rouse/test/dbtest"
)

func TestOversizedEventsAreSplitOrCut(t *testing.T) {
	f := newFixture(t, dbtest.Open(t, ""))
	r := f.run(f.conversation())
	large := "start" + strings.Repeat("é", maxContentBytes/2) + "end"
	w := f.Writer(PositionOf(r))
	for _, e := range []event.Event{
		event.Text{Text: large}, event.ToolCall{CallID: large, Arguments: json.RawMessage(`"` + large + `"`)}, event.ToolResult{CallID: large, Output: large},
	} {
		require.NoError(t, w.Emit(e))
	}
	_, err := w.Sync()
	require.NoError(t, err)

	var stored []event.Event
	for entry, err := range f.Stored(f.ctx, r.ID, 0) {
		require.NoError(t, err)
		require.Less(t, entry.size(), maxContentBytes+2*maxLabelBytes)
		stored = append(stored, entry.Event)
	}
	require.Len(t, stored, 4)
	require.True(t, large == stored[0].(event.Text).Text+stored[1].(event.Text).Text, "split text is whole")
	call, result := stored[2].(event.ToolCall), stored[3].(event.ToolResult)
	require.Equal(t, call.CallID, result.CallID)
	require.Regexp(t, `^\{"truncated":"\\"starté+\\n\[\d+ bytes left out\]\\né+end\\""\}$`, string(call.Arguments))
	require.Regexp(t, `^starté+\n\[\d+ bytes left out\]\né+end$`, result.Output)
}

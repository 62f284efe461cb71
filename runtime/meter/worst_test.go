package meter

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/modelapi"
	"rouse/runtime/price"
)

var rate = price.Price{Input: 4e6, Output: 10e6, CacheRead: 1e6, CacheWrite: 5e6}

func worstOf(t *testing.T, m *Meter, members string) (worstCase, error) {
	call, err := modelapi.For(m.Kind).Inspect(modelapi.Route{}, []byte(`{"model":"house",`+members+`}`))
	require.NoError(t, err)
	return m.worstCaseOf(call, &rate)
}

func TestInputIsBoundedByItsBytesOrTheWindowAtItsDearestClass(t *testing.T) {
	const image = `"messages":[{"content":[{"source":{}}]}]`
	m := &Meter{Config: Config{Kind: domain.ProviderAnthropic, Model: "house", ContextWindow: 2000}}
	for members, micros := range map[string]int64{
		// A token for each of 3,029 bytes and 1,024 more, although the agent's window is smaller.
		`"system":"` + strings.Repeat("x", 3000) + `"`: 4 * 4053,
		image + `,"cache_control":{}`:                  10_000,
		image + `,"cache_control":{"ttl":"1h"}`:        16_000,
	} {
		w, err := worstOf(t, m, members)
		require.NoError(t, err)
		assert.Equal(t, micros+70, w.micros(7), "%.80s", members)
	}
	m.ContextWindow = 0
	for _, members := range []string{image, `"speed":"fast"`} {
		_, err := worstOf(t, m, members)
		assert.Equal(t, fault.Unpriced, fault.CodeOf(err), members)
	}
}

func TestARequestIsLoweredThenMadeToWaitThenRefused(t *testing.T) {
	w, err := worstOf(t, &Meter{Config: Config{Kind: domain.ProviderOpenAI}}, `"n":2,"max_tokens":20000,"thinking":{"budget_tokens":1000}`)
	require.NoError(t, err)
	for name, c := range map[string]struct {
		// These count output tokens of one choice.
		left, reserved int64
		queued         bool
		want           verdict
	}{
		"room for all":                       {left: 30_000, want: verdict{output: 20_000}},
		"ample room beside the others":       {left: 30_000, reserved: 24_000, want: verdict{output: 6000}},
		"little room because of the others":  {left: 30_000, reserved: 26_000, want: verdict{waits: true}},
		"little room even alone":             {left: 1500, want: verdict{output: 1500}},
		"room, behind an earlier request":    {left: 30_000, queued: true, want: verdict{waits: true}},
		"no room beyond its thinking budget": {left: 1000, reserved: 1, want: verdict{refuses: true}},
	} {
		got := judge(w, []limit{{inTokens: true, ceiling: 50 + w.tokens(c.left), spent: 50, reserved: 2 * c.reserved, queued: c.queued}})
		got.by = nil
		assert.Equal(t, c.want, got, name)
	}
}

type lastEvent struct{ event.Event }

func (l *lastEvent) Emit(e event.Event) error {
	l.Event = e
	return nil
}

func (*lastEvent) Sync() (int, error) { return 0, nil }

func TestCacheWritesThatLastAnHourCostTwiceTheInput(t *testing.T) {
	var last lastEvent
	request := ticket{meter: &Meter{Config: Config{Sink: &last}}, rate: &rate}
	require.NoError(t, request.settle(modelapi.Outcome{Stage: modelapi.Whole, Tokens: domain.Tokens{CacheWriteTokens: 30}, HourWrites: 10}))
	assert.EqualValues(t, 20*5+10*8, last.Event.(event.Usage).Usage.CostMicros)
}

package journal

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/domain"
	"rouse/runtime/event"
)

func TestAbsurdUsageIsStoredAsWhatEverySumCanHold(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		absurd := event.Usage{
			Model: "\x00\xff" + strings.Repeat("é", 5000),
			Usage: domain.Usage{Tokens: domain.Tokens{InputTokens: math.MaxInt64, OutputTokens: -1}, CostMicros: math.MaxInt64},
		}
		f.write(r, absurd, absurd)

		one := domain.Usage{Tokens: domain.Tokens{InputTokens: maxCount}, CostMicros: maxCount}
		stored := event.Usage{Model: "??" + strings.Repeat("é", 127), Usage: one}
		assert.Equal(t, []event.Event{stored, stored}, f.stored(r))
		assert.Equal(t, one.Plus(one), UsageOf(f.reload(r)))
		day := f.db.SpendDay.Query().OnlyX(f.ctx)
		assert.Equal(t, []any{stored.Model, int64(2 * maxCount), int64(2)}, []any{day.Model, day.CostMicros, day.Requests})
	})
}

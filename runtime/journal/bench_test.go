package journal

import (
	"strings"
	"testing"

	"rouse/runtime/event"
	"rouse/test/dbtest"
)

// BenchmarkDurableEvents has eight runs, each in its own conversation, emit 200-byte events that cannot
// be joined. SQLite syncs every commit to disk; the tests' Postgres does not.
func BenchmarkDurableEvents(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkEvents(b, "") })
	b.Run("postgres", func(b *testing.B) { benchmarkEvents(b, dbtest.Postgres(b)) })
}

func benchmarkEvents(b *testing.B, databaseURL string) {
	f := newFixture(b, dbtest.Open(b, databaseURL))
	writers := make([]*Writer, 8)
	for i := range writers {
		writers[i] = f.Writer(PositionOf(f.run(f.conversation())))
	}
	output := event.ToolResult{CallID: "call", Output: strings.Repeat("x", 200), IsPartial: true}
	b.ResetTimer()
	for i := range b.N {
		if err := writers[i%len(writers)].Emit(output); err != nil {
			b.Fatal(err)
		}
	}
	for _, w := range writers {
		synced(b, w)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "events/s")
}

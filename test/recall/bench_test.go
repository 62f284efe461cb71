package recall_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"
	"github.com/stretchr/testify/require"

	"rouse/runtime/memory"
	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	// benchTask has words that every message holds, words of each frequency below that, and one rare word.
	benchTask = "Fix the build tests w0 w1 w2 w5 w20 w50 w150 w400 w1500 w9000 of zeppelin%d."
	// rareWords take turns, since each task becomes a message too.
	rareWords = 50
)

// sized is a server whose one space has a number of messages.
type sized struct {
	*room
	messages         int
	memory           *memory.Service
	arrived          chan time.Time
	assembly, recall []time.Duration
}

func newSized(b *testing.B, databaseURL string, messages int) *sized {
	server := rig.Start(b, rig.Options{Database: databaseURL})
	db := openStore(b, server, databaseURL)
	s := &sized{messages: messages, memory: memory.New(db, nil, logrus.New()), arrived: make(chan time.Time, 1)}
	s.room = newRoom(server.Client, func(request scripted.Request) scripted.Turn {
		s.arrived <- time.Now()
		if !strings.Contains(request.Prompt, "port 7741") {
			b.Error("the oldest message was not recalled")
		}
		return scripted.Turn{Text: "Done."}
	})
	texts := chatter(messages, 20)
	for i := range rareWords {
		texts[i] = fmt.Sprintf("The service zeppelin%d listens on port 7741.", i)
	}
	s.load(db, texts)
	if databaseURL != "" {
		// Autovacuum would have done so while the messages came in.
		require.NoError(b, db.ExecSQL(b.Context(), "ANALYZE"))
	}
	return s
}

func (s *sized) measure(b *testing.B) {
	task := fmt.Sprintf(benchTask, len(s.assembly)%rareWords)
	start := time.Now()
	runID := s.Say("@coder " + task)
	s.assembly = append(s.assembly, (<-s.arrived).Sub(start))
	s.Finish(runID)

	start = time.Now()
	_, err := s.memory.Recall(b.Context(), memory.Query{WorkspaceID: uuid.MustParse(s.WorkspaceID), SpaceID: uuid.MustParse(s.SpaceID), Task: task})
	s.recall = append(s.recall, time.Since(start))
	require.NoError(b, err)
}

func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}

// BenchmarkPromptAssembly times sendMessage to the model's request, and recall alone. The two sizes take
// turns, so that other load on the machine falls on both.
func BenchmarkPromptAssembly(b *testing.B) {
	for _, database := range []string{"sqlite", "postgres"} {
		b.Run(database, func(b *testing.B) {
			var sizes []*sized
			for _, messages := range []int{1000, 100_000} {
				databaseURL := ""
				if database == "postgres" {
					databaseURL = dbtest.Postgres(b)
				}
				sizes = append(sizes, newSized(b, databaseURL, messages))
			}
			for b.Loop() {
				for _, s := range sizes {
					s.measure(b)
				}
			}
			for _, s := range sizes {
				b.ReportMetric(median(s.assembly), fmt.Sprintf("assembly-ms/%d", s.messages))
				b.ReportMetric(median(s.recall), fmt.Sprintf("recall-ms/%d", s.messages))
			}
		})
	}
}

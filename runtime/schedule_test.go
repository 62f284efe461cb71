package runtime

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/domain"
	"rouse/ent"
)

func TestEveryRunStartsAndNoTwoThatConflictRunTogether(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id := func(name string) uuid.UUID { return uuid.UUID{rapid.ByteRange(1, 3).Draw(t, name)} }
		var runs []*ent.Run
		for range rapid.IntRange(1, 20).Draw(t, "runs") {
			runs = append(runs, &ent.Run{
				ID: uuid.New(), ConversationID: id("conversation"), AgentID: id("agent"), Status: domain.RunPending,
				Mode: rapid.SampledFrom([]domain.Mode{domain.ModeChat, domain.ModeReview}).Draw(t, "mode"),
			})
		}
		for len(runs) > 0 {
			for _, r := range ready(runs) {
				r.Status = domain.RunRunning
			}
			var running []int
			for i, r := range runs {
				if r.Status != domain.RunRunning {
					continue
				}
				running = append(running, i)
				for _, older := range runs[:i] {
					if older.ConversationID == r.ConversationID {
						require.NotEqual(t, older.AgentID, r.AgentID, "it runs beside, or ahead of, its agent's older run")
						require.False(t, older.Mode.Writes() && r.Mode.Writes(), "it runs beside, or ahead of, an older writer")
					}
				}
			}
			require.NotEmpty(t, running, "runs wait although nothing is running")
			ended := rapid.SampledFrom(running).Draw(t, "ended")
			runs = append(runs[:ended], runs[ended+1:]...)
		}
	})
}

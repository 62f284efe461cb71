package runtime

import (
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/predicate"
	"rouse/ent/run"
)

var (
	unfinished = run.StatusIn(domain.RunPending, domain.RunRunning)
	// topLevel leaves out subagents, which use their parent's slot and end with it.
	topLevel = run.SpawnedByIDIsNil()
)

// due leaves out the runs that wait for a time, which are in nobody's way until then. A recovery keeps its place.
func due() predicate.Run {
	return run.Or(run.NotBeforeIsNil(), run.NotBeforeLTE(time.Now().UTC()), run.StatusNEQ(domain.RunPending), run.AttemptGT(0))
}

// blocker returns a run that must end before r starts, or nil. siblings are the unfinished
// runs of r's conversation. An agent runs once at a time there, and so does whoever can write.
func blocker(r *ent.Run, siblings []*ent.Run) *ent.Run {
	older := true
	for _, other := range siblings {
		ahead := older
		if recovers := other.Attempt > 0; recovers != (r.Attempt > 0) {
			// A recovery's work began before whatever waits beside it.
			ahead = recovers
		}
		if other.ID == r.ID {
			older = false
		} else if (ahead || other.Status == domain.RunRunning) && (other.AgentID == r.AgentID || other.Mode.Writes() && r.Mode.Writes()) {
			return other
		}
	}
	return nil
}

// ready returns the pending runs that nothing blocks. Both lists are oldest first.
func ready(runs []*ent.Run) []*ent.Run {
	siblings := map[uuid.UUID][]*ent.Run{}
	for _, r := range runs {
		siblings[r.ConversationID] = append(siblings[r.ConversationID], r)
	}
	var free []*ent.Run
	for _, r := range runs {
		if r.Status == domain.RunPending && !time.Now().Before(valueOf(r.NotBefore)) && blocker(r, siblings[r.ConversationID]) == nil {
			free = append(free, r)
		}
	}
	return free
}

// fairest picks from runs that are oldest first: the workspace with the fewest running,
// then the one that was served longest ago, so that none can starve another.
func fairest(candidates []*ent.Run, running, lastTurn map[uuid.UUID]int) int {
	best := 0
	for i, r := range candidates {
		a, b := r.WorkspaceID, candidates[best].WorkspaceID
		if running[a] < running[b] || running[a] == running[b] && lastTurn[a] < lastTurn[b] {
			best = i
		}
	}
	return best
}

package cluster

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/dbtest"
	"rouse/test/rig"
)

func TestAStopThatItsNodeNeverHeardStillPausesTheGoal(t *testing.T) {
	t.Parallel()
	database := dbtest.Postgres(t)
	c := newCrew(rig.Start(t, node(database, "api", "--lease", "2s")).Client)
	worker := rig.StartProcess(t, node(database, "worker", "--lease", "2s"))
	segment := c.Say("/goal Tidy up.")
	c.next()

	worker.Kill()
	c.StopRun(segment)
	last := c.Do(`query($id: ID!) { runs(last: 1, where: {conversationID: $id}) { edges { node { id } } } }`, rig.Vars{"id": c.ConversationID}).Get("edges.0.node.id").Str
	c.Finish(segment)
	assert.JSONEq(t, `{"endReason": "STOPPED", "goal": {"status": "PAUSED"}}`,
		c.Do(`query($id: ID!) { run(id: $id) { endReason goal { status } } }`, rig.Vars{"id": last}).Raw)
}

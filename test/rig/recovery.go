package rig

import (
	"github.com/stretchr/testify/require"
)

// Recovery waits for a run's end, and returns the id of the attempt that goes on with its work.
func (c *Client) Recovery(runID string) string {
	c.T.Helper()
	c.Finish(runID)
	caused := c.Do(`query($id: ID!) { runs(first: 1, where: {causedByID: $id, wakeReason: RECOVERY}) { edges { node { id parentRun { id } } } } }`, Vars{"id": runID})
	require.Equal(c.T, runID, caused.Get("edges.0.node.parentRun.id").Str, "nothing recovers %s", c.Run(runID).Raw)
	return caused.Get("edges.0.node.id").Str
}

// StopRun returns once the run has stopped.
func (c *Client) StopRun(runID string) {
	c.T.Helper()
	c.Do(`mutation($id: ID!) { stopRun(id: $id) { id } }`, Vars{"id": runID})
}

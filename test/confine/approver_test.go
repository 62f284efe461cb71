package confine

import (
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
)

const (
	approvalFields = `id runID summary reason status decidedAt decidedBy { name }`
	followRequests = `subscription($id: ID!, $only: ID) { approvals(workspaceID: $id, conversationID: $only) { ` + approvalFields + ` } }`
	decideRequest  = `mutation($id: ID!, $approve: Boolean!) { decideApproval(id: $id, approve: $approve) { ` + approvalFields + ` } }`
)

// approver is an open subscription to a workspace's approvals.
type approver struct {
	*rig.Stream
	crew *crew
}

func (c *crew) attend() *approver {
	c.T.Helper()
	return &approver{c.Subscribe(followRequests, rig.Vars{"id": c.WorkspaceID}), c}
}

// next waits for an item, which must have the status.
func (a *approver) next(status string) gjson.Result {
	a.crew.T.Helper()
	defer time.AfterFunc(patience, a.Close).Stop()
	request := a.Take(1)[0]
	require.Equal(a.crew.T, status, request.Get("status").Str, request.Raw)
	return request
}

// answer decides the next request, and returns its summary.
func (a *approver) answer(approve bool) string {
	a.crew.T.Helper()
	request := a.next("PENDING")
	a.next(a.crew.decide(request, approve).Get("status").Str)
	return request.Get("summary").Str
}

func (c *crew) decide(request gjson.Result, approve bool) gjson.Result {
	c.T.Helper()
	return c.Do(decideRequest, answerTo(request, approve))
}

func answerTo(request gjson.Result, approve bool) rig.Vars {
	return rig.Vars{"id": request.Get("id").Str, "approve": approve}
}

// approvals returns every request that the run has made.
func (p *puppet) approvals() rig.Items {
	p.T.Helper()
	return p.read("Run", p.id, "approvals { edges { node { "+approvalFields+" } } }").Get("approvals.edges.#.node").Array()
}

// awaitAsking returns once the run has stored a request, without becoming an approver.
func (p *puppet) awaitAsking() {
	p.T.Helper()
	notices := p.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id, after: 0) { type } }`, rig.Vars{"id": p.WorkspaceID})
	defer notices.Close()
	notices.Until("type", "APPROVAL_REQUESTED")
}

// awaitLiveness polls, since a change of liveness has no event.
func (p *puppet) awaitLiveness(liveness string) gjson.Result {
	p.T.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		run := p.Run(p.id)
		if run.Get("liveness").Str == liveness {
			return run
		}
		require.True(p.T, time.Now().Before(deadline), "the run never became %s: %s", liveness, run.Raw)
	}
}

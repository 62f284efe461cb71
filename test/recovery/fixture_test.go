package recovery

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const patience = 2 * time.Minute

var (
	done = scripted.Turn{Text: "Done."}
	// down is a failure that the harness does not try again by itself.
	down = scripted.Turn{Status: http.StatusServiceUnavailable, Header: http.Header{"X-Should-Retry": {"false"}}}
)

func limited(header http.Header) scripted.Turn {
	return scripted.Turn{Status: http.StatusTooManyRequests, Header: header}
}

func write(path string) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: "write", Args: rig.Vars{"path": path, "content": "x\n"}}}}
}

// crew is a team whose model waits for the test to give each answer.
type crew struct {
	*rig.Team
	requests chan request
}

type request struct {
	scripted.Request
	answer chan scripted.Turn
}

func newCrew(owner *rig.Client, kind domain.ProviderKind) *crew {
	owner.T.Helper()
	requests, ended := make(chan request, 100), owner.T.Context().Done()
	return &crew{requests: requests, Team: owner.NewTeam(kind, func(req scripted.Request) scripted.Turn {
		open := request{req, make(chan scripted.Turn, 1)}
		requests <- open
		select {
		case turn := <-open.answer:
			return turn
		case <-ended:
			return done
		}
	})}
}

// next waits for the model's next request.
func (c *crew) next() request {
	c.T.Helper()
	select {
	case req := <-c.requests:
		return req
	case <-time.After(patience):
		require.FailNow(c.T, "the model got no request")
		return request{}
	}
}

// play answers the next requests, and returns the last of them.
func (c *crew) play(turns ...scripted.Turn) (req request) {
	c.T.Helper()
	for _, turn := range turns {
		req = c.next()
		req.answer <- turn
	}
	return req
}

func (c *crew) await(runID, field, value string) {
	c.T.Helper()
	stream := c.RunEvents(runID, 0)
	defer stream.Close()
	stream.Until(field, value)
}

func (c *crew) read(typeName, id, fields string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, rig.Vars{"id": id})
}

// ended waits for a run's end, and reads its log.
func (c *crew) ended(runID string) gjson.Result {
	c.T.Helper()
	c.Finish(runID)
	return c.read("Run", runID, "status liveness endReason errorCode wakeReason attempt continued continuationSummary model reply { text }")
}

// notices lists the workspace's events of a type, so far.
func (c *crew) notices(noticeType string) rig.Items {
	c.T.Helper()
	stream := c.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id) { seq type data } }`, rig.Vars{"id": c.WorkspaceID})
	defer stream.Close()
	return stream.Until("seq", c.read("Workspace", c.WorkspaceID, "lastSeq").Get("lastSeq").String()).Where("type", noticeType)
}

// is holds the values at paths of a result. Null reads as an empty string.
type is = map[string]string

func has(t testing.TB, result gjson.Result, want is) {
	t.Helper()
	got := is{}
	for path := range want {
		got[path] = result.Get(path).String()
	}
	assert.Equal(t, want, got, "in %.2000s", result.Raw)
}

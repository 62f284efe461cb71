// Package cluster tests several nodes on one Postgres, and the rebuilding of worktrees.
package cluster

import (
	"encoding/base64"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

func node(database, role string, flags ...string) rig.Options {
	key := base64.StdEncoding.EncodeToString([]byte("a dummy key of thirty-two bytes."))
	return rig.Options{Database: database, Flags: append(flags, "--role", role), Env: map[string]string{"ROUSE_SECRET_KEY": key}}
}

// crew is a team whose model says what the test tells it to.
type crew struct {
	*rig.Team
	requests chan request
}

type request struct {
	scripted.Request
	answer chan<- scripted.Turn
}

func newCrew(owner *rig.Client) *crew {
	c := &crew{requests: make(chan request, 16)}
	c.Team = owner.NewTeam(domain.ProviderAnthropic, func(req scripted.Request) scripted.Turn {
		answer := make(chan scripted.Turn, 1)
		c.requests <- request{req, answer}
		select {
		case turn := <-answer:
			return turn
		case <-owner.T.Context().Done():
			return scripted.Turn{}
		}
	})
	return c
}

func (c *crew) next() request {
	c.T.Helper()
	select {
	case req := <-c.requests:
		return req
	case <-time.After(time.Minute):
		require.FailNow(c.T, "the model got no request")
		return request{}
	}
}

func (r request) output() string { return r.ToolResults[len(r.ToolResults)-1].Output }

// shell runs a command in a run of its own.
func (c *crew) shell(command string) (runID, output string) {
	c.T.Helper()
	runID = c.Say("Go on.")
	c.next().answer <- rig.Shell(command)
	req := c.next()
	req.answer <- scripted.Turn{Text: "Done."}
	c.Finish(runID)
	return runID, req.output()
}

func (c *crew) mutate(name, id string) gjson.Result {
	c.T.Helper()
	return c.Do(`mutation($id: ID!) { `+name+`(id: $id) { id } }`, rig.Vars{"id": id})
}

func (c *crew) nodes() gjson.Result {
	return c.Do(`{ clusterNodes { host version role alive draining running } }`, nil)
}

func (c *crew) notes(runID string) string {
	return strings.Join(c.Finish(runID).Of("DebugEvent").Strings("message"), "\n")
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, time.Minute, 20*time.Millisecond, what)
}

const (
	work = `echo one >committed && echo cache >.gitignore && git add -A && git commit -qm Work && git switch -qc side &&
		echo two >uncommitted && rm README.md && touch cache "$HOME/note" && echo three >../loose`
	state = `git rev-parse HEAD && git branch && git status --porcelain && cat committed uncommitted ../loose`
)

package checks

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

// crew is a team whose agent makes one planned move in each run, and nothing once they are used up.
type crew struct {
	*rig.Team
	mu      sync.Mutex
	moves   []scripted.Turn
	prompts []string
}

func newCrew(owner *rig.Client) *crew {
	c := &crew{}
	c.Team = owner.NewTeam(domain.ProviderAnthropic, func(request scripted.Request) scripted.Turn {
		c.mu.Lock()
		defer c.mu.Unlock()
		move := scripted.Turn{Text: "Done."}
		if request.Turn == 0 {
			if c.prompts = append(c.prompts, request.Prompt); len(c.moves) > 0 {
				move, c.moves = c.moves[0], c.moves[1:]
			}
		}
		return move
	})
	return c
}

func (c *crew) plan(moves ...scripted.Turn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.moves = append(c.moves, moves...)
}

func (c *crew) prompt(run int) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.prompts[run]
}

const setChecks = `mutation($input: SetChecksInput!) { setChecks(input: $input) { checkRetries checks { name command timeoutSeconds } } }`

func (c *crew) require(retries int, checks ...rig.Vars) {
	c.Do(setChecks, rig.Vars{"input": rig.Vars{"repoID": c.RepoID, "checks": checks, "retries": retries}})
}

func check(command string) rig.Vars { return rig.Vars{"name": "test", "command": command} }

// settle returns a conversation's runs once all have ended. A run's successor is queued as it closes.
func (c *crew) settle(conversationID string) gjson.Result {
	c.T.Helper()
	for {
		runs := c.Do(`query($id: ID!) { conversation(id: $id) { runs(first: 20) { edges { node {
			id status summary endedAt checkRound checksPassed continued checkResults { name passed exitCode output }
			diff { repos { files { path } } } } } } } }`, rig.Vars{"id": conversationID}).Get("runs.edges.#.node")
		require.NotEmpty(c.T, runs.Array())
		open := runs.Get(`#(status!="COMPLETED")#|#(status!="ERROR").id`)
		if !open.Exists() {
			return runs
		}
		c.Finish(open.Str)
	}
}

// work has the agent make moves, for one message, and returns all the conversation's runs.
func (c *crew) work(moves ...scripted.Turn) gjson.Result {
	c.T.Helper()
	c.plan(moves...)
	c.Say("Work.")
	return c.settle(c.ConversationID)
}

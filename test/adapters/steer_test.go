package adapters

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestSteering(t *testing.T) {
	t.Parallel()
	claude := agents[slices.IndexFunc(agents, func(a agent) bool { return a.name == "claude-code" })]
	server := claude.serve(t)

	server.Case(t, "a message reaches the running agent once", func(t *testing.T, owner *rig.Client) {
		const steer = "Use tabs instead."
		c := newCrew(owner, claude.provider, claude.settings)
		r := c.begin("Indent it.")
		assert.Equal(t, r.id, c.Say(steer))
		// It arrives with some later request, since nothing orders it against a tool's result.
		for turns := 0; !strings.Contains(string(r.last.Body), steer) && turns < 50; turns++ {
			r.play(claude.runs("true"))
		}
		assert.Equal(t, 1, strings.Count(string(r.last.Body), steer))
		r.dismiss()
		has(t, c.Do(`query($id: ID!) { conversation(id: $id) { runs { totalCount } } }`, rig.Vars{"id": c.ConversationID}), is{"runs.totalCount": "1"})

		r = c.begin("Go on.")
		assert.Equal(t, 1, strings.Count(string(r.last.Body), steer), "the resumed program has it already")
		r.dismiss()
	})

	server.Case(t, "another person's message does not spend the first one's key", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, claude.provider, claude.settings)
		r := c.follow(c.Send(rig.Vars{
			"conversationID": c.ConversationID, "text": "Indent it.", "environment": []rig.Vars{{"name": "ANTHROPIC_API_KEY", "value": scripted.Key}},
		}).Get("runs.0.id").Str)
		r.awaitRequest()
		colleague, _ := owner.Join(c.WorkspaceID, "MEMBER")
		assert.NotEqual(t, r.id, colleague.Send(rig.Vars{"conversationID": c.ConversationID, "text": "Now do mine."}).Get("runs.0.id").Str)
	})
}

package tickets

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	approve            = `mutation($id: ID!) { approveOrchestration(id: $id) { status } }`
	reject             = `mutation($id: ID!) { rejectOrchestration(id: $id) { status } }`
	cancel             = `mutation($id: ID!) { cancelOrchestration(id: $id) { status } }`
	deleteConversation = `mutation($id: ID!) { deleteConversation(id: $id) }`
	readOrchestration  = `query($id: ID!) { node(id: $id) { ... on Orchestration { status usage { inputTokens costMicros } rootTicket { id }
		pipelineRun { id status usage { costMicros } steps { usage { costMicros } } } conversation { space { mode } } tickets { edges { node { id title status } } } } } }`

	ticketStatuses = "tickets.edges.#.node.status"
)

func piece(key, parent string, blockedBy ...string) rig.Vars {
	return rig.Vars{"key": key, "title": key, "role": "builder", "parent": parent, "blocked_by": blockedBy}
}

// propose has coder propose tickets for helper, under a root with the title "ship".
func (c *crew) propose(dollars float64, pieces ...rig.Vars) string {
	c.T.Helper()
	c.ConversationID = c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID, "mode": "ORCHESTRATE"})
	c.chat(calls("propose_orchestration", rig.Vars{
		"goal": "ship", "roles": []rig.Vars{{"name": "builder", "agent": "helper"}}, "tickets": pieces, "budget_dollars": dollars,
	}))
	return c.Do(`query($id: ID!) { conversation(id: $id) { orchestrations { edges { node { id } } } } }`, rig.Vars{"id": c.ConversationID}).
		Get("orchestrations.edges.0.node.id").Str
}

func (c *crew) awaitOrchestration(id, status string) gjson.Result {
	c.T.Helper()
	return c.until(readOrchestration, id, "status", status)
}

func ticketOf(o gjson.Result, title string) string {
	return o.Get(`tickets.edges.#(node.title=="` + title + `").node.id`).Str
}

func TestOrchestration(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})

	server.Case(t, "one approval runs it to its end, with the tickets that its agents add", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		id := c.propose(20, piece("root", "", "first"), piece("first", ""))
		outside := c.ticket("outside", rig.Vars{"spaceID": c.spaceID()})
		c.on("first ASSIGNMENT", does(calls("create_ticket", rig.Vars{"title": "extra", "assignee": "helper"}),
			calls("update_ticket", rig.Vars{"id": outside, "assignee": "helper"})))
		reader, _ := c.Join(c.WorkspaceID, "VIEWER")
		member, _ := c.Join(c.WorkspaceID, "MEMBER")
		stranger, _ := c.Join(c.Create("Workspace", rig.Vars{"name": "other"}), "ADMIN")
		for _, mutation := range []string{approve, reject, cancel} {
			reader.Refused("FORBIDDEN", mutation, rig.Vars{"id": id})
			stranger.Refused("NOT_FOUND", mutation, rig.Vars{"id": id})
		}
		has(t, member.Do(approve, rig.Vars{"id": id}), is{"status": "RUNNING"})
		c.Do(approve, rig.Vars{"id": id})
		c.Refused("CONFLICT", reject, rig.Vars{"id": id})

		o := c.awaitOrchestration(id, "COMPLETED")
		root := c.read(o.Get("rootTicket.id").Str)
		has(t, o, is{
			ticketStatuses: `["DONE","DONE","DONE","DONE"]`, "conversation.space.mode": "CHAT", "pipelineRun.status": "COMPLETED",
			"usage.inputTokens": root.Get("totalUsage.inputTokens").String(), "pipelineRun.usage.costMicros": o.Get("usage.costMicros").String(),
		})
		has(t, root, is{"assigneeID": c.AgentID, "runs.edges.0.node.wakeReason": "CHILD_COMPLETED"})
		has(t, c.read(ticketOf(o, "root")), is{hops: "[0]"})
		say(t, c.outputs(c.read(ticketOf(o, "first")), 0), "Created", "outside your orchestration")
		c.Refused("CONFLICT", cancel, rig.Vars{"id": id})

		c.Do(deleteConversation, rig.Vars{"id": c.ConversationID})
		c.ConversationID = root.Get("conversation.id").Str
		has(t, c.Finish(c.Say("Still there?")).Of("DoneEvent")[0], is{"status": "COMPLETED"})
	})

	server.Case(t, "a rejection stands, and an unpriced model cannot be approved", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		id := c.propose(20, piece("work", ""))
		c.Do(`mutation($id: ID!) { updateAgent(id: $id, input: {model: "home-made"}) { id } }`, rig.Vars{"id": c.helperID})
		assert.Contains(t, c.Refused("UNPRICED", approve, rig.Vars{"id": id}), "home-made")
		c.Do(reject, rig.Vars{"id": id})
		c.Refused("CONFLICT", approve, rig.Vars{"id": id})
		has(t, c.Do(readOrchestration, rig.Vars{"id": id}), is{"status": "REJECTED", "tickets.edges": "[]", "conversation.space.mode": "ORCHESTRATE"})
	})

	server.Case(t, "cancelling it or its pipeline run cancels the other and the tickets", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		for _, viaPipeline := range []bool{false, true} {
			id := c.propose(20, piece("work", ""), piece("later", "", "work"))
			started, _ := c.hold("work ASSIGNMENT")
			c.Do(approve, rig.Vars{"id": id})
			runID := started()
			c.Refused("CONFLICT", deleteConversation, rig.Vars{"id": c.ConversationID})
			if viaPipeline {
				c.Do(`mutation($id: ID!) { cancelPipelineRun(id: $id) { id } }`, rig.Vars{"id": c.awaitOrchestration(id, "RUNNING").Get("pipelineRun.id").Str})
			} else {
				has(t, c.Do(cancel, rig.Vars{"id": id}), is{"status": "CANCELLED"})
			}
			c.Finish(runID)
			o := c.awaitOrchestration(id, "CANCELLED")
			has(t, o, is{ticketStatuses: `["CANCELLED","CANCELLED","CANCELLED"]`, "pipelineRun.status": "CANCELLED"})
			has(t, c.read(o.Get("rootTicket.id").Str), is{"runs.edges": "[]"})
		}
	})

	server.Case(t, "a failure that its lead does not mend fails it, and cancels what waited", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		id := c.propose(20, piece("work", ""), piece("later", "", "work"))
		c.on("work ASSIGNMENT", does(refusal))
		c.Do(approve, rig.Vars{"id": id})
		o := c.awaitOrchestration(id, "FAILED")
		has(t, o, is{ticketStatuses: `["CANCELLED","FAILED","CANCELLED"]`})
		has(t, c.read(o.Get("rootTicket.id").Str), is{statuses: `["COMPLETED"]`})
	})

	server.Case(t, "its budget is a hard cap over all its runs and their subagents together", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		id := c.propose(0.5, piece("left", ""), piece("right", ""))
		// Each run starts a subagent, and then spends until it is refused.
		spender := scripted.Start(t, scripted.Billed(func(request scripted.Request) scripted.Turn {
			turn := calls("find", rig.Vars{"pattern": strconv.Itoa(request.Turn)})
			if turn.Tokens = (domain.Tokens{InputTokens: 1, OutputTokens: 2000}); request.Turn == 0 && slices.Contains(request.Tools, "create_ticket") {
				turn.Calls = calls("task", rig.Vars{"prompt": "Look around."}).Calls
			}
			return turn
		}))
		providerID := c.Create("Provider", rig.Vars{"name": "spender", "kind": "ANTHROPIC", "baseURL": spender.BaseURL(domain.ProviderAnthropic), "apiKey": scripted.Key})
		for _, agentID := range []string{c.AgentID, c.helperID} {
			c.Do(`mutation($id: ID!, $to: ID!) { updateAgent(id: $id, input: {providerID: $to}) { id } }`, rig.Vars{"id": agentID, "to": providerID})
		}
		c.Do(approve, rig.Vars{"id": id})
		o := c.awaitOrchestration(id, "FAILED")
		assert.InDelta(t, 400_000, o.Get("usage.costMicros").Int(), 100_000)
		assert.Positive(t, o.Get("pipelineRun.steps.#(usage.costMicros>0)#|#").Int(), "a step costs what its ticket does")
		assert.Equal(t, spender.Served().InputTokens, o.Get("usage.inputTokens").Int())
		for _, title := range []string{"left", "right"} {
			failed := c.read(ticketOf(o, title))
			has(t, failed, is{"status": "FAILED", "runs.edges.0.node.errorCode": "BUDGET_EXCEEDED"})
			assert.Contains(t, failed.Get("result").Str, "the orchestration's budget of $0.50")
		}
	})
}

func TestApprovalLooksForAPriceAtTheProviderThatAnAdapterWouldUse(t *testing.T) {
	t.Parallel()
	owner := rig.Start(t, rig.Options{}).Client
	setPrice := func(providerID, model string) {
		owner.Do(`mutation($input: SetModelPriceInput!) { setModelPrice(input: $input) { id } }`,
			rig.Vars{"input": rig.Vars{"providerID": providerID, "model": model, "input": 1, "output": 1}})
	}
	// Claude Code cannot use the oldest provider.
	setPrice(owner.NewTeam(domain.ProviderOpenAI, scripted.Turns(scripted.Turn{})).ProviderID, "priced-elsewhere")
	c := newCrew(owner)
	setPrice(c.ProviderID, "priced-here")
	id := c.propose(20, piece("work", ""))
	use := func(model string) {
		c.Do(`mutation($id: ID!, $model: String) { updateAgent(id: $id, input: {adapter: CLAUDE_CODE, clearProvider: true, model: $model}) { id } }`,
			rig.Vars{"id": c.helperID, "model": model})
	}

	use("priced-elsewhere")
	assert.Contains(t, c.Refused("UNPRICED", approve, rig.Vars{"id": id}), "priced-elsewhere")
	use("priced-here")
	has(t, c.Do(approve, rig.Vars{"id": id}), is{"status": "RUNNING"})
}

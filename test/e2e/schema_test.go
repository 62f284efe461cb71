package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/rig"
)

// The names in this file are promised to clients. Add to them, and change none.
func TestTheSchemaKeepsItsPromisedNames(t *testing.T) {
	server := serve(t)

	server.Case(t, "in a client's operations", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		ids := rig.Vars{"workspace": c.WorkspaceID, "source": c.Source, "provider": c.ProviderID, "agent": c.AgentID, "repo": c.RepoID, "space": c.spaceID()}
		owner.Do(`mutation($workspace: ID!, $source: String!, $provider: ID!, $agent: ID!, $repo: ID!, $space: ID) {
			createWorkspace(input: {name: "w"}) { id name }
			createRepo(input: {workspaceID: $workspace, name: "r", source: $source, remoteURL: null}) { id name }
			createProvider(input: {name: "p", kind: GEMINI, baseURL: null, apiKey: null}) { id name }
			setModelPrice(input: {providerID: $provider, model: "m", input: 1.5, output: 2, cacheRead: 1, cacheWrite: 2}) { id }
			createAgent(input: {workspaceID: $workspace, name: "a", adapter: HARNESS, providerID: $provider, model: "m"}) { id name status }
			own: createConversation(input: {workspaceID: $workspace, agentIDs: [$agent], repoIDs: [$repo], mode: CHAT}) { id mode }
			shared: createConversation(input: {workspaceID: $workspace, spaceID: $space}) { id }
		}`, ids)
		owner.Refused("BAD_INPUT", mutation(`createConversation(input: {workspaceID: %s, spaceID: %s, mode: CHAT}) { id }`, c.WorkspaceID, c.spaceID()), nil)
		runID := c.Say("hello")
		c.Finish(runID)

		response := owner.Post(inline(`query($first: Int) {
			serverInfo { version sandbox worktrees }
			agent(id: %s) { runs(first: $first) { totalCount edges { node { id } } } }
			conversation(id: %s) {
				worktrees { repo { id } path branch }
				messages(first: $first) { totalCount edges { node { id text } } }
				runs(first: $first) { totalCount }
			}
			run(id: %s) {
				agent { id } conversation { id } wakeReason status liveness errorFamily summary attempt parentRun { id } startedAt endedAt
				usage { ...usage } totalUsage { ...usage }
			}
		} fragment usage on Usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens costMicros priced }`, c.AgentID, c.ConversationID, runID), nil)

		has(t, response, is{
			"errors": "", "data.agent.runs.edges.0.node.id": runID, "data.conversation.messages.edges.#.node.text": `["hello","Done."]`,
			"data.run.totalUsage": response.Get("data.run.usage").Raw,
		})
		assert.Equal(t, "100", response.Get("data.run.usage.inputTokens").Raw, "an Int64 is a JSON number")
	})

	server.Case(t, "in its enums", func(t *testing.T, owner *rig.Client) {
		for enum, values := range map[string]string{
			"WakeReason":      "USER_MESSAGE ASSIGNMENT PIPELINE_STEP CHILD_COMPLETED FOLLOW_UP RECOVERY",
			"RunStatus":       "PENDING RUNNING COMPLETED ERROR",
			"Liveness":        "ALIVE PRODUCTIVE COMPLETED BLOCKED EMPTY LOOPING FAILED STALLED DEAD",
			"ErrorFamily":     "TRANSIENT_UPSTREAM SANDBOX_INFRASTRUCTURE BUDGET_EXCEEDED PROCESS_LOST SILENT_RUN UNKNOWN",
			"Mode":            "CHAT REVIEW",
			"ProviderKind":    "ANTHROPIC OPENAI GEMINI",
			"AgentStatus":     "ACTIVE PAUSED ARCHIVED",
			"SandboxBackend":  "BUBBLEWRAP SEATBELT NONE",
			"WorktreeBackend": "REFLINK CLONE",
		} {
			served := owner.Do(inline(`{ __type(name: %s) { enumValues { name } } }`, enum), nil)
			assert.Subset(t, listOf(served, "enumValues.#.name"), strings.Fields(values), enum)
		}
	})
}

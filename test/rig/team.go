package rig

import (
	"strconv"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/gittest"
	"rouse/test/scripted"
)

// Team is a workspace with one repo, one agent named "coder" on a scripted model, and a conversation.
type Team struct {
	*Client
	Model *scripted.Server
	// Source is the repo's checkout. It holds README.md.
	Source string

	WorkspaceID, RepoID, ProviderID, AgentID, ConversationID string
}

// NewTeam sets one up through the API. The client must be the server owner's.
func (c *Client) NewTeam(kind domain.ProviderKind, script scripted.Script) *Team {
	c.T.Helper()
	team := &Team{Client: c, Model: scripted.Start(c.T, script), Source: gittest.NewRepo(c.T, map[string]string{"README.md": "hello\n"})}
	team.WorkspaceID = c.Create("Workspace", Vars{"name": "team"})
	team.RepoID = c.Create("Repo", Vars{"workspaceID": team.WorkspaceID, "name": "app", "source": team.Source})
	team.ProviderID = c.Create("Provider", Vars{"name": "scripted", "kind": kind, "baseURL": team.Model.BaseURL(kind), "apiKey": scripted.Key})
	team.AgentID = team.AddAgent("coder")
	team.ConversationID = c.Create("Conversation", Vars{"workspaceID": team.WorkspaceID})
	return team
}

// AddAgent makes another agent on the team's model.
func (team *Team) AddAgent(name string) string {
	team.T.Helper()
	return team.Create("Agent", Vars{"workspaceID": team.WorkspaceID, "name": name, "providerID": team.ProviderID})
}

// Say sends a message to the team's conversation, and returns the one run that it woke.
func (team *Team) Say(text string) string {
	team.T.Helper()
	runs := team.Send(Vars{"conversationID": team.ConversationID, "text": text}).Get("runs").Array()
	require.Len(team.T, runs, 1)
	return runs[0].Get("id").Str
}

// Worktree returns the path of the conversation's first worktree.
func (team *Team) Worktree() string {
	team.T.Helper()
	return team.Do(`query($id: ID!) { conversation(id: $id) { worktrees { path } } }`, Vars{"id": team.ConversationID}).Get("worktrees.0.path").Str
}

// SendMessage is the mutation behind Send.
const SendMessage = `mutation($input: SendMessageInput!) { sendMessage(input: $input) { message { id } runs { id agent { name } } } }`

// Send sends a message.
func (c *Client) Send(input Vars) gjson.Result {
	c.T.Helper()
	return c.Do(SendMessage, Vars{"input": input})
}

// Run reads a run's log.
func (c *Client) Run(id string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { run(id: $id) {
		id status liveness endReason errorFamily errorCode summary waitingFor attempt model startedAt endedAt lastSeq logPath
		reply { id text } usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens costMicros priced } } }`, Vars{"id": id})
}

// Finish waits for a run's end and returns its events, which must have no gap and one Done, last.
func (c *Client) Finish(runID string) Items {
	c.T.Helper()
	stream := c.RunEvents(runID, 0)
	defer stream.Close()
	events := stream.Rest()
	require.Empty(c.T, stream.Errors.Raw)
	for i, seq := range events.Strings("seq") {
		require.Equal(c.T, strconv.Itoa(i+1), seq)
	}
	require.Len(c.T, events.Of("DoneEvent"), 1)
	require.Equal(c.T, "DoneEvent", events[len(events)-1].Get("__typename").Str)
	return events
}

// Shell is a turn in which the model runs a command.
func Shell(command string) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: "bash", Args: Vars{"command": command}}}}
}

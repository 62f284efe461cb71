package adapters

import (
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/gittest"
	"rouse/test/rig"
)

// endpoint is the MCP server that a run's program was handed.
type endpoint struct{ url, authorization string }

// endpointOf reads the puppet's first report.
func endpointOf(r *run) endpoint {
	r.T.Helper()
	handed := gjson.Get(r.last.Prompt, `mcpServers.#(name=="rouse")`)
	e := endpoint{handed.Get("url").Str, handed.Get(`headers.#(name=="Authorization").value`).Str}
	require.True(r.T, strings.HasPrefix(e.url, "http://127.0.0.1:"), r.last.Prompt)
	return e
}

func (e endpoint) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", e.authorization)
	return (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
}

func (e endpoint) connect(t *testing.T) *mcp.ClientSession {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).
		Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: e.url, HTTPClient: &http.Client{Transport: e}, MaxRetries: -1}, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func (e endpoint) status(t *testing.T) int {
	t.Helper()
	response, err := (&http.Client{Transport: e}).Post(e.url, "application/json", strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`))
	require.NoError(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func toolNames(t *testing.T, session *mcp.ClientSession) (names []string) {
	t.Helper()
	for tool, err := range session.Tools(t.Context(), nil) {
		require.NoError(t, err)
		names = append(names, tool.Name)
	}
	return names
}

func callTool(t *testing.T, session *mcp.ClientSession, name string, arguments rig.Vars) (output string, isError bool) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: arguments})
	require.NoError(t, err)
	require.Len(t, result.Content, 1)
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

// With no sandbox a run's gateway is on this machine's loopback, where the test can be its client.
func TestMCPEndpoint(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{Flags: append(puppetFlags(t), "--sandbox", "off")})

	server.Case(t, "only the run's own token opens it, and only while the run lasts", func(t *testing.T, owner *rig.Client) {
		r, neighbour := newPuppetCrew(owner, nil).begin("Ours."), newPuppetCrew(owner, nil).begin("Theirs.")
		ours := endpointOf(r)
		for _, wrong := range []string{"", "Bearer ", "Bearer " + owner.Token, endpointOf(neighbour).authorization} {
			assert.Equal(t, http.StatusUnauthorized, endpoint{ours.url, wrong}.status(t))
		}
		impostor := rig.NewClient(t, owner.URL, strings.TrimPrefix(ours.authorization, "Bearer "))
		impostor.Refused("UNAUTHENTICATED", `{ adapters { name } }`, nil)

		session := ours.connect(t)
		messages, _ := callTool(t, session, "get_messages", nil)
		assert.Contains(t, messages, "Ours.")
		assert.NotContains(t, messages, "Theirs.")

		r.dismiss()
		_, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "get_messages"})
		assert.Error(t, err)
		neighbour.dismiss()
	})

	server.Case(t, "a tool outside the mode is absent", func(t *testing.T, owner *rig.Client) {
		c, remote := newPuppetCrew(owner, nil), t.TempDir()
		gittest.Git(t, remote, "clone", "--quiet", "--bare", c.Source, ".")
		c.update("Repo", c.RepoID, rig.Vars{"remoteURL": remote})
		chat := c.begin("Write.")
		everywhere := []string{"get_messages", "search_memory", "ask_user", "get_tickets"}
		changing := []string{"save_memory", "retire_memory", "todo_list", "open_pull_request", "create_ticket", "update_ticket", "schedule_follow_up", "cancel_follow_up"}
		assert.ElementsMatch(t, append(changing, everywhere...), toolNames(t, endpointOf(chat).connect(t)))
		chat.dismiss()

		c.setMode("REVIEW")
		review := c.begin("Read.")
		session := endpointOf(review).connect(t)
		assert.ElementsMatch(t, append(everywhere, "get_diff", "record_finding", "submit_verdict"), toolNames(t, session))
		for _, name := range []string{"open_pull_request", "submit_plan", "bash"} {
			_, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name})
			assert.ErrorContains(t, err, "unknown tool")
		}
		review.dismiss()
	})

	server.Case(t, "get_messages pages back, and bad arguments are an error result", func(t *testing.T, owner *rig.Client) {
		c := newPuppetCrew(owner, nil)
		earlier := c.begin("Question.")
		earlier.say("Answer.")
		earlier.dismiss()
		r := c.begin("Next.")
		session := endpointOf(r).connect(t)

		lines, _ := callTool(t, session, "get_messages", nil)
		assert.JSONEq(t, `["Next.", "Answer.", "Question."]`, gjson.Get(lines, "..#.text").Raw)
		older, _ := callTool(t, session, "get_messages", rig.Vars{"before": gjson.Get(lines, "..1.id").Str})
		assert.JSONEq(t, `["Question."]`, gjson.Get(older, "..#.text").Raw)
		for _, bad := range []rig.Vars{{"before": "yesterday"}, {"before": 1}, {"after": "x"}} {
			output, isError := callTool(t, session, "get_messages", bad)
			assert.True(t, isError, output)
		}
		r.dismiss()
	})
}

package rig

import (
	"bytes"
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// Vars are an operation's variables, or an input object.
type Vars = map[string]any

// Client sends operations with one token. Its methods fail the test that made it.
type Client struct {
	T          testing.TB
	URL, Token string
	HTTP       *http.Client
}

// NewClient returns a client for the server at url.
func NewClient(t testing.TB, url, token string) *Client {
	c := &Client{T: t, URL: url, Token: token, HTTP: &http.Client{Transport: &http.Transport{}}}
	t.Cleanup(c.HTTP.CloseIdleConnections)
	return c
}

// Post returns the whole response, errors included.
func (c *Client) Post(document string, vars Vars) gjson.Result {
	c.T.Helper()
	response := c.send(document, vars, "application/json")
	defer response.Body.Close()
	var body json.RawMessage
	require.NoError(c.T, json.NewDecoder(response.Body).Decode(&body))
	return gjson.ParseBytes(body)
}

func (c *Client) send(document string, vars Vars, accept string) *http.Response {
	c.T.Helper()
	body, err := json.Marshal(Vars{"query": document, "variables": vars})
	require.NoError(c.T, err)
	request, err := http.NewRequestWithContext(c.T.Context(), http.MethodPost, c.URL+"/graphql", bytes.NewReader(body))
	require.NoError(c.T, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {accept}, "Authorization": {"Bearer " + c.Token}}
	response, err := c.HTTP.Do(request)
	require.NoError(c.T, err)
	return response
}

// Do requires success, and returns the operation's first field.
func (c *Client) Do(document string, vars Vars) gjson.Result {
	c.T.Helper()
	response := c.Post(document, vars)
	require.Empty(c.T, response.Get("errors").Raw)
	return response.Get("data.*")
}

// Refused requires an error with the code, and returns its message.
func (c *Client) Refused(code, document string, vars Vars) string {
	c.T.Helper()
	response := c.Post(document, vars)
	require.Equal(c.T, code, response.Get("errors.0.extensions.code").Str, response.Raw)
	return response.Get("errors.0.message").Str
}

// Create calls the mutation that creates a type, and returns the id.
func (c *Client) Create(typeName string, input Vars) string {
	c.T.Helper()
	return c.Do(`mutation($input: Create`+typeName+`Input!) { create`+typeName+`(input: $input) { id } }`, Vars{"input": input}).Get("id").Str
}

// Join returns the client of a new user with a role in the workspace, and the user's id.
func (c *Client) Join(workspaceID, role string) (*Client, string) {
	c.T.Helper()
	userID := c.Create("User", Vars{"name": "a " + role})
	c.Do(`mutation($input: SetMemberInput!) { setMember(input: $input) { id } }`,
		Vars{"input": Vars{"workspaceID": workspaceID, "userID": userID, "role": role}})
	secret := c.Do(`mutation($id: ID!) { createToken(input: {name: "test", userID: $id}) { secret } }`, Vars{"id": userID}).Get("secret").Str
	return NewClient(c.T, c.URL, secret), userID
}

package rig

import (
	"io"
	"maps"
	"net/http"
	"strings"

	"github.com/stretchr/testify/require"
)

// Answer is a whole HTTP response.
type Answer struct {
	Status int
	Header http.Header
	Body   string
}

// Fetch makes a plain request to one of the server's routes, with the client's token if it has one.
func (c *Client) Fetch(method, path string, header http.Header, body string) Answer {
	c.T.Helper()
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path, strings.NewReader(body))
	require.NoError(c.T, err)
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	maps.Copy(request.Header, header)
	response, err := c.HTTP.Do(request)
	require.NoError(c.T, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(c.T, err)
	return Answer{Status: response.StatusCode, Header: response.Header, Body: string(text)}
}

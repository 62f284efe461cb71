package rig

import (
	"io"
	"strings"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// SubscribeEverywhere opens the subscription once on each transport, and returns the streams by its name.
// On a socket, only the first item shows that the subscription has begun.
func (c *Client) SubscribeEverywhere(document string, vars Vars) map[string]*Stream {
	c.T.Helper()
	streams := map[string]*Stream{"sse": c.Subscribe(document, vars)}
	for protocol, verb := range map[string]string{"graphql-transport-ws": "subscribe", "graphql-ws": "start"} {
		streams[protocol] = c.overSocket(protocol, Vars{"type": verb, "id": "1", "payload": Vars{"query": document, "variables": vars}})
	}
	return streams
}

func (c *Client) overSocket(protocol string, subscribe Vars) *Stream {
	c.T.Helper()
	dialer := websocket.Dialer{Subprotocols: []string{protocol}}
	conn, response, err := dialer.DialContext(c.T.Context(), "ws"+strings.TrimPrefix(c.URL, "http")+"/graphql", nil)
	require.NoError(c.T, err)
	require.NoError(c.T, response.Body.Close())
	s := &Stream{client: c, body: conn}
	c.T.Cleanup(s.Close)

	require.NoError(c.T, conn.WriteJSON(Vars{"type": "connection_init", "payload": Vars{"Authorization": "Bearer " + c.Token}}))
	_, ack, err := conn.ReadMessage()
	require.NoError(c.T, err)
	require.Equal(c.T, "connection_ack", gjson.GetBytes(ack, "type").Str)
	require.NoError(c.T, conn.WriteJSON(subscribe))

	s.receive = func() (gjson.Result, error) {
		_, frame, err := conn.ReadMessage()
		switch payload := gjson.GetBytes(frame, "payload"); gjson.GetBytes(frame, "type").Str {
		case "next", "data":
			return payload, nil
		case "error":
			// The legacy protocol has one error where the current one has a list.
			if s.Errors = payload; !payload.IsArray() {
				s.Errors = gjson.Parse("[" + payload.Raw + "]")
			}
			return gjson.Result{}, io.EOF
		case "complete":
			s.Completed = true
		}
		return gjson.Result{}, err
	}
	return s
}

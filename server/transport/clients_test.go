package transport

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"
)

// call is an HTTP request. Its zero fields make an authenticated JSON POST.
type call struct {
	method, params, body       string
	token, accept, contentType string
	chunked                    bool
}

type reply struct {
	status int
	header http.Header
	body   *bufio.Reader
	hangUp func() error
}

func (f *fixture) send(t *testing.T, c call) reply {
	t.Helper()
	req, err := http.NewRequest(cmp.Or(c.method, http.MethodPost), f.server.URL+"?"+c.params, strings.NewReader(c.body))
	require.NoError(t, err)
	req.Header.Set("Authorization", "Bearer "+cmp.Or(c.token, goodToken))
	req.Header.Set("Content-Type", cmp.Or(c.contentType, mediaJSON))
	req.Header.Set("Accept", c.accept)
	if c.chunked {
		req.ContentLength = -1
	}
	res, err := f.server.Client().Do(req)
	require.NoError(t, err)
	t.Cleanup(func() { _ = res.Body.Close() })
	return reply{status: res.StatusCode, header: res.Header, body: bufio.NewReader(res.Body), hangUp: res.Body.Close}
}

func (r reply) result(t *testing.T) result {
	t.Helper()
	text, err := io.ReadAll(r.body)
	require.NoError(t, err)
	return parse[result](t, text)
}

// event returns the next event's name and data, or no name at the end of the stream.
func (r reply) event(t *testing.T) (name, data string) {
	t.Helper()
	for {
		line, err := r.body.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return "", ""
		}
		require.NoError(t, err)
		switch field, value, _ := strings.Cut(line, ":"); {
		case field == "event":
			name = strings.TrimSpace(value)
		case field == "data":
			data = strings.TrimSpace(value)
		case line == "\n" && name != "":
			return name, data
		}
	}
}

type socketClient struct {
	*websocket.Conn
	t        *testing.T
	protocol protocol
}

func (f *fixture) socketURL() string { return "ws" + strings.TrimPrefix(f.server.URL, "http") }

func (f *fixture) dial(t *testing.T, p protocol, header http.Header) socketClient {
	t.Helper()
	conn, res, err := (&websocket.Dialer{Subprotocols: []string{p.name}}).Dial(f.socketURL(), header)
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = res.Body.Close(), conn.Close() })
	return socketClient{Conn: conn, t: t, protocol: p}
}

const initMessage = `{"type":"connection_init","payload":{"Authorization":"Bearer good"}}`

func (f *fixture) connect(t *testing.T, p protocol) socketClient {
	t.Helper()
	c := f.dial(t, p, nil)
	c.write(initMessage)
	require.Equal(t, "connection_ack", c.read().Type)
	return c
}

func (c socketClient) write(text string) {
	c.t.Helper()
	require.NoError(c.t, c.WriteMessage(websocket.TextMessage, []byte(text)))
}

func (c socketClient) subscribe(id, query string) {
	c.t.Helper()
	c.write(`{"type":"` + c.protocol.subscribe + `","id":"` + id + `","payload":` + queryJSON(query) + `}`)
}

func (c socketClient) stop(id string) {
	c.t.Helper()
	c.write(`{"type":"` + c.protocol.stop + `","id":"` + id + `"}`)
}

// read returns the next message other than a keep-alive.
func (c socketClient) read() message {
	c.t.Helper()
	for {
		var msg message
		require.NoError(c.t, c.ReadJSON(&msg))
		if msg.Type != "ka" {
			return msg
		}
	}
}

// closed reads to the close frame. No operation may end or deliver before it.
func (c socketClient) closed() *websocket.CloseError {
	c.t.Helper()
	for {
		var msg message
		if err := c.ReadJSON(&msg); err != nil {
			var closing *websocket.CloseError
			require.ErrorAs(c.t, err, &closing)
			return closing
		}
		require.Empty(c.t, msg.ID, "%s", msg.Payload)
	}
}

func eachProtocol(t *testing.T, test func(*testing.T, protocol)) {
	for name, p := range protocols {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, p)
		})
	}
}

// subscriber opens a subscription. next returns a result or an error, and the zero result at completion.
type subscriber func(t *testing.T, f *fixture, query string) (next func() result, hangUp func() error)

func eachStream(t *testing.T, test func(*testing.T, subscriber)) {
	t.Run("sse", func(t *testing.T) {
		t.Parallel()
		test(t, subscribeOverSSE)
	})
	eachProtocol(t, func(t *testing.T, p protocol) { test(t, p.subscriber) })
}

func subscribeOverSSE(t *testing.T, f *fixture, query string) (func() result, func() error) {
	stream := f.send(t, call{body: queryJSON(query), accept: mediaEvents})
	require.Equal(t, http.StatusOK, stream.status)
	require.Equal(t, "text/event-stream; charset=utf-8", stream.header.Get("Content-Type"))
	return func() result {
		name, data := stream.event(t)
		if name == "complete" {
			return result{}
		}
		require.Equal(t, "next", name)
		return parse[result](t, []byte(data))
	}, stream.hangUp
}

func (p protocol) subscriber(t *testing.T, f *fixture, query string) (func() result, func() error) {
	c := f.connect(t, p)
	c.subscribe("1", query)
	return func() result {
		msg := c.read()
		require.Equal(t, "1", msg.ID)
		switch msg.Type {
		case "complete":
			return result{}
		case "error":
			return result{Errors: parse[[]shownError](t, msg.Payload)}
		}
		require.Equal(t, p.next, msg.Type)
		return parse[result](t, msg.Payload)
	}, c.Close
}

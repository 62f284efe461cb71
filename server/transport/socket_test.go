package transport

import (
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"
)

func TestASocketTakesItsTokenFromThePayloadOrTheHeader(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p protocol) {
		f := serve(t, Options{})
		for _, tc := range []struct{ header, rest string }{
			{"Bearer good", ``},
			{"Bearer good", `,"payload":null`},
			{"Bearer bad", `,"payload":{"Authorization":"Bearer good"}`},
			{"", `,"payload":{"authorization":"bearer good"}`},
			{"", `,"payload":{"AUTHORIZATION":"good","other":1}`},
		} {
			c := f.dial(t, p, http.Header{"Authorization": {tc.header}})
			c.write(`{"type":"connection_init"` + tc.rest + `}`)
			c.subscribe("1", "{ viewer }")
			require.Equal(t, "connection_ack", c.read().Type)
			require.JSONEq(t, `{"data":{"viewer":"ada"}}`, string(c.read().Payload))
		}
	})
}

func TestASocketIsClosedWithACodeAndRunsNothing(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p protocol) {
		f := serve(t, Options{})
		initWith := func(token string) string {
			return `{"type":"connection_init","payload":{"Authorization":` + token + `}}`
		}
		start := func(id, payload string) string {
			return `{"type":"` + p.subscribe + `","id":"` + id + `","payload":` + payload + `}`
		}
		viewer := queryJSON("{ viewer }")
		for name, tc := range map[string]struct {
			messages []string
			code     int
			reason   string
		}{
			"before init":       {[]string{start("1", viewer), initMessage}, 4401, "connection_init"},
			"no token":          {[]string{`{"type":"connection_init"}`}, 4403, "UNAUTHENTICATED"},
			"unknown token":     {[]string{initWith(`"bad"`), start("1", viewer)}, 4403, "UNAUTHENTICATED"},
			"outage":            {[]string{initWith(`"outage"`)}, 1013, "masked"},
			"panic":             {[]string{initWith(`"panic"`)}, 1013, "masked"},
			"mistyped token":    {[]string{initWith(`1`)}, 4400, "Authorization"},
			"second init":       {[]string{initMessage, initMessage}, 4429, "Too many"},
			"not JSON":          {[]string{"hello"}, 4400, "JSON"},
			"no type":           {[]string{"{}"}, 4400, "type"},
			"long unknown type": {[]string{`{"type":"` + strings.Repeat("語", 99) + `"}`}, 4400, "語"},
			"no id":             {[]string{initMessage, start("", viewer)}, 4400, "id"},
			"long id":           {[]string{initMessage, start(strings.Repeat("1", maxIDBytes+1), viewer)}, 4400, "id"},
			"no query":          {[]string{initMessage, start("1", "{}")}, 4400, "query"},
			"large init":        {[]string{initMessage + strings.Repeat(" ", maxInitBytes)}, 1009, "LIMIT_EXCEEDED"},
			"large message":     {[]string{initMessage, start("1", viewer) + strings.Repeat(" ", maxMessageBytes)}, 1009, "LIMIT_EXCEEDED"},
		} {
			c := f.dial(t, p, nil)
			for _, text := range tc.messages {
				c.write(text)
			}
			closing := c.closed()
			require.Equal(t, tc.code, closing.Code, name)
			require.Contains(t, closing.Text, tc.reason, name)
			require.Zero(t, f.executed.Load(), name)
		}
	})
}

func TestASocketNeedsAKnownSubprotocol(t *testing.T) {
	require.Equal(t, 4406, serve(t, Options{}).dial(t, protocol{name: "chat"}, nil).closed().Code)
}

func TestASocketMustBeInitialisedInTime(t *testing.T) {
	f := newFixture(t, Options{})
	f.handler.initTimeout = 500 * time.Millisecond
	f.server.Start()
	prompt := f.connect(t, currentProtocol)
	require.Equal(t, 4408, f.dial(t, currentProtocol, nil).closed().Code)
	prompt.subscribe("1", "{ viewer }")
	require.Equal(t, "next", prompt.read().Type)
}

func TestAnUpgradeNeedsAnAllowedOrigin(t *testing.T) {
	f := serve(t, Options{AllowOrigin: func(r *http.Request) bool { return r.Header.Get("Origin") == "https://console.example" }})
	f.dial(t, currentProtocol, http.Header{"Origin": {"https://console.example"}})

	_, res, err := (&websocket.Dialer{}).Dial(f.socketURL(), http.Header{"Origin": {"https://other.example"}})
	require.ErrorIs(t, err, websocket.ErrBadHandshake)
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusForbidden, res.StatusCode)
	require.Equal(t, "FORBIDDEN", parse[result](t, body).code())
}

func TestEachOperationOnASocketIsAuthenticatedAgain(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p protocol) {
		f := serve(t, Options{})
		c := f.connect(t, p)
		f.revoked.Store(true)
		c.subscribe("1", "{ viewer }")
		require.Equal(t, 4403, c.closed().Code)
		require.Zero(t, f.executed.Load())
	})
}

func TestADuplicateOperationIDClosesTheSocket(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p protocol) {
		f := serve(t, Options{})
		c := f.connect(t, p)
		c.subscribe("1", feedQuery)
		source := <-f.feeds
		c.subscribe("1", feedQuery)
		require.Equal(t, 4409, c.closed().Code)
		require.Error(t, source.ctx.Err())
	})
}

func TestAnIDIsFreeOnceItsOperationHasStoppedFailedOrCompleted(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p protocol) {
		f := serve(t, Options{})
		c := f.connect(t, p)
		for range 50 {
			c.subscribe("1", feedQuery)
			source := <-f.feeds
			c.stop("1")
			c.stop("unknown")
			c.subscribe("1", "subscription { missing }")
			require.Equal(t, "error", c.read().Type)
			require.Error(t, source.ctx.Err())
			c.subscribe("1", "{ viewer }")
			require.Equal(t, p.next, c.read().Type)
			require.Equal(t, "complete", c.read().Type)
		}
	})
}

func TestASocketRefusesOnlyTheOperationPastItsLimit(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p protocol) {
		f := serve(t, Options{})
		c := f.connect(t, p)
		for i := range maxOperations {
			c.subscribe(strconv.Itoa(i), feedQuery)
		}
		c.subscribe("extra", "{ viewer }")
		refusal := c.read()
		require.Equal(t, "extra", refusal.ID)
		require.Equal(t, "LIMIT_EXCEEDED", result{Errors: parse[[]shownError](t, refusal.Payload)}.code())

		c.stop("0")
		c.subscribe("extra", "{ viewer }")
		require.Equal(t, p.next, c.read().Type)
	})
}

func TestASocketCarriesLargeMessagesAnd64BitNumbers(t *testing.T) {
	c := serve(t, Options{}).connect(t, currentProtocol)
	text := `{"type":"subscribe","id":"1","payload":{"query":"query($v: Any) { echo(value: $v) }","variables":{"v":9223372036854775807}}}`
	c.write(text + strings.Repeat(" ", maxMessageBytes-len(text)))
	require.Equal(t, `{"data":{"echo":9223372036854775807}}`, string(c.read().Payload))
}

func TestAPingMessageGetsAPong(t *testing.T) {
	c := serve(t, Options{}).connect(t, currentProtocol)
	c.write(`{"type":"pong"}`)
	c.write(`{"type":"ping","payload":{"n":1}}`)
	require.Equal(t, message{Type: "pong", Payload: []byte(`{"n":1}`)}, c.read())
}

func TestAQuietSocketLivesOnlyWhileItAnswersPings(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p protocol) {
		f := serve(t, Options{KeepAlive: 20 * time.Millisecond, WriteTimeout: time.Second})
		answering := f.connect(t, p)
		answering.subscribe("1", feedQuery)
		kept := <-f.feeds
		f.connect(t, p).subscribe("1", feedQuery)
		dropped := <-f.feeds
		go func() {
			<-dropped.ctx.Done()
			close(kept.events)
		}()
		require.Equal(t, "complete", answering.read().Type)
	})
}

func TestTheLegacyProtocolHasItsOwnMessages(t *testing.T) {
	f := serve(t, Options{KeepAlive: 10 * time.Millisecond})
	c := f.connect(t, legacyProtocol)
	for range 3 {
		_, text, err := c.ReadMessage()
		require.NoError(t, err)
		require.JSONEq(t, `{"type":"ka"}`, string(text))
	}
	c.write(`{"type":"start","id":"1","payload":{"query":"{ viewer }"}}`)
	require.Equal(t, "data", c.read().Type)
	require.Equal(t, "complete", c.read().Type)
	c.write(`{"type":"connection_terminate"}`)
	require.Equal(t, websocket.CloseNormalClosure, c.closed().Code)

	c = f.dial(t, legacyProtocol, nil)
	c.write(`{"type":"connection_init"}`)
	refusal := c.read()
	require.Equal(t, "connection_error", refusal.Type)
	require.Equal(t, "UNAUTHENTICATED", parse[shownError](t, refusal.Payload).Extensions.Code)
}

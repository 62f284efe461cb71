package rig

import (
	"bufio"
	"io"
	"strings"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// EventFields selects everything of a RunEvent.
const EventFields = `__typename runID seq at
	... on ThinkingEvent { text }
	... on TextEvent { text }
	... on ToolCallEvent { callID name arguments }
	... on ToolResultEvent { callID output isError isPartial }
	... on UsageEvent { model estimated price { model input output cacheRead cacheWrite } usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens costMicros priced } }
	... on ErrorEvent { message code }
	... on SandboxViolationEvent { message inferred }
	... on DebugEvent { kind message discard { from to } }
	... on DoneEvent { status }`

// Stream is a subscription.
type Stream struct {
	// Errors holds the errors that ended it, if any did.
	Errors gjson.Result
	// Completed is true once the server has said that it is over.
	Completed bool

	client *Client
	body   io.Closer
	// receive reads one unit of the transport, and returns the result in it, if it has one.
	receive func() (gjson.Result, error)
	broken  bool
}

// Subscribe uses server-sent events, and returns once the server has begun the subscription.
func (c *Client) Subscribe(document string, vars Vars) *Stream {
	c.T.Helper()
	response := c.send(document, vars, "text/event-stream") //nolint:bodyclose // Close does.
	s := &Stream{client: c, body: response.Body}
	lines := bufio.NewReader(response.Body)
	s.receive = func() (gjson.Result, error) {
		line, err := lines.ReadString('\n')
		s.Completed = line == "event: complete\n"
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			return gjson.Parse(data), err
		}
		return gjson.Result{}, err
	}
	c.T.Cleanup(s.Close)
	require.Contains(c.T, response.Header.Get("Content-Type"), "text/event-stream")
	return s
}

// RunEvents subscribes to a run's events.
func (c *Client) RunEvents(runID string, after int) *Stream {
	c.T.Helper()
	return c.Subscribe(`subscription($id: ID!, $after: Int!) { runEvents(runID: $id, after: $after) { `+EventFields+` } }`, Vars{"id": runID, "after": after})
}

// Next waits for an item, and returns false at the end of the stream.
func (s *Stream) Next() (gjson.Result, bool) {
	for !s.Completed && !s.broken {
		result, err := s.receive()
		if s.broken = err != nil; !s.broken && result.Exists() {
			if s.Errors = result.Get("errors"); !s.Errors.Exists() {
				return result.Get("data.*"), true
			}
		}
	}
	return gjson.Result{}, false
}

// Until returns the items up to and including the first whose field has the value.
// End a text to wait for with a full stop: last letters that could start a secret come as an event of their own.
func (s *Stream) Until(field, value string) Items {
	s.client.T.Helper()
	for items := (Items{}); ; {
		item, ok := s.Next()
		require.True(s.client.T, ok, "the stream ended before %s was %s; errors: %s, items: %v", field, value, s.Errors.Raw, items)
		if items = append(items, item); item.Get(field).String() == value {
			return items
		}
	}
}

// Take waits for count items.
func (s *Stream) Take(count int) Items {
	s.client.T.Helper()
	items := make(Items, count)
	for i := range items {
		var ok bool
		items[i], ok = s.Next()
		require.True(s.client.T, ok, "the stream ended after %d of %d items; errors: %s", i, count, s.Errors.Raw)
	}
	return items
}

// Failure reads to the end of the stream, and returns the code of the error that ended it, if one did.
func (s *Stream) Failure() string {
	s.Rest()
	return s.Errors.Get("0.extensions.code").Str
}

// Rest returns the items up to the end of the stream.
func (s *Stream) Rest() (items Items) {
	for item, ok := s.Next(); ok; item, ok = s.Next() {
		items = append(items, item)
	}
	return items
}

// Close drops the connection.
func (s *Stream) Close() { _ = s.body.Close() }

// Items are what a stream delivered, in order.
type Items []gjson.Result

// Where keeps the items whose field has the value.
func (items Items) Where(field, value string) (kept Items) {
	for _, item := range items {
		if item.Get(field).String() == value {
			kept = append(kept, item)
		}
	}
	return kept
}

// Of keeps the items of a GraphQL type.
func (items Items) Of(typeName string) Items { return items.Where("__typename", typeName) }

// Results keeps the final tool results.
func (items Items) Results() Items { return items.Of("ToolResultEvent").Where("isPartial", "false") }

// Strings returns one field of each item.
func (items Items) Strings(field string) []string {
	values := make([]string, len(items))
	for i, item := range items {
		values[i] = item.Get(field).String()
	}
	return values
}

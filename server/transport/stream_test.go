package transport

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"

	"rouse/fault"
)

func TestEventsArriveInOrderAndThenComplete(t *testing.T) {
	eachStream(t, func(t *testing.T, subscribe subscriber) {
		f := serve(t, Options{})
		next, _ := subscribe(t, f, feedQuery)
		source := <-f.feeds
		const events = 500
		go func() {
			for i := range events {
				source.events <- strconv.Itoa(i)
			}
			close(source.events)
		}()
		for i := range events {
			require.Equal(t, `{"feed":`+strconv.Itoa(i)+`}`, string(next().Data))
		}
		require.Zero(t, next())
	})
}

func TestRawJSONCannotBreakAStream(t *testing.T) {
	eachStream(t, func(t *testing.T, subscribe subscriber) {
		f := serve(t, Options{})
		next, _ := subscribe(t, f, feedQuery)
		source := <-f.feeds
		source.events <- "[\n\n\"\xff\"]\n"
		require.Equal(t, "{\"feed\":[\"\uFFFD\"]}", string(next().Data))
		source.events <- "not JSON"
		require.Equal(t, "INTERNAL", next().code())
	})
}

func TestAStreamCarriesAQueryToo(t *testing.T) {
	eachStream(t, func(t *testing.T, subscribe subscriber) {
		next, _ := subscribe(t, serve(t, Options{}), "{ viewer }")
		require.JSONEq(t, `{"viewer":"ada"}`, string(next().Data))
		require.Zero(t, next())
	})
}

func TestAFailureAfterASubscriptionBeganDiffersFromCompletion(t *testing.T) {
	eachStream(t, func(t *testing.T, subscribe subscriber) {
		f := serve(t, Options{})
		for _, tc := range []struct {
			end           func(*feed)
			code, message string
		}{
			{func(s *feed) { s.fail(errors.New("the database is down")) }, "INTERNAL", "masked"},
			{func(s *feed) { s.fail(fault.New(fault.Forbidden, "not a member")) }, "FORBIDDEN", "not a member"},
			{func(s *feed) { s.revoke(fault.New(fault.Unauthenticated, "revoked")) }, "UNAUTHENTICATED", "revoked"},
			{func(s *feed) { s.revoke(nil) }, "UNAVAILABLE", "the operation was interrupted"},
		} {
			next, _ := subscribe(t, f, feedQuery)
			source := <-f.feeds
			source.events <- "1"
			require.JSONEq(t, `{"feed":1}`, string(next().Data))
			tc.end(source)
			got := next()
			require.Equal(t, tc.code, got.code())
			require.Equal(t, tc.message, got.Errors[0].Message)
			require.Nil(t, got.Data)
		}
	})
}

func TestASubscriptionThatCannotBeginFailsWithACode(t *testing.T) {
	eachStream(t, func(t *testing.T, subscribe subscriber) {
		f := serve(t, Options{})
		for query, code := range map[string]string{
			"subscription {":           "GRAPHQL_PARSE_FAILED",
			"subscription { nothing }": "GRAPHQL_VALIDATION_FAILED",
			"subscription { missing }": "NOT_FOUND",
			"subscription { panics }":  "INTERNAL",
			nested(maxDepth + 1):       "LIMIT_EXCEEDED",
		} {
			next, _ := subscribe(t, f, query)
			require.Equal(t, code, next().code(), query)
		}
	})
}

func TestHangingUpEndsTheResolver(t *testing.T) {
	eachStream(t, func(t *testing.T, subscribe subscriber) {
		f := serve(t, Options{})
		_, hangUp := subscribe(t, f, feedQuery)
		source := <-f.feeds
		require.NoError(t, hangUp())
		<-source.ctx.Done()
	})
}

// flood sends events until the subscription ends, and reports how many megabytes it took.
func flood(source *feed) <-chan int {
	taken := make(chan int, 1)
	event := `"` + strings.Repeat("x", 1<<18) + `"`
	go func() {
		for sent := 0; ; sent++ {
			select {
			case source.events <- event:
			case <-source.ctx.Done():
				taken <- sent / 4
				return
			}
		}
	}()
	return taken
}

func TestASubscriberThatStopsReadingIsFreedWhileAnotherGoesOn(t *testing.T) {
	eachStream(t, func(t *testing.T, subscribe subscriber) {
		f := serve(t, Options{WriteTimeout: time.Second, KeepAlive: time.Hour})
		subscribe(t, f, feedQuery)
		stalled := <-f.feeds
		next, _ := subscribe(t, f, feedQuery)
		healthy := <-f.feeds

		megabytes := flood(stalled)
		for freed := false; !freed; {
			freed = stalled.ctx.Err() != nil
			healthy.events <- "1"
			require.Equal(t, `{"feed":1}`, string(next().Data))
		}
		require.Less(t, <-megabytes, 64, "only the kernel's buffers may fill")
	})
}

// stall returns once a write to the subscriber of source has blocked.
func stall(source *feed) {
	event := `"` + strings.Repeat("x", 1<<18) + `"`
	for {
		select {
		case source.events <- event:
		case <-time.After(500 * time.Millisecond):
			return
		}
	}
}

func TestShutdownDoesNotWaitOutTheWriteTimeout(t *testing.T) {
	eachStream(t, func(t *testing.T, subscribe subscriber) {
		f := serve(t, Options{WriteTimeout: time.Hour})
		subscribe(t, f, feedQuery)
		stall(<-f.feeds)

		expired, cancel := context.WithCancel(t.Context())
		cancel()
		require.ErrorIs(t, f.handler.Shutdown(expired), context.Canceled)
		require.NoError(t, f.handler.Shutdown(t.Context()))
	})
}

func TestShutdownTellsEventStreamsToReconnect(t *testing.T) {
	f := serve(t, Options{})
	subscribe := call{method: http.MethodGet, params: "query=subscription{feed}", accept: mediaEvents}
	open := f.send(t, subscribe)
	require.NoError(t, f.handler.Shutdown(t.Context()))
	require.Error(t, (<-f.feeds).ctx.Err())

	for _, stream := range []reply{open, f.send(t, subscribe)} {
		_, data := stream.event(t)
		require.Equal(t, "UNAVAILABLE", parse[result](t, []byte(data)).code())
		name, _ := stream.event(t)
		require.Empty(t, name, "the stream must not complete")
	}
	require.Empty(t, f.feeds)
	require.JSONEq(t, `{"viewer":"ada"}`, string(f.send(t, call{body: queryJSON("{ viewer }")}).result(t).Data))
}

func TestShutdownTellsSocketsToReconnect(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p protocol) {
		f := serve(t, Options{})
		c := f.connect(t, p)
		c.subscribe("1", feedQuery)
		source := <-f.feeds

		done := make(chan error)
		go func() { done <- f.handler.Shutdown(t.Context()) }()
		require.Equal(t, websocket.CloseServiceRestart, c.closed().Code)
		require.NoError(t, <-done)
		require.Error(t, source.ctx.Err())
		require.Equal(t, websocket.CloseServiceRestart, f.dial(t, p, nil).closed().Code)
	})
}

func TestAnIdleEventStreamGetsCommentsAndOutlivesTheWriteTimeout(t *testing.T) {
	for name, http2 := range map[string]bool{"HTTP/1.1": false, "HTTP/2": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, Options{WriteTimeout: 500 * time.Millisecond, KeepAlive: 600 * time.Millisecond})
			f.server.EnableHTTP2 = http2
			f.server.StartTLS()
			stream := f.send(t, call{body: queryJSON(feedQuery), accept: mediaEvents})
			for _, want := range []string{":\n", "\n", ":\n", "\n"} {
				line, err := stream.body.ReadString('\n')
				require.NoError(t, err)
				require.Equal(t, want, line)
			}
			close((<-f.feeds).events)
			name, _ := stream.event(t)
			require.Equal(t, "complete", name)
		})
	}
}

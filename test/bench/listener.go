//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
)

// stage is anything that relays a model's answer to a subscriber.
type stage interface {
	perform(*cue) *listener
}

// feed is a subscription to one answer.
type feed interface {
	// next returns the text of the next event, which may have none, and io.EOF after a clean end.
	next() (string, error)
	io.Closer
}

// listener holds a feed to the text that the model sent.
type listener struct {
	feed
	want string
	// heard counts bytes, and pieces the events that had any.
	heard, pieces int
}

func listen(f feed, c *cue) *listener { return &listener{feed: f, want: c.text} }

func (l *listener) step() error {
	text, err := l.next()
	if !strings.HasPrefix(l.want[l.heard:], text) {
		return fmt.Errorf("at byte %d the model sent %.40q, and the subscriber got %.40q", l.heard, l.want[l.heard:], text)
	}
	if text != "" {
		l.heard, l.pieces = l.heard+len(text), l.pieces+1
	}
	return err
}

// until reads up to a byte of the answer.
func (l *listener) until(offset int) error {
	for l.heard < offset {
		if err := l.step(); err != nil {
			return fmt.Errorf("after %d of %d bytes: %w", l.heard, len(l.want), err)
		}
	}
	return nil
}

func (l *listener) hearOpening() error { return l.until(len(opening)) }

func (l *listener) hearText() error { return l.until(len(l.want)) }

// hearEnd reads the rest, and hangs up.
func (l *listener) hearEnd() error {
	defer l.Close()
	err := l.hearText()
	if err != nil {
		return err
	}
	for err == nil {
		err = l.step()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// together has all the listeners take a step at once.
func together(listeners []*listener, step func(*listener) error) {
	var group errgroup.Group
	for _, l := range listeners {
		group.Go(func() error { return step(l) })
	}
	check(group.Wait())
}

const followRun = `subscription($id: ID!, $after: Int!) { runEvents(runID: $id, after: $after) { __typename runID seq at
	... on TextEvent { text } ... on ThinkingEvent { text } ... on ToolResultEvent { isError output } ... on ErrorEvent { message } ... on DoneEvent { status } } }`

// socketFeed is a run's events over graphql-transport-ws, on a socket of its own. It fails on a gap in their numbers.
type socketFeed struct {
	*websocket.Conn
	// seq is the last number seen.
	seq int
}

func dial(url, token string) *socketFeed {
	dialer := websocket.Dialer{Subprotocols: []string{"graphql-transport-ws"}}
	conn, response, err := dialer.Dial("ws"+strings.TrimPrefix(url, "http")+"/graphql", nil)
	check(err)
	check(response.Body.Close())
	check(conn.SetReadDeadline(time.Now().Add(patience)))
	check(conn.WriteJSON(vars{"type": "connection_init", "payload": vars{"Authorization": "Bearer " + token}}))
	_, ack, err := conn.ReadMessage()
	check(err)
	expect(gjson.GetBytes(ack, "type").Str == "connection_ack", "the socket was answered with %s", ack)
	return &socketFeed{Conn: conn}
}

func (f *socketFeed) follow(runID string, after int) *socketFeed {
	check(f.WriteJSON(vars{"type": "subscribe", "id": "1", "payload": vars{"query": followRun, "variables": vars{"id": runID, "after": after}}}))
	return f
}

func (f *socketFeed) next() (string, error) {
	_, frame, err := f.ReadMessage()
	if err != nil {
		return "", err
	}
	event := gjson.GetBytes(frame, "payload.data.runEvents")
	if f.seq++; int(event.Get("seq").Int()) != f.seq {
		return "", fmt.Errorf("event %d was due, and this came: %.300s", f.seq, frame)
	}
	switch kind := event.Get("__typename").Str; {
	case kind == "TextEvent", kind == "ThinkingEvent":
		return event.Get("text").Str, nil
	case kind == "ErrorEvent", event.Get("isError").Bool(), cmp.Or(event.Get("status").Str, "COMPLETED") != "COMPLETED":
		return "", fmt.Errorf("the run failed: %.500s", event.Raw)
	case kind == "DoneEvent":
		return "", io.EOF
	}
	return "", nil
}

package api

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"iter"
	"strings"
	"time"

	"github.com/Khan/genqlient/graphql"

	"rouse/fault"
)

const (
	eventStream = "text/event-stream"
	// steadyAfter tells a quiet stream that was working from one that is dropped as soon as it opens.
	steadyAfter = 5 * time.Second
)

// Follow yields each of a run's events past the number after, once and in order, across
// dropped connections and restarts. It ends after Done, or after an error.
func (c *Client) Follow(ctx context.Context, runID string, after int) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		position := &__RunEventsInput{RunID: runID, After: after}
		request := &graphql.Request{OpName: "RunEvents", Query: RunEvents_Operation, Variables: position}
		err := c.persist(ctx, func() (bool, error) {
			return subscribe(ctx, c, request, func() {}, func(data RunEventsResponse) bool {
				position.After = data.RunEvents.Seq
				return yield(data.RunEvents, nil) && data.RunEvents.Type != Done
			})
		})
		if err != nil {
			yield(Event{}, err)
		}
	}
}

// Attend makes the caller an approver until ctx ends, for a whole workspace if conversationID is nil. It calls
// opened for each connection, which gives the pending requests anew and says nothing of those settled before it.
func (c *Client) Attend(ctx context.Context, workspaceID string, conversationID *string, opened func(), each func(Approval)) error {
	request := &graphql.Request{OpName: "Approvals", Query: Approvals_Operation, Variables: &__ApprovalsInput{workspaceID, conversationID}}
	return c.persist(ctx, func() (bool, error) {
		return subscribe(ctx, c, request, opened, func(data ApprovalsResponse) bool {
			each(data.Approvals)
			return true
		})
	})
}

// subscribe speaks the distinct-connections mode of GraphQL over SSE. It fails unless more ends it.
func subscribe[Data any](ctx context.Context, c *Client, request *graphql.Request, opened func(), more func(Data) bool) (worked bool, err error) {
	answer, err := c.post(ctx, request, eventStream)
	if err != nil {
		return false, err
	}
	defer answer.Body.Close()
	ended := fault.New(fault.Unavailable, "the server ended the stream early")
	if !strings.HasPrefix(answer.Header.Get("Content-Type"), eventStream) {
		return false, cmp.Or(readAnswer(answer, &graphql.Response{}), ended)
	}
	opened()
	began := time.Now()
	for payload := range results(answer.Body) {
		var data Data
		result := graphql.Response{Data: &data}
		if err := json.Unmarshal(payload, &result); err != nil {
			return false, fault.New(fault.Internal, "the server sent a malformed event: %w", err)
		}
		if err := refusal(&result); err != nil {
			ended = err
			break
		}
		if worked = true; !more(data) {
			return true, nil
		}
	}
	return worked || time.Since(began) > steadyAfter, ended
}

// results yields the data of each whole `next` event, until the stream completes or breaks.
func results(stream io.Reader) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		lines := bufio.NewReader(stream)
		var name string
		var data []byte
		for {
			line, err := lines.ReadBytes('\n')
			if err != nil {
				return
			}
			line = bytes.TrimRight(line, "\r\n")
			field, value, _ := bytes.Cut(line, []byte(":"))
			switch {
			case string(field) == "event":
				name = string(bytes.TrimSpace(value))
			case string(field) == "data":
				data = append(append(data, value...), '\n')
			case len(line) == 0:
				if name == "complete" || name == "next" && !yield(data) {
					return
				}
				name, data = "", nil
			}
		}
	}
}

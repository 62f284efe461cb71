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

// Follow yields each of a run's events once, in order, across dropped
// connections and restarts. It ends after Done, or after an error.
func (c *Client) Follow(ctx context.Context, runID string) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		position := &__RunEventsInput{RunID: runID}
		err := c.persist(ctx, func() (bool, error) { return c.subscribe(ctx, position, yield) })
		if err != nil {
			yield(Event{}, err)
		}
	}
}

// subscribe speaks the distinct-connections mode of GraphQL over SSE, and advances position.
func (c *Client) subscribe(ctx context.Context, position *__RunEventsInput, yield func(Event, error) bool) (worked bool, err error) {
	answer, err := c.post(ctx, &graphql.Request{OpName: "RunEvents", Query: RunEvents_Operation, Variables: position}, eventStream)
	if err != nil {
		return false, err
	}
	defer answer.Body.Close()
	ended := fault.New(fault.Unavailable, "the server ended the stream before the run ended")
	if !strings.HasPrefix(answer.Header.Get("Content-Type"), eventStream) {
		return false, cmp.Or(readAnswer(answer, &graphql.Response{}), ended)
	}
	opened, start := time.Now(), position.After
	for payload := range results(answer.Body) {
		var data RunEventsResponse
		result := graphql.Response{Data: &data}
		if err := json.Unmarshal(payload, &result); err != nil {
			return false, fault.New(fault.Internal, "the server sent a malformed event: %w", err)
		}
		if err := refusal(&result); err != nil {
			ended = err
			break
		}
		position.After = data.RunEvents.Seq
		if !yield(data.RunEvents, nil) || data.RunEvents.Type == Done {
			return true, nil
		}
	}
	return position.After > start || time.Since(opened) > steadyAfter, ended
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

//go:build linux

package chaos

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
)

// feed is a subscription that takes $id and $after.
type feed string

const (
	runFeed          feed = `subscription($id: ID!, $after: Int!) { runEvents(runID: $id, after: $after) { ` + rig.EventFields + ` } }`
	workspaceFeed    feed = `subscription($id: ID!, $after: Int!) { workspaceEvents(workspaceID: $id, after: $after) { seq at type subjectID data } }`
	conversationFeed feed = `subscription($id: ID!, $after: Int!) { conversationEvents(conversationID: $id, after: $after) {
		seq at kind message { id text userID agentID } run { id } event { ` + rig.EventFields + ` } } }`
)

var errNoNode = errors.New("no node is up")

// exchange sends one operation to any node that is up, and lets read have the body.
func (w *world) exchange(ctx context.Context, accept, document string, vars rig.Vars, read func(io.Reader) error) (*node, error) {
	n := w.nodes[rand.N(len(w.nodes))]
	at := n.address.Load()
	if at == nil {
		return nil, errNoNode
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(at.open, cancel)()
	body := must(json.Marshal(rig.Vars{"query": document, "variables": vars}))
	request := must(http.NewRequestWithContext(ctx, http.MethodPost, at.url+"/graphql", bytes.NewReader(body)))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {accept}, "Authorization": {"Bearer " + w.token}}
	response, err := w.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return n, read(response.Body)
}

// unpack returns an answer's first field. Whatever the fault, the only error that a client may get is UNAVAILABLE.
func (w *world) unpack(document string, answer gjson.Result) (gjson.Result, error) {
	failure := answer.Get("errors.0")
	if !failure.Exists() {
		return answer.Get("data.*"), nil
	}
	if failure.Get("extensions.code").Str != "UNAVAILABLE" {
		w.complain("%.60s got %s", document, failure.Raw)
	}
	return gjson.Result{}, errors.New(failure.Raw)
}

// insist repeats an operation until a node has answered it.
func (w *world) insist(ctx context.Context, document string, vars rig.Vars) (result gjson.Result, by *node, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		by, err = w.exchange(ctx, "application/json", document, vars, func(body io.Reader) (err error) {
			var answer json.RawMessage
			if err = json.NewDecoder(body).Decode(&answer); err == nil {
				result, err = w.unpack(document, gjson.ParseBytes(answer))
			}
			return err
		})
		if err == nil || !pause(ctx, pollTime/2) {
			return result, by, err
		}
	}
}

func (w *world) ask(t testing.TB, document string, vars rig.Vars) gjson.Result {
	t.Helper()
	result, _, err := w.insist(w.alive, document, vars)
	require.NoError(t, err, document)
	return result
}

func (w *world) read(t testing.TB, typeName, id, fields string) gjson.Result {
	t.Helper()
	return w.ask(t, `query($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, rig.Vars{"id": id})
}

// create has no key that would make it safe to repeat, so it is for the calm before a fault.
func (w *world) create(t testing.TB, typeName string, input rig.Vars) string {
	t.Helper()
	input = maps.Clone(input)
	input["workspaceID"] = w.workspaceID
	return w.ask(t, `mutation($input: Create`+typeName+`Input!) { create`+typeName+`(input: $input) { id } }`, rig.Vars{"input": input}).Get("id").Str
}

// follow hands take the items after a number, until that returns false or ctx ends. It resumes on
// any node when its connection breaks, and by choice after at most hop items.
func (w *world) follow(ctx context.Context, f feed, id string, after, hop int, take func(gjson.Result) bool) {
	for more := true; more && ctx.Err() == nil; {
		_, err := w.exchange(ctx, "text/event-stream", string(f), rig.Vars{"id": id, "after": after}, func(body io.Reader) error {
			lines := bufio.NewReader(body)
			for left := 1 + rand.N(hop); more && left > 0; {
				line, err := lines.ReadString('\n')
				if err != nil {
					return err
				}
				if data, ok := strings.CutPrefix(line, "data: {"); ok {
					item, err := w.unpack(string(f), gjson.Parse("{"+data))
					if err != nil {
						return err
					}
					after, more, left = int(item.Get("seq").Int()), take(item), left-1
				}
			}
			return nil
		})
		if err != nil {
			pause(ctx, pollTime)
		}
	}
}

// stored reads a feed from after a number up to another, and requires that no number is missing or repeated.
func (w *world) stored(t testing.TB, f feed, id string, after, last int) (items rig.Items) {
	t.Helper()
	if after == last {
		return nil
	}
	ctx, cancel := context.WithTimeout(w.alive, patience)
	defer cancel()
	w.follow(ctx, f, id, after, 1<<30, func(item gjson.Result) bool {
		items = append(items, item)
		return item.Get("seq").Int() < int64(last)
	})
	for i, seq := range items.Strings("seq") {
		require.Equal(t, fmt.Sprint(after+i+1), seq, "the numbers of %s have a gap", id)
	}
	require.Len(t, items, last-after, "the events of %s stop short", id)
	return items
}

// subscriber keeps what a feed delivered while the fault struck.
type subscriber struct {
	mu    sync.Mutex
	items rig.Items
}

func (s *subscriber) add(item gjson.Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.items = append(s.items, item)
}

func (s *subscriber) delivered() rig.Items {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.items
}

// pause is false if ctx has ended.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

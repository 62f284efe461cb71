package api

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/fault"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// serve stands for a network that misbehaves in ways that the server does not.
func serve(t *testing.T, handler http.HandlerFunc) *Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &Client{Locate: func() (Endpoint, error) { return Endpoint{server.URL, "token"}, nil }, Patience: time.Minute, OnOutage: func() {}}
}

func follow(t *testing.T, c *Client) (seqs []int, err error) {
	for event, err := range c.Follow(t.Context(), "run", 0) {
		if err != nil {
			return seqs, err
		}
		seqs = append(seqs, event.Seq)
	}
	return seqs, nil
}

func TestFollowResumesAfterTheLastWholeEvent(t *testing.T) {
	const frame = ": ping\r\n\r\nevent: next\r\ndata: {\"data\":\r\ndata: {\"runEvents\":{\"__typename\":%q,\"seq\":%d}}}\r\n\r\n"
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Variables struct{ After int } }
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&request))
		w.Header().Set("Content-Type", eventStream)
		next := request.Variables.After + 1
		fmt.Fprintf(w, frame, []string{1: "TextEvent", "TextEvent", "TextEvent", "DoneEvent"}[next], next)
		fmt.Fprint(w, []string{
			1: "event: next\ndata: {\"data\":{\"runEv",
			2: "event: complete\n\n",
			3: "event: next\ndata: {\"errors\":[{\"message\":\"stopping\",\"extensions\":{\"code\":\"UNAVAILABLE\"}}]}\n\n",
			4: "",
		}[next])
	})

	seqs, err := follow(t, c)

	require.NoError(t, err)
	require.Equal(t, []int{1, 2, 3, 4}, seqs)
}

func TestFollowGivesUpOnStreamsThatNeverWork(t *testing.T) {
	c := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Type", eventStream) })
	outages := 0
	c.Patience, c.OnOutage = 2*firstPause, func() { outages++ }

	_, err := follow(t, c)

	require.Equal(t, fault.Unavailable, fault.CodeOf(err))
	require.Equal(t, 1, outages)
}

func TestARateLimitedRequestIsSentAgain(t *testing.T) {
	var requests atomic.Int32
	c := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) < 3 {
			w.WriteHeader(http.StatusTooManyRequests)
			fmt.Fprint(w, `{"errors":[{"message":"wait","extensions":{"code":"RATE_LIMITED"}}]}`)
			return
		}
		w.Header().Set("Content-Type", eventStream)
		fmt.Fprint(w, "event: next\ndata: {\"data\":{\"runEvents\":{\"__typename\":\"DoneEvent\",\"seq\":1}}}\n\n")
	})

	seqs, err := follow(t, c)

	require.NoError(t, err)
	require.Equal(t, []int{1}, seqs)
}

func TestARefusalKeepsItsCodeAndIsNotSentAgain(t *testing.T) {
	var requests atomic.Int32
	c := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = io.WriteString(w, `{"errors":[{"message":"unknown token","extensions":{"code":"UNAUTHENTICATED"}}]}`)
	})

	_, followErr := follow(t, c)
	_, queryErr := GetRun(t.Context(), c.Resending(), "run")

	require.Equal(t, fault.Unauthenticated, fault.CodeOf(followErr))
	require.EqualError(t, queryErr, "unknown token (UNAUTHENTICATED)")
	require.EqualValues(t, 2, requests.Load())
}

func TestATokenFollowsNoRedirect(t *testing.T) {
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/graphql", r.URL.Path)
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	})

	_, err := GetRun(t.Context(), c, "run")

	require.ErrorContains(t, err, "307 Temporary Redirect, and not in GraphQL")
}

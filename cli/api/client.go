// Package api is a client of the server's public GraphQL API.
package api

//go:generate go run github.com/Khan/genqlient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/Khan/genqlient/graphql"

	"rouse/fault"
)

// answerTimeout is longer than the slowest request, which is linking a repo by its URL.
const answerTimeout = 2 * time.Minute

const rateLimitTries, longestRetryAfter = 20, 30

// Endpoint is a server and the token that it may be sent.
type Endpoint struct {
	// URL has no trailing slash, and does not include /graphql.
	URL   string
	Token string
}

// Client gives its errors the server's codes, and Unavailable when there was no answer.
type Client struct {
	// Locate is asked before each request, because a restarted server may have a new address.
	Locate func() (Endpoint, error)
	// Patience is how long Follow and Resending try to reach a server that has gone away.
	Patience time.Duration
	// OnOutage is told once each time that they start trying.
	OnOutage func()
}

// direct follows no redirect, so that a token goes only where it was meant to.
var direct = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// MakeRequest sends a query or mutation once.
func (c *Client) MakeRequest(ctx context.Context, req *graphql.Request, resp *graphql.Response) error {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	answer, err := c.post(ctx, req, "application/json")
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	return readAnswer(answer, resp)
}

// post waits out a rate limit. The server runs nothing of a request that it refuses so, which makes any safe to send again.
func (c *Client) post(ctx context.Context, req *graphql.Request, accept string) (*http.Response, error) {
	for tries := 1; ; tries++ {
		answer, err := c.postOnce(ctx, req, accept)
		if err != nil || answer.StatusCode != http.StatusTooManyRequests || tries == rateLimitTries {
			return answer, err
		}
		_ = answer.Body.Close()
		seconds, _ := strconv.Atoi(answer.Header.Get("Retry-After"))
		pause := time.Duration(min(max(seconds, 0), longestRetryAfter)) * time.Second
		select {
		case <-time.After(pause + rand.N(time.Duration(tries)*firstPause)):
		case <-ctx.Done():
			return nil, fault.New(fault.RateLimited, "the server asked for a pause: %w", ctx.Err())
		}
	}
}

func (c *Client) postOnce(ctx context.Context, req *graphql.Request, accept string) (*http.Response, error) {
	endpoint, err := c.Locate()
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(req)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint.URL+"/graphql", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+endpoint.Token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", accept)
	answer, err := direct.Do(request)
	if failure, failed := errors.AsType[*url.Error](err); failed {
		return nil, fault.New(fault.Unavailable, "no server answers at %s (%w)", endpoint.URL, failure.Err)
	}
	return answer, err
}

func readAnswer(answer *http.Response, resp *graphql.Response) error {
	body, err := io.ReadAll(answer.Body)
	if err != nil {
		return fault.New(fault.Unavailable, "the server's answer was cut short: %w", err)
	}
	if json.Unmarshal(body, resp) == nil && (len(resp.Errors) > 0 || answer.StatusCode == http.StatusOK) {
		return refusal(resp)
	}
	return fault.New(fault.Unavailable, "%s answered %s, and not in GraphQL", answer.Request.URL, answer.Status)
}

// refusal returns the first of a response's errors, if it has any.
func refusal(resp *graphql.Response) error {
	if len(resp.Errors) == 0 {
		return nil
	}
	first := resp.Errors[0]
	code := fault.Internal
	if given, ok := first.Extensions["code"].(string); ok {
		code = fault.Code(given)
	}
	return fault.New(code, "%s (%s)", first.Message, code)
}

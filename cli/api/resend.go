package api

import (
	"context"
	"time"

	"github.com/Khan/genqlient/graphql"

	"rouse/fault"
)

const (
	firstPause   = 100 * time.Millisecond
	longestPause = 2 * time.Second
)

// Resending returns a client that waits out an outage. It is for requests that are safe to send twice.
func (c *Client) Resending() graphql.Client { return resending{c} }

type resending struct{ client *Client }

func (r resending) MakeRequest(ctx context.Context, req *graphql.Request, resp *graphql.Response) error {
	return r.client.persist(ctx, func() (bool, error) {
		resp.Errors = nil
		return false, r.client.MakeRequest(ctx, req, resp)
	})
}

// persist repeats attempt while it fails as Unavailable. An attempt that
// worked for a time ends one outage, and its failure begins the next.
func (c *Client) persist(ctx context.Context, attempt func() (worked bool, err error)) error {
	var deadline time.Time
	var pause time.Duration
	for {
		worked, err := attempt()
		switch {
		case fault.CodeOf(err) != fault.Unavailable:
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		case worked || deadline.IsZero():
			deadline, pause = time.Now().Add(c.Patience), firstPause
			c.OnOutage()
		case time.Now().After(deadline):
			return err
		}
		select {
		case <-time.After(pause):
			pause = min(2*pause, longestPause)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

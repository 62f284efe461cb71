package modelapi

import (
	"context"
	"net/http/httptrace"
	"sync/atomic"

	"rouse/domain"
)

// Stage is how far a request got.
type Stage int

const (
	// Unserved requests never left, or were answered with a status other than 2xx. They cost nothing.
	Unserved Stage = iota
	// Unanswered requests left, and nothing is known of them.
	Unanswered
	// Cut answers began, and did not get to their final usage.
	Cut
	// Whole answers ended properly.
	Whole
)

// Outcome is what is known of a request once it is over.
type Outcome struct {
	Stage Stage
	// Tokens is what the provider reported, which may be nothing.
	Tokens domain.Tokens
	// HourWrites is the part of the cache writes that is kept for an hour.
	HourWrites int64
}

// WatchSending returns a context for one HTTP request, and tells whether that has begun to leave.
func WatchSending(ctx context.Context) (_ context.Context, sent func() bool) {
	var wrote atomic.Bool
	return httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { wrote.Store(true) }}), wrote.Load
}

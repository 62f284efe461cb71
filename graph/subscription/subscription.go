// Package subscription lets a transport read a resolver's events by itself. gqlgen takes only a channel,
// which needs a goroutine to fill it, cannot end with an error, and has every event executed for every subscriber.
package subscription

import (
	"context"
	"iter"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"
)

// Source is what a resolver serves.
type Source[In, Out any] struct {
	// Items is read exactly once, so it may release what the resolver took. An error is its last.
	Items   iter.Seq2[In, error]
	Convert func(In) Out

	// Stream and Place are set if an item with a given number is the same for everyone who may follow the stream.
	Stream uuid.UUID
	Place  func(In) Place
}

// Place is where an event stands in its stream.
type Place struct {
	Seq int
	// More promises that the next event, or the end, follows with no wait.
	More bool
}

// Feed is the transport's side of a Source.
type Feed struct {
	// Stream is uuid.Nil if the events are this subscriber's own.
	Stream uuid.UUID
	// Events is nil if the resolver failed. Otherwise it must be read, even in a context that has ended.
	Events iter.Seq2[Place, error]
	// Load makes the event that was last yielded the next one that gqlgen executes.
	Load func()
	// Loaded is that event, which gqlgen does not show to the resolvers below it.
	Loaded any
}

type feedKey struct{}

// Expect returns the context to call one resolver in, and the feed that it fills.
func Expect(ctx context.Context) (context.Context, *Feed) {
	feed := new(Feed)
	return context.WithValue(ctx, feedKey{}, feed), feed
}

// FeedOf returns the feed that Expect made.
func FeedOf(ctx context.Context) *Feed { return ctx.Value(feedKey{}).(*Feed) }

// Serve hands a source to the transport, and returns the channel for the resolver to return.
func Serve[In, Out any](ctx context.Context, source Source[In, Out]) <-chan Out {
	var current In
	loaded := make(chan Out, 1)
	feed := FeedOf(ctx)
	*feed = Feed{
		Stream: source.Stream,
		Load: func() {
			event := source.Convert(current)
			feed.Loaded = event
			loaded <- event
		},
		Events: func(yield func(Place, error) bool) {
			for item, err := range source.Items {
				var place Place
				if err != nil {
					yield(place, graphql.ErrorOnPath(ctx, err))
					return
				}
				if current = item; source.Place != nil {
					place = source.Place(item)
				}
				if !yield(place, nil) {
					return
				}
			}
		},
	}
	return loaded
}

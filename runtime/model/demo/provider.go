// Package demo is a scripted stand-in for a model, and the sample repository that
// it fixes. It lets a person watch a real run before they have a provider's key.
package demo

import (
	"context"
	"iter"
	"strings"
	"time"

	"rouse/domain"
	"rouse/runtime/model"
)

const (
	// Model is the name that the demo's runs record.
	Model = "scripted-demo"
	// Task is the message to send. The script does the same whatever it is sent.
	Task = "The test in this repo fails. Fix the bug and commit the fix."

	// wordDelay makes the text arrive visibly, as a model's does.
	wordDelay = 8 * time.Millisecond
)

type provider struct{}

// New returns the scripted model. It keeps no state, so any number of runs may share it.
func New() model.Provider { return provider{} }

func (provider) Stream(ctx context.Context, req model.Request) iter.Seq2[model.Chunk, error] {
	return func(yield func(model.Chunk, error) bool) {
		for _, chunk := range chunks(nextTurn(req).message(len(req.Messages))) {
			select {
			case <-time.After(wordDelay):
			case <-ctx.Done():
			}
			if ctx.Err() != nil {
				yield(model.Chunk{}, context.Cause(ctx))
				return
			}
			if !yield(chunk, nil) {
				return
			}
		}
	}
}

func chunks(message model.Message) []model.Chunk {
	var all []model.Chunk
	for _, part := range message.Parts {
		switch part := part.(type) {
		case model.Thinking:
			for word := range strings.SplitAfterSeq(part.Text, " ") {
				all = append(all, model.Chunk{Thinking: word})
			}
		case model.Text:
			for word := range strings.SplitAfterSeq(part.Text, " ") {
				all = append(all, model.Chunk{Text: word})
			}
		}
	}
	return append(all, model.Chunk{Tokens: &domain.Tokens{}}, model.Chunk{Reply: &model.Reply{Message: message}})
}

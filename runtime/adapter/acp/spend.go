package acp

import (
	"cmp"
	"math"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"rouse/domain"
	"rouse/runtime/adapter"
)

// spend reports what an agent with its own login says that it has used. The gateway meters any other.
type spend struct {
	req adapter.Request

	mu sync.Mutex
	// micros is the session's running total, of which all has been reported.
	micros int64
	// priced is set once the agent has given a cost, so that its tokens are not priced again.
	priced bool
}

func (s *spend) resume(micros int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.micros = micros
}

func (s *spend) total() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.micros
}

// reach takes the session's cost so far. An agent that knows no price says zero.
func (s *spend) reach(cost *sdk.Cost) error {
	if cost == nil || cost.Currency != "USD" || cost.Amount <= 0 {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	micros := int64(math.Round(min(cost.Amount, 1e9) * 1e6))
	added := micros - s.micros
	if added < 0 {
		// The agent counts anew in each process.
		added = micros
	}
	s.micros, s.priced = micros, true
	return s.report(domain.Usage{CostMicros: added})
}

func (s *spend) endTurn(usage *sdk.Usage) error {
	if usage == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	count := func(tokens *int64) int64 { return max(0, *cmp.Or(tokens, new(int64))) }
	input := count(&usage.InputTokens)
	// Some agents count cached tokens as input too, which their total shows.
	if usage.TotalTokens == usage.InputTokens+usage.OutputTokens {
		input = max(0, input-count(usage.CachedReadTokens)-count(usage.CachedWriteTokens))
	}
	return s.report(domain.Usage{Tokens: domain.Tokens{
		InputTokens:      input,
		OutputTokens:     count(&usage.OutputTokens) + count(usage.ThoughtTokens),
		CacheReadTokens:  count(usage.CachedReadTokens),
		CacheWriteTokens: count(usage.CachedWriteTokens),
	}})
}

func (s *spend) report(usage domain.Usage) error {
	if s.req.Child.ModelURL != "" || usage == (domain.Usage{}) {
		return nil
	}
	usage.Priced = s.priced
	return s.req.Child.Report(s.req.Model, usage)
}

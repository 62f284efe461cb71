package meter

import (
	"cmp"
	"sort"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/modelapi"
	"rouse/runtime/price"
)

const (
	// leastOutput is the shortest answer that is worth paying the input for.
	leastOutput = 256
	// ampleOutput is the room for an answer, beyond its thinking, that a request would rather wait for.
	ampleOutput = 4096
	// unknownOutput is the limit for a request that sets none on a model that is not in the catalogue.
	unknownOutput = 16_384
	// anthropicWindow is what a header or an account can widen a catalogued window to.
	anthropicWindow = 1_000_000
)

// worstCase is the most that a request can use, as a function of its output limit.
type worstCase struct {
	input, choices int64
	// The limit is at most asked and never below least. It is below ample only if no wait would help.
	asked, ample, least int64
	// rate has the dearest class that the input can fall in as its Input. It is zero for an unpriced model.
	rate price.Price
}

func (m *Meter) worstCaseOf(call modelapi.Call, rate *price.Price) (worstCase, error) {
	bound, err := call.Bound()
	if err != nil {
		return worstCase{}, err
	}
	facts, catalogued := price.Describe(m.Kind, call.Model)
	window := facts.ContextWindow
	if catalogued && m.Kind == domain.ProviderAnthropic {
		window = max(window, anthropicWindow)
	}
	if call.Model == m.Model {
		window = max(window, m.ContextWindow)
	}
	w := worstCase{input: bound.Input, choices: bound.Choices}
	switch {
	case bound.Unbounded != "":
		return w, fault.New(fault.Unpriced, "a cap is over this run, and the cost of %s cannot be bounded: leave that out, or lift the cap", bound.Unbounded)
	case bound.Opaque && window == 0:
		return w, fault.New(fault.Unpriced, "a cap is over this run, and only the context window of %q would bound the cost of an image or a file: "+
			"set the agent's contextWindow", call.Model)
	case bound.Opaque:
		w.input = max(w.input, window)
	}
	// The agent's figure alone bounds no text: it may be set below the model's, and a program does not keep to it.
	if facts.ContextWindow > 0 {
		w.input = min(w.input, window)
	}
	w.asked = cmp.Or(bound.Output, max(cmp.Or(facts.MaxOutputTokens, unknownOutput), bound.Thinking+ampleOutput))
	w.ample, w.least = min(w.asked, bound.Thinking+ampleOutput), min(w.asked, bound.Thinking+leastOutput)
	if m.cramped.Load() {
		// Another short answer would only be cut off again.
		w.ample = w.asked
	}
	if rate != nil {
		w.rate = price.Price{Input: max(rate.Input, rate.CacheRead), Output: rate.Output}
		// Gemini bills a cache only where one is made on purpose, which no metered request does.
		if bound.WritesCache && m.Kind != domain.ProviderGemini {
			w.rate.Input = max(w.rate.Input, rate.CacheWrite)
		}
		if bound.WritesHourCache {
			w.rate.Input = max(w.rate.Input, rate.HourWrite())
		}
	}
	return w, nil
}

func (w worstCase) tokens(output int64) int64 { return w.input + output*w.choices }

func (w worstCase) micros(output int64) int64 {
	return w.rate.Cost(domain.Tokens{InputTokens: w.input, OutputTokens: output * w.choices})
}

// fit is the highest output limit, up to the one asked for, whose measure is within room. It is zero if there is none.
func (w worstCase) fit(measure func(output int64) int64, room int64) int64 {
	return int64(sort.Search(int(w.asked), func(below int) bool { return measure(int64(below)+1) > max(room, 0) }))
}

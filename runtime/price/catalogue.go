package price

import (
	"regexp"
	"sync"

	"charm.land/catwalk/pkg/catwalk"
	"charm.land/catwalk/pkg/embedded"

	"rouse/domain"
)

// Facts is what a provider needs to know to call a model.
type Facts struct {
	// ID is the model's name without a date.
	ID              string
	MaxOutputTokens int64
	ContextWindow   int64
	Reasons         bool
	// Efforts lists the vendor's names for the effort levels that the model takes, lowest first.
	Efforts []string
}

// Lookup returns a model's list price, or false if it has none.
func Lookup(kind domain.ProviderKind, model string) (Price, bool) {
	found, ok := find(kind, model)
	if !ok || found.price.Input == 0 || found.price.Output == 0 || repriced[model] {
		return Price{}, false
	}
	return found.price, true
}

// Describe returns a model's facts, or false if it is not in the catalogue.
func Describe(kind domain.ProviderKind, model string) (Facts, bool) {
	found, ok := find(kind, model)
	return found.facts, ok
}

// DefaultModel names a priced model that codes well, or nothing for a kind with no vendor.
func DefaultModel(kind domain.ProviderKind) string {
	switch kind {
	case domain.ProviderAnthropic:
		return "claude-sonnet-5"
	case domain.ProviderOpenAI:
		// Later models cannot both reason and call tools over chat completions.
		return "gpt-5.2"
	case domain.ProviderGemini:
		return "gemini-2.5-pro"
	}
	return ""
}

type key struct {
	kind domain.ProviderKind
	id   string
}

type entry struct {
	price Price
	facts Facts
}

var (
	vendors = map[catwalk.InferenceProvider]domain.ProviderKind{
		catwalk.InferenceProviderAnthropic: domain.ProviderAnthropic,
		catwalk.InferenceProviderOpenAI:    domain.ProviderOpenAI,
		catwalk.InferenceProviderGemini:    domain.ProviderGemini,
	}
	dateSuffix = regexp.MustCompile(`-(\d{8}|\d{4}-\d\d-\d\d)$`)
	// repriced holds the snapshots that cost more than their undated name does.
	repriced = map[string]bool{"gpt-4o-2024-05-13": true}
)

func find(kind domain.ProviderKind, model string) (entry, bool) {
	found, ok := catalogue()[key{kind, undated(model)}]
	return found, ok
}

func undated(model string) string { return dateSuffix.ReplaceAllString(model, "") }

var catalogue = sync.OnceValue(func() map[key]entry {
	entries := map[key]entry{}
	for _, vendor := range embedded.GetAll() {
		kind, ok := vendors[vendor.ID]
		if !ok {
			continue
		}
		for _, m := range vendor.Models {
			facts := Facts{ID: undated(m.ID), MaxOutputTokens: m.DefaultMaxTokens, ContextWindow: m.ContextWindow, Reasons: m.CanReason, Efforts: m.ReasoningLevels}
			entries[key{kind, facts.ID}] = entry{listPrice(m), facts}
		}
	}
	return entries
})

// listPrice goes by the size of the two cache fields and not by their names,
// which the catalogue uses in either sense, even for one vendor. A read costs
// less than plain input and a write more; a class with no figure costs as input does.
func listPrice(m catwalk.Model) Price {
	input := micros(m.CostPer1MIn)
	p := Price{Input: input, Output: micros(m.CostPer1MOut), CacheRead: input, CacheWrite: input}
	for _, dollars := range []float64{m.CostPer1MInCached, m.CostPer1MOutCached} {
		if rate := micros(dollars); rate > 0 {
			p.CacheRead, p.CacheWrite = min(p.CacheRead, rate), max(p.CacheWrite, rate)
		}
	}
	return p
}

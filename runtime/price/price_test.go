package price_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/price"
)

func TestCostIsRoundedOnce(t *testing.T) {
	p := price.Price{Input: 3_000_000, Output: 15_000_000, CacheRead: 300_000, CacheWrite: 3_750_000}
	assert.EqualValues(t, 3_000+30_000+900+15_000, p.Cost(domain.Tokens{InputTokens: 1000, OutputTokens: 2000, CacheReadTokens: 3000, CacheWriteTokens: 4000}))
	assert.EqualValues(t, 4, p.Cost(domain.Tokens{CacheReadTokens: 2, CacheWriteTokens: 1}), "0.6 + 3.75")
	assert.EqualValues(t, 2, p.Cost(domain.Tokens{CacheReadTokens: 5}), "1.5")
	assert.EqualValues(t, int64(15e15), p.Cost(domain.Tokens{OutputTokens: 1e15}))
	assert.EqualValues(t, int64(math.MaxInt64), p.Cost(domain.Tokens{OutputTokens: math.MaxInt64}))
	assert.EqualValues(t, 3, p.Cost(domain.Tokens{InputTokens: 1, OutputTokens: -9}))
}

func TestFromDollars(t *testing.T) {
	p, err := price.FromDollars(0.29, 1.1, new(0.0), nil)
	require.NoError(t, err)
	assert.Equal(t, price.Price{Input: 290_000, Output: 1_100_000, CacheWrite: 290_000}, p)

	for _, bad := range []float64{-1, math.NaN(), math.Inf(1), 100_001, 1e-7} {
		_, err := price.FromDollars(1, 1, nil, &bad)
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), bad)
		assert.ErrorContains(t, err, "cache write")
	}
}

func TestLookupSortsOutCachePrices(t *testing.T) {
	for _, c := range []struct {
		kind  domain.ProviderKind
		model string
		want  [4]int64
	}{
		{domain.ProviderAnthropic, "claude-haiku-4-5-20251001", [4]int64{1000, 5000, 100, 1250}},
		{domain.ProviderAnthropic, "claude-haiku-4-5", [4]int64{1000, 5000, 100, 1250}},
		{domain.ProviderOpenAI, "gpt-5.6-sol", [4]int64{5000, 30_000, 500, 6250}},
		{domain.ProviderOpenAI, "gpt-5.5", [4]int64{5000, 30_000, 500, 5000}},
		{domain.ProviderOpenAI, "gpt-5.5-pro", [4]int64{30_000, 180_000, 30_000, 30_000}},
		{domain.ProviderOpenAI, "gpt-4.1-mini-2025-04-14", [4]int64{400, 1600, 100, 400}},
	} {
		got, ok := price.Lookup(c.kind, c.model)
		require.True(t, ok, c.model)
		assert.Equal(t, price.Price{Input: c.want[0] * 1000, Output: c.want[1] * 1000, CacheRead: c.want[2] * 1000, CacheWrite: c.want[3] * 1000}, got, c.model)
	}
}

func TestUnknownModelsHaveNoPrice(t *testing.T) {
	for _, model := range []string{"", "gpt-5-homemade", "claude-haiku-4-5", "gpt-4o-2024-05-13"} {
		_, ok := price.Lookup(domain.ProviderOpenAI, model)
		assert.False(t, ok, model)
	}
}

func TestDefaultModelsArePricedAndReason(t *testing.T) {
	for _, kind := range []domain.ProviderKind{domain.ProviderAnthropic, domain.ProviderOpenAI} {
		_, priced := price.Lookup(kind, price.DefaultModel(kind))
		facts, _ := price.Describe(kind, price.DefaultModel(kind))
		assert.True(t, priced && facts.Reasons, kind)
	}
}

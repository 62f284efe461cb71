// Package price knows what models cost and what they can do.
package price

import (
	"math"
	"math/big"

	"rouse/domain"
	"rouse/fault"
)

const (
	million = 1_000_000
	// maxDollars is the highest price per million tokens that is taken as meant.
	maxDollars = 100_000
)

// Price is in micro-dollars per million tokens. Its JSON form is a storage format.
type Price struct {
	Input      int64 `json:"input"`
	Output     int64 `json:"output"`
	CacheRead  int64 `json:"cacheRead"`
	CacheWrite int64 `json:"cacheWrite"`
}

// FromDollars takes dollars per million tokens. A missing cache price is the input price.
func FromDollars(input, output float64, cacheRead, cacheWrite *float64) (Price, error) {
	var p Price
	for _, class := range []struct {
		name    string
		dollars *float64
		target  *int64
	}{
		{"input", &input, &p.Input},
		{"output", &output, &p.Output},
		{"cache read", cacheRead, &p.CacheRead},
		{"cache write", cacheWrite, &p.CacheWrite},
	} {
		dollars := input
		if class.dollars != nil {
			dollars = *class.dollars
		}
		if math.IsNaN(dollars) || dollars < 0 || dollars > maxDollars {
			return Price{}, fault.New(fault.BadInput, "the %s price must be from 0 to %d dollars per million tokens, not %v", class.name, maxDollars, dollars)
		}
		if *class.target = micros(dollars); *class.target == 0 && dollars > 0 {
			return Price{}, fault.New(fault.BadInput, "the %s price %v would round to zero: prices are in dollars per million tokens", class.name, dollars)
		}
	}
	return p, nil
}

func micros(dollars float64) int64 { return int64(math.Round(dollars * million)) }

// Cost is in micro-dollars: the exact sum, rounded once to the nearest, halves
// up. Counts come from outside, so none can make it negative or wrap around.
func (p Price) Cost(tokens domain.Tokens) int64 { return p.CostWithHourWrites(tokens, 0) }

// HourWrite is the rate of a cache write that is kept for an hour, which Anthropic sets at twice that of input.
func (p Price) HourWrite() int64 { return max(p.CacheWrite, 2*p.Input) }

// CostWithHourWrites is Cost where that many of the cache writes are kept for an hour.
func (p Price) CostWithHourWrites(tokens domain.Tokens, hourWrites int64) int64 {
	sum := big.NewInt(million / 2)
	add := func(count, rate int64) {
		sum.Add(sum, new(big.Int).Mul(big.NewInt(max(count, 0)), big.NewInt(rate)))
	}
	add(tokens.InputTokens, p.Input)
	add(tokens.OutputTokens, p.Output)
	add(tokens.CacheReadTokens, p.CacheRead)
	add(tokens.CacheWriteTokens, p.CacheWrite)
	add(min(hourWrites, tokens.CacheWriteTokens), p.HourWrite()-p.CacheWrite)
	if sum.Quo(sum, big.NewInt(million)); !sum.IsInt64() {
		return math.MaxInt64
	}
	return sum.Int64()
}

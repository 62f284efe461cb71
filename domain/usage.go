package domain

// Tokens counts a model's tokens by price class. The classes do not overlap.
type Tokens struct {
	InputTokens      int64 `json:"inputTokens"`
	OutputTokens     int64 `json:"outputTokens"`
	CacheReadTokens  int64 `json:"cacheReadTokens"`
	CacheWriteTokens int64 `json:"cacheWriteTokens"`
}

// Usage is tokens and what they cost.
type Usage struct {
	Tokens
	// CostMicros is in millionths of a US dollar, and covers only the priced part.
	CostMicros int64 `json:"costMicros"`
	// Priced is false if any of the tokens have no known price.
	Priced bool `json:"priced"`
}

// MicrosPerCent converts the cents in which budgets are set.
const MicrosPerCent = 10_000

// Total counts the tokens of every class.
func (t Tokens) Total() int64 {
	return t.InputTokens + t.OutputTokens + t.CacheReadTokens + t.CacheWriteTokens
}

// Plus is the sum of two usages, which is priced only if both are.
func (u Usage) Plus(other Usage) Usage {
	return Usage{
		Tokens: Tokens{
			u.InputTokens + other.InputTokens, u.OutputTokens + other.OutputTokens,
			u.CacheReadTokens + other.CacheReadTokens, u.CacheWriteTokens + other.CacheWriteTokens,
		},
		CostMicros: u.CostMicros + other.CostMicros, Priced: u.Priced && other.Priced,
	}
}

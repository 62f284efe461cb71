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

package render

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"rouse/cli/api"
	"rouse/domain"
)

func grouped(n int64) string { return message.NewPrinter(language.English).Sprintf("%d", n) }

func tokens(usage domain.Usage) string {
	parts := []string{grouped(usage.InputTokens) + " in", grouped(usage.OutputTokens) + " out"}
	if usage.CacheReadTokens > 0 {
		parts = append(parts, grouped(usage.CacheReadTokens)+" cache read")
	}
	if usage.CacheWriteTokens > 0 {
		parts = append(parts, grouped(usage.CacheWriteTokens)+" cache write")
	}
	return strings.Join(parts, ", ")
}

// source marks figures that the server did not measure.
func source(run api.Run) string {
	if run.KeySource != nil && *run.KeySource == domain.KeyFromOwnLogin {
		return " (self-reported)"
	}
	return ""
}

// cost shows $0.00 only for what was free.
func cost(usage domain.Usage) string {
	switch {
	case usage.Priced:
		return dollars(usage.CostMicros)
	case usage.CostMicros == 0:
		return "unpriced"
	}
	return dollars(usage.CostMicros) + " + unpriced"
}

func dollars(micros int64) string {
	decimals := 2
	switch {
	case micros == 0:
	case micros < 100:
		decimals = 6
	case micros < 1e6:
		decimals = 4
	}
	return fmt.Sprintf("$%.*f", decimals, float64(micros)/1e6)
}

package model

import (
	"net/http"
	"strconv"
	"time"
)

const maxRetryAfter = 30 * 24 * time.Hour

// RetryAfter is the wait that a refusal's headers ask for, or zero. With no Retry-After,
// that is the time until the last of the vendor's limits that are used up is reset.
func RetryAfter(header http.Header, now time.Time) time.Duration {
	var seconds float64
	if millis, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = millis / 1000
	} else if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		seconds = date.Sub(now).Seconds()
	} else if seconds, err = strconv.ParseFloat(header.Get("Retry-After"), 64); err != nil {
		seconds = untilReset(header, now).Seconds()
	}
	if seconds > 0 {
		return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	return 0
}

// untilReset reads Anthropic's headers, which give a time, and OpenAI's, which give a duration.
func untilReset(header http.Header, now time.Time) (wait time.Duration) {
	for _, limit := range []string{"Requests", "Tokens", "Input-Tokens", "Output-Tokens"} {
		at, err := time.Parse(time.RFC3339, header.Get("Anthropic-Ratelimit-"+limit+"-Reset"))
		if err == nil && header.Get("Anthropic-Ratelimit-"+limit+"-Remaining") == "0" {
			wait = max(wait, at.Sub(now))
		}
		in, err := time.ParseDuration(header.Get("X-Ratelimit-Reset-" + limit))
		if err == nil && header.Get("X-Ratelimit-Remaining-"+limit) == "0" {
			wait = max(wait, in)
		}
	}
	return wait
}

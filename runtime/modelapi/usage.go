package modelapi

import (
	"cmp"
	"encoding/json"
	"strings"

	"rouse/domain"
)

const (
	dataField = "data:"
	// maxLineHead is more than the longest closing line.
	maxLineHead = 32
	// blank holds what may come before a response's first character, a byte-order mark included.
	blank = " \t\r\n\xef\xbb\xbf"
)

// Usage finds the token counts in a response as it passes, in bounded memory. The response may be a
// JSON object, an array of them or an event stream. Compatible servers label these in many ways,
// so the first character decides.
type Usage struct {
	api    *API
	finder finder
	latest domain.Tokens
	// hourWrites is a part of the latest cache writes.
	hourWrites int64

	begun, isStream, complete bool
	// line is the start of the stream's current line, without spaces.
	line    []byte
	inData  bool
	afterCR bool
}

// NewUsage starts on one response.
func (a *API) NewUsage() *Usage { return &Usage{api: a, finder: finder{paths: a.usagePaths}} }

// Scan takes the response's next bytes, split anywhere.
func (u *Usage) Scan(data []byte) {
	for _, c := range data {
		if !u.begun {
			if strings.IndexByte(blank, c) >= 0 {
				continue
			}
			u.begun, u.isStream = true, c != '{' && c != '['
		}
		if u.isStream {
			u.scanStream(c)
		} else {
			u.scanJSON(c)
		}
	}
}

func (u *Usage) scanStream(c byte) {
	afterCR := u.afterCR
	u.afterCR = c == '\r'
	switch {
	case c == '\n' && afterCR:
	case c == '\n' || c == '\r':
		if len(u.line) == 0 {
			u.finder.reset() // a broken event must not spoil the next
		} else if string(u.line) == u.api.closingLine {
			u.complete = true
		}
		u.line, u.inData = u.line[:0], false
	default:
		if u.inData {
			u.scanJSON(c)
		}
		if c != ' ' && len(u.line) < maxLineHead {
			u.line = append(u.line, c)
			u.inData = u.inData || string(u.line) == dataField
		}
	}
}

// scanJSON takes each count as a running total, which replaces the one before unless it is absent.
func (u *Usage) scanJSON(c byte) {
	found := u.finder.next(c)
	if found == nil {
		return
	}
	if u.api.hourWrites != nil {
		u.hourWrites = max(u.hourWrites, u.api.hourWrites(found))
	}
	counts := u.api.counts(found)
	u.latest = domain.Tokens{
		InputTokens:      cmp.Or(max(0, counts.InputTokens), u.latest.InputTokens),
		OutputTokens:     cmp.Or(max(0, counts.OutputTokens), u.latest.OutputTokens),
		CacheReadTokens:  cmp.Or(max(0, counts.CacheReadTokens), u.latest.CacheReadTokens),
		CacheWriteTokens: cmp.Or(max(0, counts.CacheWriteTokens), u.latest.CacheWriteTokens),
	}
}

func decodeCounts[U interface{ Counts() domain.Tokens }](data []byte) domain.Tokens {
	var usage U
	_ = json.Unmarshal(data, &usage) // what does not parse counts as not reported
	return usage.Counts()
}

// Complete reports whether the stream's closing event has passed.
func (u *Usage) Complete() bool { return u.complete }

// Tokens returns what has been reported so far, in classes that do not overlap.
func (u *Usage) Tokens() domain.Tokens {
	tokens := u.latest
	if u.api.inputHasCache {
		tokens.InputTokens = max(0, tokens.InputTokens-tokens.CacheReadTokens-tokens.CacheWriteTokens)
	}
	return tokens
}

// Outcome is what the response has shown so far. Ended says that its body came to a proper end.
func (u *Usage) Outcome(ended bool) Outcome {
	outcome := Outcome{Stage: Cut, Tokens: u.Tokens(), HourWrites: u.hourWrites}
	if lagging := u.isStream && u.api.usageLags; u.complete || ended && !lagging {
		outcome.Stage = Whole
	}
	return outcome
}

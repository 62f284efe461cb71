package command

import (
	"math/big"
	"regexp"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"rouse/fault"
)

const (
	maxCents  = 1_000_000 * 100
	maxTokens = 1_000_000_000_000
	maxEvery  = 30 * 24 * time.Hour

	dollarsWanted = "dollars from 0.01 to 1000000, such as 20 or 20.50"
	asText        = "If it is part of the text, put it in backticks"
)

type flag struct {
	name, wanted string
	// set reports whether the value is good.
	set func(c *Command, value string) bool
}

var flags = []flag{
	{"budget", dollarsWanted, func(c *Command, value string) bool { c.BudgetCents = cents(value); return c.BudgetCents > 0 }},
	{"segment", dollarsWanted, func(c *Command, value string) bool { c.SegmentCents = cents(value); return c.SegmentCents > 0 }},
	{"tokens", "a count from 1 to 1000000m, such as 2000000, 500k or 2m", func(c *Command, value string) bool { c.Tokens = tokens(value); return c.Tokens > 0 }},
	{"every", "whole seconds from 1s to 30d, such as 90s, 10m or 1h30m", func(c *Command, value string) bool { c.Every = interval(value); return c.Every > 0 }},
}

var (
	words = regexp.MustCompile(`[^` + spaces + `]+`)
	// dashed takes the long dashes that phones put in place of two hyphens.
	dashed  = regexp.MustCompile(`^(--|[—–]-?|-)(\pL{3,10})([=:].*|[$\d].*)?$`)
	numeric = regexp.MustCompile(`^[-+=\p{Sc}.]*\d`)

	dollarAmount = regexp.MustCompile(`^\$?(\d{1,20}(?:\.\d\d?)?|\.\d\d?)$`)
	tokenAmount  = regexp.MustCompile(`^(?:(\d{1,20})|(\d{1,20}(?:\.\d{1,6})?)([km]))$`)
	dayAmount    = regexp.MustCompile(`^(\d{1,20})d$`)
)

// use is a flag in a message, or a word that is nearly one, with its value.
type use struct {
	flag
	written, value string
	exact          bool
	start, end     int
}

// takeFlags sets c's flags from both ends of text, and returns what is between them. A flag
// with an amount anywhere else is refused, since taking it as text would drop a limit unseen.
func (c *Command) takeFlags(text string) (string, error) {
	uses := findUses(text)
	var taken []use
	var mentions string
	from, to := 0, len(text)
	for len(uses) > 0 {
		before := strings.TrimSpace(text[from:uses[0].start])
		if !onlyMentions.MatchString(before) {
			break
		}
		if before != "" {
			mentions += before + " "
		}
		taken, from, uses = append(taken, uses[0]), uses[0].end, uses[1:]
	}
	for len(uses) > 0 {
		last := uses[len(uses)-1]
		if words.MatchString(text[last.end:to]) || !last.exact && !numeric.MatchString(last.value) {
			break
		}
		taken, to, uses = append(taken, last), last.start, uses[:len(uses)-1]
	}
	for _, inside := range uses {
		if numeric.MatchString(inside.value) {
			return "", fault.New(fault.BadInput, "%s is in the middle of the text; put --%s before or after it. %s", inside.written, inside.name, asText)
		}
	}
	seen := map[string]bool{}
	for _, u := range taken {
		switch {
		case !u.exact:
			return "", fault.New(fault.BadInput, "there is no flag %s; did you mean --%s? %s", u.written, u.name, asText)
		case seen[u.name]:
			return "", fault.New(fault.BadInput, "--%s is given twice", u.name)
		case u.value == "":
			return "", fault.New(fault.BadInput, "--%s needs a value: %s. %s", u.name, u.wanted, asText)
		case !u.set(c, strings.ToLower(u.value)):
			return "", fault.New(fault.BadInput, "--%s takes %s, not %.40q. %s", u.name, u.wanted, u.value, asText)
		}
		seen[u.name] = true
	}
	return mentions + strings.TrimSpace(text[from:to]), nil
}

// findUses leaves out what is between backticks.
func findUses(text string) (uses []use) {
	spans := words.FindAllStringIndex(text, -1)
	lastTick, inCode := strings.LastIndexByte(text, '`'), false
	for i, span := range spans {
		word := text[span[0]:span[1]]
		if u, ok := recognise(word); ok && (!inCode || span[0] > lastTick) {
			u.start, u.end = span[0], span[1]
			if u.value == "" && i+1 < len(spans) {
				if next := text[spans[i+1][0]:spans[i+1][1]]; !dashed.MatchString(next) {
					u.value, u.end = next, spans[i+1][1]
				}
			}
			uses = append(uses, u)
		}
		inCode = inCode != (strings.Count(word, "`")%2 == 1)
	}
	return uses
}

func recognise(word string) (use, bool) {
	match := dashed.FindStringSubmatch(word)
	if match == nil {
		return use{}, false
	}
	name := strings.ToLower(match[2])
	for _, f := range flags {
		if distance := levenshtein.ComputeDistance(name, f.name); distance <= 1 || distance == 2 && name[0] == f.name[0] {
			return use{flag: f, written: match[1] + match[2], value: strings.TrimLeft(match[3], "=:"), exact: distance == 0 && match[1] != "-"}, true
		}
	}
	return use{}, false
}

// cents, tokens and interval return zero for a value that is malformed or out of range.
func cents(value string) int {
	match := dollarAmount.FindStringSubmatch(value)
	if match == nil {
		return 0
	}
	return int(scaled(match[1], 100, maxCents))
}

func tokens(value string) int64 {
	match := tokenAmount.FindStringSubmatch(value)
	if match == nil {
		return 0
	}
	return scaled(match[1]+match[2], map[string]int64{"": 1, "k": 1_000, "m": 1_000_000}[match[3]], maxTokens)
}

func interval(value string) time.Duration {
	if match := dayAmount.FindStringSubmatch(value); match != nil {
		return time.Duration(scaled(match[1], int64(24*time.Hour), int64(maxEvery)))
	}
	every, err := time.ParseDuration(value)
	if err != nil || every < 0 || every > maxEvery || every%time.Second != 0 {
		return 0
	}
	return every
}

// scaled multiplies exactly. It returns zero unless the product is whole and at most limit.
func scaled(decimal string, unit, limit int64) int64 {
	amount, ok := new(big.Rat).SetString(decimal)
	if !ok || !amount.Mul(amount, big.NewRat(unit, 1)).IsInt() || amount.Cmp(big.NewRat(limit, 1)) > 0 {
		return 0
	}
	return amount.Num().Int64()
}

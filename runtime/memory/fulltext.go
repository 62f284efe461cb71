package memory

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"rouse/store"
)

// These bound what one search reads, whatever the size of its scope.
const (
	// sampleSize is how many of the newest texts show which words are common.
	sampleSize = 200
	// commonHolders is how many of those hold a common word.
	commonHolders = 20
	// maxHolders is how many passages a look-up returns. A word that has fewer is rare.
	maxHolders = 32
	// maxCombined is how many words, none of them rare, are also looked up together.
	maxCombined   = 4
	maxCandidates = 200
)

// Both look-ups take a JSON array of queries, and give each one's place with a JSON array of its newest passages.
const (
	sqliteLookUp = `SELECT q.key, (SELECT json_group_array(id) FROM (
		SELECT rowid AS id FROM search_text WHERE search_text MATCH q.value ORDER BY rowid DESC LIMIT $2))
		FROM json_each($1) AS q`
	// GIN has no order, so the newest are chosen from a bounded number. The planner does not see a
	// limit through MATERIALIZED: if it did, it would scan the table in the hope of early matches.
	postgresLookUp = `SELECT q.place - 1, to_json(ARRAY(
		WITH holders AS MATERIALIZED (SELECT id FROM search_passages WHERE terms @@ replace(q.value, ' ', '&')::tsquery)
		SELECT id FROM (SELECT id FROM holders LIMIT 8 * $2::int) AS few ORDER BY id DESC LIMIT $2::int))
		FROM json_array_elements_text($1::json) WITH ORDINALITY AS q (value, place)`
)

// clue is one of the query's terms, or several that a passage must hold together.
type clue struct {
	terms []string
	// sampled counts its holders in the sample.
	sampled int
	// holders is nil unless it was looked up.
	holders []int64
}

func (c *clue) rare() bool { return c.holders != nil && len(c.holders) < maxHolders }

// telling clues are enough to put a message in a prompt. The sample may hold the task itself.
func (c *clue) telling() bool { return c.rare() || c.sampled <= 1 }

// weight is 1 for a clue that one passage holds, and falls with the logarithm of their number.
func (c *clue) weight() float64 {
	holders := maxHolders * (1 + c.sampled)
	if c.rare() {
		holders = max(len(c.holders), 1)
	}
	return math.Log1p(maxHolders/float64(holders)) / math.Log1p(maxHolders)
}

func (c *clue) heldBy(terms map[string]bool) bool {
	return !slices.ContainsFunc(c.terms, func(t string) bool { return !terms[t] })
}

// indexed is a passage with its terms.
type indexed struct {
	passage
	holds map[string]bool
}

// matchWords scores the passages that share words with the topic.
func (s *Service) matchWords(ctx context.Context, about topic, in search) ([]hit, error) {
	if len(about.words) == 0 {
		return nil, nil
	}
	// As a range, the scope is part of the order, and Postgres cannot walk the primary key through other scopes instead.
	sample, err := s.readIndexed(ctx, "scope BETWEEN $1 AND $1 AND start_byte = 0 ORDER BY scope DESC, id DESC LIMIT $2", in.scope, sampleSize)
	if err != nil || len(sample) == 0 {
		return nil, err
	}
	clues, err := s.followClues(ctx, about, in, sample)
	if err != nil {
		return nil, err
	}
	promise := map[int64]float64{}
	for _, c := range clues {
		for _, id := range c.holders {
			promise[id] += c.weight()
		}
	}
	candidates, err := s.readIndexed(ctx, "id IN "+list(bestIDs(promise, maxCandidates))+" AND scope = $1", in.scope)
	var hits []hit
	for _, candidate := range candidates {
		h, telling := hit{passage: candidate.passage}, false
		for _, c := range clues {
			if c.heldBy(candidate.holds) {
				h.score += c.weight()
				telling = telling || c.telling()
			}
		}
		if telling || !in.unasked {
			hits = append(hits, h)
		}
	}
	return hits, err
}

// followClues looks up each word, and then combinations of those that are too frequent to tell much alone.
func (s *Service) followClues(ctx context.Context, about topic, in search, sample []indexed) ([]*clue, error) {
	var clues, followed []*clue
	for _, word := range about.words {
		c := newClue(sample, term(in.scope, word))
		clues = append(clues, c)
		if !in.unasked || c.sampled < commonHolders {
			followed = append(followed, c)
		}
	}
	limit := max(maxHolders, in.first)
	if err := s.lookUp(ctx, followed, limit); err != nil {
		return nil, err
	}
	frequent := slices.DeleteFunc(followed, (*clue).rare)
	slices.SortStableFunc(frequent, func(a, b *clue) int { return cmp.Compare(a.sampled, b.sampled) })
	var combined []*clue
	var terms []string
	for i, c := range head(frequent, maxCombined) {
		if terms = append(terms, c.terms...); i > 0 {
			combined = append(combined, newClue(sample, terms...))
		}
	}
	return append(clues, combined...), s.lookUp(ctx, combined, limit)
}

func newClue(sample []indexed, terms ...string) *clue {
	c := &clue{terms: terms}
	for _, p := range sample {
		if c.heldBy(p.holds) {
			c.sampled++
		}
	}
	return c
}

func (s *Service) lookUp(ctx context.Context, clues []*clue, limit int) error {
	if len(clues) == 0 {
		return nil
	}
	queries := make([]string, len(clues))
	for i, c := range clues {
		queries[i] = strings.Join(c.terms, " ")
	}
	encoded, err := json.Marshal(queries)
	if err != nil {
		return err
	}
	statement := sqliteLookUp
	if s.db.Dialect() == "postgres" {
		statement = postgresLookUp
	}
	type answer struct {
		place   int
		holders []byte
	}
	answers, err := store.QuerySQL(ctx, s.db, func(a *answer) []any { return []any{&a.place, &a.holders} }, statement, string(encoded), limit)
	for _, a := range answers {
		if err := json.Unmarshal(a.holders, &clues[a.place].holders); err != nil {
			return err
		}
	}
	return err
}

func (s *Service) readIndexed(ctx context.Context, condition string, args ...any) ([]indexed, error) {
	rows, err := store.QuerySQL(ctx, s.db, func(p *indexed) []any { return append(p.fields(), &p.terms) },
		"SELECT "+passageColumns+", terms FROM search_passages WHERE "+condition, args...)
	for i, p := range rows {
		rows[i].holds = map[string]bool{}
		for t := range strings.FieldsSeq(p.terms) {
			// Postgres quotes each term.
			rows[i].holds[strings.Trim(t, "'")] = true
		}
	}
	return rows, err
}

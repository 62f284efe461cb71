package memory

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rouse/store"
)

const (
	// exactVectors is how many of a scope's newest vectors are always compared. Older ones are reached through buckets.
	exactVectors = 256
	bucketDepth  = 32
	// rerankedVectors is how many vectors from the buckets are compared, chosen by their sketches.
	rerankedVectors = 100
	// Models differ in how alike they make unrelated texts. A match must be this share of the way from that to identical.
	minStandOut = 0.3
	// minBackground is how many vectors it takes to tell how alike unrelated texts are.
	minBackground = 10
)

type embedded struct {
	passage
	vector []byte
}

// matchMeaning scores the passages whose embeddings are close to the topic's.
func (s *Service) matchMeaning(ctx context.Context, about topic, in search) ([]hit, error) {
	if about.vector == nil {
		return nil, nil
	}
	hits, err := s.compare(ctx, about, in, fmt.Sprintf("ORDER BY passage_id DESC LIMIT %d", exactVectors))
	if err != nil {
		return nil, err
	}
	background := 0.0
	if len(hits) >= minBackground {
		background = max(0, bestFirst(hits)[len(hits)*3/4].score)
	}
	if len(hits) == exactVectors {
		ids, err := s.neighbours(ctx, about, in)
		if err != nil {
			return nil, err
		}
		older, err := s.compare(ctx, about, in, "AND passage_id IN "+list(ids))
		if err != nil {
			return nil, err
		}
		hits = append(hits, older...)
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return h.score < background+minStandOut*(1-background) }), nil
}

// compare scores the scope's vectors that the end of a query picks.
func (s *Service) compare(ctx context.Context, about topic, in search, which string) ([]hit, error) {
	rows, err := store.QuerySQL(ctx, s.db, func(e *embedded) []any { return append(e.fields(), &e.vector) },
		"SELECT "+passageColumns+`, vector FROM (
			SELECT passage_id, vector FROM search_vectors WHERE model = $1 AND scope = $2 `+which+`
		) AS picked JOIN search_passages ON id = passage_id`, about.model, in.scope)
	hits := make([]hit, len(rows))
	for i, row := range rows {
		hits[i] = hit{row.passage, about.vector.cosine(row.vector)}
	}
	return hits, err
}

// neighbours returns the passages, of those in the topic's buckets, whose sketches are most like its own.
func (s *Service) neighbours(ctx context.Context, about topic, in search) ([]int64, error) {
	projected := about.vector.project()
	var reads []string
	for _, bucket := range projected.buckets(in.scope, about.model, doubtfulBits) {
		reads = append(reads, fmt.Sprintf(
			"SELECT * FROM (SELECT passage_id, sketch FROM search_buckets WHERE bucket = %d ORDER BY passage_id DESC LIMIT %d) AS newest",
			bucket, bucketDepth))
	}
	type entry struct {
		id     int64
		sketch []byte
	}
	entries, err := store.QuerySQL(ctx, s.db, func(e *entry) []any { return []any{&e.id, &e.sketch} }, strings.Join(reads, " UNION ALL "))
	sketch, likeness := projected.sketch(), map[int64]float64{}
	for _, e := range entries {
		likeness[e.id] = -float64(differingBits(sketch, e.sketch))
	}
	return bestIDs(likeness, rerankedVectors), err
}

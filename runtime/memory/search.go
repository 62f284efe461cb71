package memory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/fact"
	"rouse/ent/message"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
)

const (
	maxQueryBytes = 1 << 20
	maxFirst      = 100
	// A longer query is read for this many bytes, and this many distinct words, from each end.
	queryEndBytes = 16 << 10
	queryEndWords = 64
	// embeddingWait is all that a slow provider costs a search.
	embeddingWait = 2 * time.Second
	// fusionOffset flattens reciprocal ranks, so that a place in both rankings beats the top of one.
	fusionOffset = 60
)

// topic is what a text is about. It has no vector without an embedding model, or with a shortfall.
type topic struct {
	words     []string
	model     string
	vector    vector
	shortfall string
}

// search says where to look for a topic.
type search struct {
	scope uuid.UUID
	first int
	skip  map[uuid.UUID]bool
	// unasked results go into a prompt, so common words neither earn a place nor are looked up.
	unasked bool
}

// hit is a passage with a score, which compares only with those of the same ranking.
type hit struct {
	passage
	score float64
}

func (s *Service) topicOf(ctx context.Context, text string) (topic, error) {
	about := topic{words: queryWords(text)}
	if len(about.words) == 0 {
		return about, nil
	}
	ctx = viewer.System(ctx)
	embedder, err := s.embedder(ctx)
	if embedder == nil {
		return about, err
	}
	ctx, cancel := context.WithTimeout(ctx, embeddingWait)
	defer cancel()
	if vectors, err := s.embed(ctx, embedder, []string{opening(strings.TrimSpace(text), passageBytes)}); err != nil {
		about.shortfall = err.Error()
	} else {
		about.model, about.vector = modelOf(embedder), vectors[0]
	}
	return about, nil
}

func queryWords(text string) []string {
	if len(text) > 2*queryEndBytes {
		text = text[:queryEndBytes] + " " + text[len(text)-queryEndBytes:]
	}
	all := words(text, false)
	var chosen []string
	for end := 1; end <= 2; end++ {
		for _, word := range all {
			if len(chosen) < end*queryEndWords && !slices.Contains(chosen, word) {
				chosen = append(chosen, word)
			}
		}
		slices.Reverse(all)
	}
	return chosen
}

// find returns the best passage of each of the best texts.
func (s *Service) find(ctx context.Context, about topic, in search) ([]hit, error) {
	byWords, err := s.matchWords(ctx, about, in)
	if err != nil {
		return nil, err
	}
	byMeaning, err := s.matchMeaning(ctx, about, in)
	if err != nil {
		return nil, err
	}
	fused := map[uuid.UUID]hit{}
	for _, ranking := range [][]hit{byWords, byMeaning} {
		placed := map[uuid.UUID]bool{}
		for _, h := range bestFirst(ranking) {
			source := h.source()
			if placed[source] || in.skip[source] {
				continue
			}
			placed[source] = true
			earlier := cmp.Or(fused[source], hit{passage: h.passage})
			earlier.score += 1 / float64(fusionOffset+len(placed))
			fused[source] = earlier
		}
	}
	return head(bestFirst(slices.Collect(maps.Values(fused))), in.first), nil
}

// bestFirst sorts in place. The newer of two equal hits wins.
func bestFirst(hits []hit) []hit {
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.id, a.id)) })
	return hits
}

// bestIDs returns the ids that have the highest scores.
func bestIDs(scores map[int64]float64, first int) []int64 {
	return head(slices.SortedFunc(maps.Keys(scores), func(a, b int64) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(b, a))
	}), first)
}

func head[T any](all []T, first int) []T { return all[:min(first, len(all))] }

func column[T any](value *T) []any { return []any{value} }

// list writes ids as an SQL list, which is valid even with none.
func list(ids []int64) string {
	text := []byte("(-1")
	for _, id := range ids {
		text = strconv.AppendInt(append(text, ','), id, 10)
	}
	return string(text) + ")"
}

func sources(hits []hit) []uuid.UUID {
	ids := make([]uuid.UUID, len(hits))
	for i, h := range hits {
		ids[i] = h.source()
	}
	return ids
}

func (s *Service) findFacts(ctx context.Context, about topic, in search) ([]*ent.Fact, error) {
	found, err := s.find(ctx, about, in)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	ids := sources(found)
	facts, err := s.db.Fact.Query().Where(fact.IDIn(ids...), fact.RetiredAtIsNil()).All(ctx)
	slices.SortFunc(facts, func(a, b *ent.Fact) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return facts, err
}

func messagesOf(ctx context.Context, query *ent.MessageQuery, found []hit) ([]*ent.Message, error) {
	if len(found) == 0 {
		return nil, nil
	}
	ids := sources(found)
	messages, err := query.Where(message.IDIn(ids...)).All(ctx)
	slices.SortFunc(messages, func(a, b *ent.Message) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return messages, err
}

// excerpts returns the messages with their authors, each cut down to the passage that was found.
func (s *Service) excerpts(ctx context.Context, found []hit) ([]*ent.Message, error) {
	messages, err := messagesOf(ctx, s.db.Message.Query().WithUser().WithAgent(), found)
	ids := sources(found)
	for _, m := range messages {
		p := found[slices.Index(ids, m.ID)]
		excerpt := m.Text[p.start:p.end]
		if p.start > 0 {
			excerpt = "…" + excerpt
		}
		if p.end < len(m.Text) {
			excerpt += "…"
		}
		m.Text = excerpt
	}
	return messages, err
}

// SearchFacts returns the facts that concern the query, best first.
func (s *Service) SearchFacts(ctx context.Context, workspaceID uuid.UUID, query string, first int) ([]*ent.Fact, error) {
	if _, err := s.db.Workspace.Get(ctx, workspaceID); err != nil {
		return nil, err
	}
	about, err := s.topicOfSearch(ctx, query, first)
	if err != nil {
		return nil, err
	}
	return s.findFacts(ctx, about, search{scope: workspaceID, first: first})
}

// SearchMessages returns the space's messages that concern the query, whole and best first.
func (s *Service) SearchMessages(ctx context.Context, spaceID uuid.UUID, query string, first int) ([]*ent.Message, error) {
	if _, err := s.db.Space.Get(ctx, spaceID); err != nil {
		return nil, err
	}
	about, err := s.topicOfSearch(ctx, query, first)
	if err != nil {
		return nil, err
	}
	found, err := s.find(ctx, about, search{scope: spaceID, first: first})
	if err != nil {
		return nil, err
	}
	return messagesOf(ctx, s.db.Message.Query(), found)
}

func (s *Service) topicOfSearch(ctx context.Context, query string, first int) (topic, error) {
	if first < 0 || first > maxFirst {
		return topic{}, fault.New(fault.BadInput, "first must be from 0 to %d", maxFirst)
	}
	if err := check.Text("query", strings.ReplaceAll(query, "\x00", " "), maxQueryBytes); err != nil {
		return topic{}, err
	}
	about, err := s.topicOf(ctx, query)
	if about.shortfall != "" {
		s.log.WithField("reason", about.shortfall).Warn("searched without embeddings")
	}
	return about, err
}

package memory

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivertype"

	"rouse/ent"
	"rouse/ent/fact"
	"rouse/ent/message"
	"rouse/ent/viewer"
	"rouse/store"
)

const (
	embeddingBatch = 32
	batchTimeout   = 2 * time.Minute
	// shift is how long a job starts new batches before it leaves the rest to another.
	shift = time.Minute
)

// embedJob embeds the passages that lack a vector of the model. Its kind and JSON form are a storage format.
type embedJob struct {
	Model string `json:"model"`
}

func (embedJob) Kind() string { return "embed" }

// InsertOpts lets the messages of one shift share a job. One that is lost with its node, or waits
// to be retried, then holds up nothing that is written after that shift.
func (embedJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{UniqueOpts: river.UniqueOpts{ByArgs: true, ByPeriod: shift, ByState: []rivertype.JobState{
		rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning, rivertype.JobStateScheduled, rivertype.JobStateRetryable,
	}}}
}

// Work registers the service's River workers, and gives it the way to add a job to the transaction in ctx.
func (s *Service) Work(workers *river.Workers, enqueue func(ctx context.Context, job river.JobArgs) error) {
	s.enqueue = enqueue
	river.AddWorker(workers, river.WorkFunc(s.workShift))
}

// SetEmbeddingModel has the provider embed everything, old and new, or with a nil model nothing more.
func (s *Service) SetEmbeddingModel(ctx context.Context, providerID uuid.UUID, model *string) (*ent.Provider, error) {
	var changed *ent.Provider
	err := s.db.Tx(ctx, func(ctx context.Context) (err error) {
		if changed, err = s.providers.SetEmbeddingModel(ctx, providerID, model); err != nil {
			return err
		}
		return s.scheduleEmbedding(viewer.System(ctx))
	})
	return changed, err
}

func (s *Service) scheduleEmbedding(ctx context.Context) error {
	embedder, err := s.embedder(ctx)
	if embedder == nil {
		return err
	}
	return s.enqueue(ctx, embedJob{Model: modelOf(embedder)})
}

func (s *Service) workShift(ctx context.Context, job *river.Job[embedJob]) error {
	if !s.embedding.TryLock() {
		return river.JobSnooze(time.Second)
	}
	defer s.embedding.Unlock()
	ctx = viewer.System(ctx)
	for end := time.Now().Add(shift); time.Now().Before(end); {
		embedder, err := s.embedder(ctx)
		if embedder == nil || modelOf(embedder) != job.Args.Model {
			return err
		}
		batch, err := s.unembedded(ctx, job.Args.Model)
		if err != nil {
			return err
		} else if len(batch) == 0 {
			break
		}
		if err := s.embedBatch(ctx, embedder, batch); err != nil {
			s.log.WithError(err).Warn("embedding failed, and will be tried again")
			return err
		}
	}
	// A passage that was stored while this job ran got no job of its own. Looking once more,
	// in the transaction that ends the job, leaves no moment at which one could be missed.
	return s.db.Tx(ctx, func(ctx context.Context) error {
		// The driver only names the type of transaction, which is the same on both databases.
		if _, err := river.JobCompleteTx[*riverdatabasesql.Driver, *sql.Tx](ctx, store.SQLTx(ctx), job); err != nil {
			return err
		}
		if left, err := s.unembedded(ctx, job.Args.Model); err != nil || len(left) == 0 {
			return err
		}
		return s.scheduleEmbedding(ctx)
	})
}

// unembedded reads the two ranges of the index on either side of the model, and so none of the work that is done.
func (s *Service) unembedded(ctx context.Context, model string) ([]passage, error) {
	return store.QuerySQL(ctx, s.db, func(p *passage) []any { return append(p.fields(), &p.scope) },
		"SELECT "+passageColumns+`, scope FROM search_passages WHERE id IN (
			SELECT * FROM (SELECT passage_id FROM search_vectors WHERE model < $1 ORDER BY model, scope, passage_id LIMIT $2) AS below
			UNION ALL
			SELECT * FROM (SELECT passage_id FROM search_vectors WHERE model > $1 ORDER BY model, scope, passage_id LIMIT $2) AS above
			LIMIT $2) ORDER BY id`, model, embeddingBatch)
}

func (s *Service) embedBatch(ctx context.Context, embedder *ent.Provider, batch []passage) error {
	whole, err := s.textsOf(ctx, batch)
	if err != nil {
		return err
	}
	batch = slices.DeleteFunc(batch, func(p passage) bool { return whole[p.source()] == "" })
	if len(batch) == 0 {
		return nil
	}
	texts := make([]string, len(batch))
	for i, p := range batch {
		texts[i] = whole[p.source()][p.start:p.end]
	}
	asking, cancel := context.WithTimeout(ctx, batchTimeout)
	defer cancel()
	vectors, err := s.embed(asking, embedder, texts)
	if errors.Is(err, errRefused) {
		vectors, err = s.embedSingly(asking, embedder, texts)
	}
	if err != nil {
		return err
	}
	return s.storeVectors(ctx, modelOf(embedder), batch, vectors)
}

// embedSingly gives no vector to a text that the provider refuses, so that it does not hold up
// the rest for ever. It first makes sure that the provider is not refusing everything.
func (s *Service) embedSingly(ctx context.Context, embedder *ent.Provider, texts []string) ([]vector, error) {
	if _, err := s.embed(ctx, embedder, []string{"hello"}); err != nil {
		return nil, err
	}
	vectors := make([]vector, len(texts))
	for i, text := range texts {
		switch one, err := s.embed(ctx, embedder, []string{text}); {
		case err == nil:
			vectors[i] = one[0]
		case !errors.Is(err, errRefused):
			return nil, err
		}
	}
	return vectors, nil
}

// textsOf returns the passages' whole texts by their ids, without those that were just deleted.
func (s *Service) textsOf(ctx context.Context, passages []passage) (map[uuid.UUID]string, error) {
	var ids []uuid.UUID
	for _, p := range passages {
		ids = append(ids, p.source())
	}
	messages, err := s.db.Message.Query().Where(message.IDIn(ids...)).All(ctx)
	if err != nil {
		return nil, err
	}
	facts, err := s.db.Fact.Query().Where(fact.IDIn(ids...)).All(ctx)
	texts := map[uuid.UUID]string{}
	for _, m := range messages {
		texts[m.ID] = m.Text
	}
	for _, f := range facts {
		texts[f.ID] = f.Text
	}
	return texts, err
}

// storeVectors replaces the passages' vectors and buckets. It passes over one that has been deleted.
func (s *Service) storeVectors(ctx context.Context, model string, batch []passage, vectors []vector) error {
	// This is worked out first, since on SQLite the transaction holds the only writer.
	entries := map[int64][][]any{}
	for i, p := range batch {
		if vectors[i] != nil {
			projected := vectors[i].project()
			sketch := projected.sketch()
			for _, bucket := range projected.buckets(p.scope, model, 0) {
				entries[p.id] = append(entries[p.id], []any{bucket, p.id, sketch})
			}
		}
	}
	return s.db.Tx(ctx, func(ctx context.Context) error {
		var stored []int64
		for i, p := range batch {
			updated, err := store.QuerySQL(ctx, s.db, column[int64],
				"UPDATE search_vectors SET model = $1, vector = $2 WHERE passage_id = $3 RETURNING passage_id", model, []byte(vectors[i]), p.id)
			if err != nil {
				return err
			}
			stored = append(stored, updated...)
		}
		if err := s.db.ExecSQL(ctx, "DELETE FROM search_buckets WHERE passage_id IN "+list(stored)); err != nil {
			return err
		}
		rows := s.db.Builder().Insert("search_buckets").Columns("bucket", "passage_id", "sketch")
		for _, id := range stored {
			for _, entry := range entries[id] {
				rows.Values(entry...)
			}
		}
		if statement, args := rows.Query(); len(args) > 0 {
			return s.db.ExecSQL(ctx, statement, args...)
		}
		return nil
	})
}

package runtime

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/promptrecord"
	"rouse/ent/viewer"
	"rouse/runtime/prompt"
)

func (e *execution) recordPrompt(ctx context.Context, built prompt.Prompt) error {
	redacted := slices.Clone(built)
	for i := range redacted {
		redacted[i].Text = e.secrets.String(redacted[i].Text)
	}
	sections, err := json.Marshal(redacted)
	if err != nil {
		return err
	}
	return e.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		if _, err := e.db.PromptRecord.Delete().Where(promptrecord.RunID(e.run.ID)).Exec(ctx); err != nil {
			return err
		}
		return e.db.PromptRecord.Create().SetRunID(e.run.ID).SetSections(sections).Exec(ctx)
	})
}

// PromptOfEach returns what each run was told, or nothing for one that has not started. It takes it that the viewer may read them.
func (d *Dispatcher) PromptOfEach(ctx context.Context, runs []*ent.Run) ([][]*domain.PromptSection, error) {
	ids := batch.Map(runs, func(r *ent.Run) uuid.UUID { return r.ID })
	records, err := d.db.PromptRecord.Query().Where(promptrecord.RunIDIn(ids...)).All(viewer.System(ctx))
	if err != nil {
		return nil, err
	}
	prompts := map[uuid.UUID][]*domain.PromptSection{}
	for _, record := range records {
		var sections []*domain.PromptSection
		if err := json.Unmarshal(record.Sections, &sections); err != nil {
			return nil, err
		}
		prompts[record.RunID] = sections
	}
	return batch.Map(ids, func(id uuid.UUID) []*domain.PromptSection { return prompts[id] }), nil
}

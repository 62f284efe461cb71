package runtime

import (
	"context"
	"encoding/json"
	"slices"

	"rouse/domain"
	"rouse/ent"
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

// Prompt returns what a run was told, or nothing before it has started.
func (d *Dispatcher) Prompt(ctx context.Context, r *ent.Run) (sections []*domain.PromptSection, err error) {
	record, err := d.db.PromptRecord.Query().Where(promptrecord.RunID(r.ID)).Only(viewer.System(ctx))
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	err = json.Unmarshal(record.Sections, &sections)
	return sections, err
}

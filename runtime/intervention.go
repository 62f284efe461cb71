package runtime

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/intervention"
	"rouse/ent/predicate"
)

// maxInterventions is how many of the newest a prompt tells of.
const maxInterventions = 5

// interventions tells what people did, oldest first, and how the worktrees differ since the first of that. last is zero if they did nothing.
func (e *execution) interventions(ctx context.Context, which predicate.Intervention) (notices []string, last uuid.UUID, err error) {
	rows, err := e.db.Intervention.Query().Where(intervention.ConversationID(e.conversation.ID), which).
		Order(ent.Desc(intervention.FieldID)).Limit(maxInterventions).All(ctx)
	if err != nil || len(rows) == 0 {
		return nil, last, err
	}
	var since *uuid.UUID
	for _, row := range slices.Backward(rows) {
		notices, since = append(notices, row.Text), cmp.Or(since, row.SinceID)
	}
	if since != nil {
		notices[len(notices)-1] += "\n" + e.changesSince(ctx, *since)
	}
	return notices, rows[0].ID, nil
}

func (e *execution) changesSince(ctx context.Context, since uuid.UUID) string {
	e.checkpoint(ctx, domain.CheckpointFound)
	now, err := e.parts.Checkpoints.Latest(ctx, e.conversation.ID)
	var changes string
	if err == nil && now != nil {
		changes, err = e.parts.Checkpoints.Summary(ctx, since, now.ID)
	}
	switch {
	case err != nil:
		e.warn(err, "Cannot tell what a person changed")
		return "The server could not tell what changed, so look at the worktrees again."
	case changes == "":
		return "The worktrees are as they were."
	}
	return "What changed in the worktrees:\n" + changes
}

package journal

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"rouse/ent/viewer"
)

// Reaction is called in the transaction that publishes a domain event, as the system viewer, with the workspace's row locked.
// It must be quick and take no other lock, so it leaves real work to a job.
type Reaction func(ctx context.Context, workspaceID uuid.UUID, notice Notice) error

// OnPublish adds a reaction. It is for start-up, before anything is published.
func (j *Journal) OnPublish(react Reaction) { j.reactions = append(j.reactions, react) }

// Publish adds a domain event at the end of the transaction in ctx, so that the workspace is always the last row to be locked.
func (j *Journal) Publish(ctx context.Context, workspaceID uuid.UUID, kind NoticeType, subjectID uuid.UUID, facts any) error {
	data, err := json.Marshal(facts)
	if err != nil {
		return err
	}
	return j.db.Last(ctx, func(ctx context.Context) error {
		ctx = viewer.System(ctx)
		seq, err := j.nextNotice(ctx, workspaceID)
		if err != nil {
			return err
		}
		j.db.Notify(ctx, workspaceTopic(workspaceID))
		notice := Notice{Seq: seq, At: now(), Type: kind, SubjectID: subjectID, Data: data}
		err = j.db.DomainEvent.Create().SetWorkspaceID(workspaceID).SetSeq(notice.Seq).
			SetType(string(kind)).SetSubjectID(subjectID).SetAt(notice.At).SetData(data).Exec(ctx)
		for _, react := range j.reactions {
			if err == nil {
				err = react(ctx, workspaceID, notice)
			}
		}
		return err
	})
}

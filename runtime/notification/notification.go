// Package notification tells each person of the domain events that concern them.
package notification

import (
	"context"
	"iter"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	row "rouse/ent/notification"
	"rouse/ent/viewer"
	"rouse/ent/workspace"
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/store"
)

const (
	// maxKept is for one person in one workspace.
	maxKept  = 500
	pageSize = 100
)

// Service makes notifications in the transactions that publish their events, so each is made once.
type Service struct{ db *store.DB }

// New registers the service's reaction with log.
func New(db *store.DB, log *journal.Journal) *Service {
	s := &Service{db: db}
	log.OnPublish(s.notify)
	return s
}

func topic(workspaceID, userID uuid.UUID) string {
	return "notifications:" + workspaceID.String() + ":" + userID.String()
}

const pruneSQL = `DELETE FROM notifications WHERE workspace_id = $1 AND user_id = $2 AND seq <=
	(SELECT seq FROM notifications WHERE workspace_id = $1 AND user_id = $2 ORDER BY seq DESC LIMIT 1 OFFSET $3)`

func (s *Service) notify(ctx context.Context, workspaceID uuid.UUID, notice journal.Notice) error {
	d, err := s.draft(ctx, workspaceID, notice)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	for _, userID := range d.to {
		err := s.db.Notification.Create().SetWorkspaceID(workspaceID).SetUserID(userID).SetSeq(notice.Seq).
			SetKind(d.kind).SetText(d.text).SetSubjectID(d.subjectID).SetNillableConversationID(d.conversationID).Exec(ctx)
		if err != nil {
			return err
		}
		if err := s.db.ExecSQL(ctx, pruneSQL, workspaceID, userID, maxKept); err != nil {
			return err
		}
		s.db.Notify(ctx, topic(workspaceID, userID))
	}
	return nil
}

// MarkRead marks the viewer's own: those among ids, or all if ids is nil. It returns how many were unread.
func (s *Service) MarkRead(ctx context.Context, workspaceID uuid.UUID, ids []uuid.UUID) (int, error) {
	if err := viewer.Require(ctx, workspaceID, domain.RoleViewer); err != nil {
		return 0, err
	}
	if len(ids) > maxKept {
		return 0, fault.New(fault.LimitExceeded, "ids is limited to %d", maxKept)
	}
	update := s.db.Notification.Update().Where(row.WorkspaceID(workspaceID), row.UserID(viewer.From(ctx).UserID), row.ReadAtIsNil())
	if ids != nil {
		update.Where(row.IDIn(ids...))
	}
	return update.SetReadAt(time.Now().UTC()).Save(viewer.System(ctx))
}

// Follow yields the viewer's notifications numbered above after, once and in order, until the workspace is deleted.
// The workspace's lock makes them commit in that order. The caller checks that the viewer may read the workspace.
func (s *Service) Follow(ctx context.Context, workspaceID uuid.UUID, after int) iter.Seq2[*ent.Notification, error] {
	userID := viewer.From(ctx).UserID
	return func(yield func(*ent.Notification, error) bool) {
		watch := s.db.Watch(topic(workspaceID, userID))
		defer watch.Close()
		for ctx := viewer.System(ctx); ctx.Err() == nil; {
			changed := watch.Changed()
			page, err := s.db.Notification.Query().Where(row.WorkspaceID(workspaceID), row.UserID(userID), row.SeqGT(after)).
				Order(row.BySeq()).Limit(pageSize).All(ctx)
			exists := true
			if err == nil && len(page) == 0 {
				exists, err = s.db.Workspace.Query().Where(workspace.ID(workspaceID)).Exist(ctx)
			}
			if err != nil {
				yield(nil, err)
			}
			if err != nil || !exists {
				return
			}
			for _, n := range page {
				if after = n.Seq; !yield(n, nil) {
					return
				}
			}
			if len(page) < pageSize {
				select {
				case <-changed:
				case <-ctx.Done():
				}
			}
		}
		yield(nil, context.Cause(ctx))
	}
}

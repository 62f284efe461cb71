package approval

import (
	"context"
	"iter"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	row "rouse/ent/approval"
	"rouse/ent/approver"
	"rouse/ent/conversation"
	"rouse/ent/member"
	"rouse/ent/run"
	"rouse/ent/user"
	"rouse/ent/viewer"
	"rouse/ent/worker"
	"rouse/runtime/journal"
)

// Attend makes the viewer an approver, and returns the pending requests, then each new one and each change
// of status. conversationID may be nil. The caller must range over the result once: the attendance ends with it.
func (s *Service) Attend(ctx context.Context, workspaceID uuid.UUID, conversationID *uuid.UUID) (func(context.Context) iter.Seq2[*ent.Approval, error], error) {
	workspace, err := s.db.Workspace.Get(ctx, workspaceID)
	if err != nil {
		return nil, err
	}
	covered := row.WorkspaceID(workspaceID)
	if conversationID != nil {
		if _, err := workspace.QueryConversations().Where(conversation.ID(*conversationID)).OnlyID(ctx); err != nil {
			return nil, err
		}
		covered = row.HasRunWith(run.ConversationID(*conversationID))
	}
	// Neither change to the row is cut short, so that none is left behind.
	lasting := viewer.System(context.WithoutCancel(ctx))
	seat, err := s.db.Approver.Create().SetWorkspaceID(workspaceID).SetNillableConversationID(conversationID).
		SetUserID(viewer.From(ctx).UserID).SetWorkerID(s.nodeID).Save(lasting)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) iter.Seq2[*ent.Approval, error] {
		return func(yield func(*ent.Approval, error) bool) {
			// A seat that cannot be deleted only makes requests wait for their time-out.
			defer func() { _ = s.db.Approver.DeleteOneID(seat.ID).Exec(lasting) }()
			if err := s.follow(ctx, workspace, s.db.Approval.Query().Where(covered), yield); err != nil {
				yield(nil, err)
			}
		}
	}, nil
}

// follow starts from the workspace's number as it was before the pending requests were read, so it misses none.
func (s *Service) follow(ctx context.Context, workspace *ent.Workspace, covered *ent.ApprovalQuery, yield func(*ent.Approval, error) bool) error {
	open, err := covered.Clone().Where(pending).Order(row.ByID()).All(ctx)
	if err != nil {
		return err
	}
	shown := map[uuid.UUID]bool{}
	for _, request := range open {
		if shown[request.ID] = true; !yield(request, nil) {
			return nil
		}
	}
	for notice, err := range s.journal.FollowWorkspace(ctx, workspace, workspace.LastSeq) {
		if err != nil {
			return err
		}
		isNew := notice.Type == journal.ApprovalRequested && !shown[notice.SubjectID]
		if !isNew && notice.Type != journal.ApprovalDecided {
			continue
		}
		request, err := covered.Clone().Where(row.ID(notice.SubjectID)).WithDecidedBy().Only(ctx)
		if ent.IsNotFound(err) {
			continue
		} else if err != nil {
			return err
		}
		if isNew {
			// Its answer may be stored by now, and has a notice of its own.
			request.Status, request.DecidedAt, request.DecidedByID, request.Edges.DecidedBy = domain.ApprovalPending, nil, nil, nil
		}
		if !yield(request, nil) {
			return nil
		}
	}
	return nil
}

// hasApprover counts the subscriptions that cover the run, on living nodes, of people who may answer.
func (s *Service) hasApprover(ctx context.Context, r *ent.Run) (bool, error) {
	living, err := s.db.Worker.Query().Where(worker.Or(worker.ID(s.nodeID), worker.LeaseUntilGT(time.Now().UTC()))).IDs(ctx)
	if err != nil {
		return false, err
	}
	var connected []uuid.UUID
	err = s.db.Approver.Query().Where(approver.WorkspaceID(r.WorkspaceID), approver.WorkerIDIn(living...),
		approver.Or(approver.ConversationIDIsNil(), approver.ConversationID(r.ConversationID))).
		Unique(true).Select(approver.FieldUserID).Scan(ctx, &connected)
	if err != nil {
		return false, err
	}
	return s.db.User.Query().Where(user.IDIn(connected...), user.Or(
		user.ServerOwner(true), user.HasMembershipsWith(member.WorkspaceID(r.WorkspaceID), member.RoleNEQ(domain.RoleViewer)),
	)).Exist(ctx)
}

func (s *Service) forgetApprovers(ctx context.Context) error {
	_, err := s.db.Approver.Delete().Where(approver.WorkerID(s.nodeID)).Exec(ctx)
	return err
}

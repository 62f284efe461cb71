// Package approval puts a run's questions to people. A request is stored before anyone
// sees it, and any node can take its answer.
package approval

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	row "rouse/ent/approval"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/internal/held"
	"rouse/runtime/journal"
	"rouse/store"
)

// Service is one node's share of the work.
type Service struct {
	db      *store.DB
	journal *journal.Journal
	nodeID  uuid.UUID
}

var pending = row.StatusEQ(domain.ApprovalPending)

// Open forgets the approvers that this node had before it last stopped.
func Open(ctx context.Context, db *store.DB, log *journal.Journal, nodeID uuid.UUID) (*Service, error) {
	s := &Service{db: db, journal: log, nodeID: nodeID}
	return s, s.forgetApprovers(viewer.System(ctx))
}

func topic(id uuid.UUID) string { return "approval:" + id.String() }

// Request stores a pending request of a run that this node holds. It returns nil if
// nobody could answer: no approver is connected, and the workspace does not wait for one.
func (s *Service) Request(ctx context.Context, r *ent.Run, summary, reason string) (request *ent.Approval, err error) {
	ctx = viewer.System(ctx)
	wait, err := s.patience(ctx, r)
	if wait == 0 || err != nil {
		return nil, err
	}
	err = held.Tx(ctx, s.db, s.journal, r, func(ctx context.Context) error {
		request, err = s.db.Approval.Create().SetWorkspaceID(r.WorkspaceID).SetRunID(r.ID).SetSummary(summary).SetReason(reason).
			SetStatus(domain.ApprovalPending).SetExpiresAt(time.Now().UTC().Add(wait)).Save(ctx)
		if err != nil {
			return err
		}
		return s.journal.Publish(ctx, r.WorkspaceID, journal.ApprovalRequested, request.ID, map[string]any{"runID": r.ID, "status": request.Status})
	})
	return request, err
}

// patience is how long a request made now would wait.
func (s *Service) patience(ctx context.Context, r *ent.Run) (time.Duration, error) {
	workspace, err := s.db.Workspace.Get(ctx, r.WorkspaceID)
	if err != nil {
		return 0, err
	}
	seconds := workspace.UnattendedApprovalSeconds
	attended, err := s.hasApprover(ctx, r)
	if attended {
		seconds = max(seconds, workspace.ApprovalTimeoutSeconds)
	}
	return time.Duration(seconds) * time.Second, err
}

// Await returns the request once it is no longer pending. It expires when its time runs out
// or ctx ends, so that nobody can approve an action that is no longer waiting.
func (s *Service) Await(ctx context.Context, request *ent.Approval) (*ent.Approval, error) {
	watch := s.db.Watch(topic(request.ID))
	defer watch.Close()
	waiting, cancel := context.WithDeadline(ctx, request.ExpiresAt)
	defer cancel()
	ctx = viewer.System(context.WithoutCancel(ctx))
	for {
		changed := watch.Changed()
		current, err := s.db.Approval.Query().Where(row.ID(request.ID)).WithDecidedBy().Only(ctx)
		if err == nil && current.Status != domain.ApprovalPending || err != nil && !store.Transient(err) {
			return current, err
		}
		select {
		case <-changed:
		case <-waiting.Done():
			if err := s.settle(ctx, domain.ApprovalExpired, nil, request); err != nil {
				return nil, err
			}
		}
	}
}

// Decide gives the viewer's answer.
func (s *Service) Decide(ctx context.Context, id uuid.UUID, approve bool) (*ent.Approval, error) {
	request, err := s.db.Approval.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, request.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	answer := domain.ApprovalDenied
	if approve {
		answer = domain.ApprovalApproved
	}
	if time.Now().Before(request.ExpiresAt) {
		err = s.settle(ctx, answer, &viewer.From(ctx).UserID, request)
	} else {
		err = s.settle(ctx, domain.ApprovalExpired, nil, request)
	}
	if err != nil {
		return nil, err
	}
	if request, err = s.db.Approval.Get(ctx, id); err == nil && request.Status != answer {
		return nil, fault.New(fault.Conflict, "the request is %s already", strings.ToLower(string(request.Status)))
	}
	return request, err
}

// Pending returns a run's open requests, oldest first.
func (s *Service) Pending(ctx context.Context, runID uuid.UUID) ([]*ent.Approval, error) {
	return s.db.Approval.Query().Where(row.RunID(runID), pending).Order(row.ByID()).All(ctx)
}

// ExpireAll ends the open requests of a run, in the transaction that closes it.
func (s *Service) ExpireAll(ctx context.Context, runID uuid.UUID) error {
	open, err := s.Pending(ctx, runID)
	if err != nil || len(open) == 0 {
		return err
	}
	return s.settle(ctx, domain.ApprovalExpired, nil, open...)
}

// settle does nothing to a request that is no longer pending: the first answer stands.
func (s *Service) settle(ctx context.Context, status domain.ApprovalStatus, by *uuid.UUID, requests ...*ent.Approval) error {
	return s.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		var settled []*ent.Approval
		for _, request := range requests {
			count, err := s.db.Approval.Update().Where(row.ID(request.ID), pending).
				SetStatus(status).SetNillableDecidedByID(by).SetDecidedAt(time.Now().UTC()).Save(ctx)
			if err != nil {
				return err
			} else if count > 0 {
				settled = append(settled, request)
			}
		}
		// Publishing locks the workspace, which comes after every request, as it does for a person's answer.
		for _, request := range settled {
			s.db.Notify(ctx, topic(request.ID))
			facts := map[string]any{"runID": request.RunID, "status": status, "userID": by}
			if err := s.journal.Publish(ctx, request.WorkspaceID, journal.ApprovalDecided, request.ID, facts); err != nil {
				return err
			}
		}
		return nil
	})
}

package checkpoint

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/predicate"
	"rouse/ent/run"
	"rouse/fault"
	"rouse/runtime/worktree"
)

var errElsewhere = fault.New(fault.Conflict, "the conversation has moved to another node")

func (s *Service) holds(c *ent.Conversation) bool {
	return c.WorkerID != nil && *c.WorkerID == s.nodeID
}

// requireStill fails with Conflict unless the worktrees are on this node and no run can change them.
// The caller holds the history's lock, which a run that starts afterwards waits for in its first Take.
func (s *Service) requireStill(ctx context.Context, conversationID uuid.UUID) (*ent.Conversation, error) {
	c, err := s.db.Conversation.Get(ctx, conversationID)
	if err != nil {
		return nil, err
	}
	if !s.holds(c) {
		return nil, errElsewhere
	}
	writing, err := s.hasWriter(ctx, c.ID)
	if writing {
		return nil, fault.New(fault.Conflict, "a run is writing to the worktrees: stop it, or wait for its end")
	}
	return c, err
}

// atRest returns nil unless this node has all of the conversation's current worktrees, and no run can change them.
// It needs the history's lock.
func (s *Service) atRest(ctx context.Context, conversationID uuid.UUID) (*ent.Conversation, []worktree.Tree, error) {
	c, err := s.requireStill(ctx, conversationID)
	if fault.CodeOf(err) == fault.Conflict {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	trees, err := s.trees(ctx, c.ID)
	if history := s.worktrees.History(c.ID); err != nil || !history.IsCurrent(c.Holding) || len(history.Absent(trees)) > 0 {
		return nil, nil, err
	}
	return c, trees, nil
}

// hasWriter reports whether a run that can change the worktrees is under way, among those that match.
func (s *Service) hasWriter(ctx context.Context, conversationID uuid.UUID, among ...predicate.Run) (bool, error) {
	running, err := s.db.Run.Query().Where(run.ConversationID(conversationID), run.StatusEQ(domain.RunRunning)).Where(among...).Select(run.FieldMode).All(ctx)
	return slices.ContainsFunc(running, func(r *ent.Run) bool { return r.Mode.Writes() }), err
}

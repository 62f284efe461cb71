package checkpoint

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/runtime/worktree"
)

// Merged is what became of the work that waited to be merged into a conversation.
type Merged struct {
	// Left still waits, and is tried again before whatever runs next.
	Left  []worktree.Unmerged
	Notes []string
	// sources maps a conversation to the checkpoint that was read, which is zero if it has none.
	sources map[uuid.UUID]uuid.UUID
}

// Merge brings in the latest checkpoint of each conversation in c's MergeIds, unless a run other than runID
// is writing. For handOver see worktree.History.Merge. It is for the server, on the node that holds c.
func (s *Service) Merge(ctx context.Context, c *ent.Conversation, runID uuid.UUID, handOver bool) (*Merged, error) {
	ctx = viewer.System(ctx)
	merged, history := &Merged{sources: map[uuid.UUID]uuid.UUID{}}, s.worktrees.History(c.ID)
	unlock, err := history.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if c, err = s.db.Conversation.Get(ctx, c.ID); err != nil || len(c.MergeIds) == 0 {
		return merged, err
	}
	if writing, err := s.hasWriter(ctx, c.ID, run.IDNEQ(runID)); err != nil || writing {
		return merged, err
	}
	trees, err := s.trees(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	incoming, err := s.incoming(ctx, c, trees, merged)
	if err != nil {
		return nil, err
	}
	found := taking{trees: trees, reason: domain.CheckpointFound}
	before, err := s.take(ctx, c, found)
	if err != nil {
		return nil, err
	}
	// A stop must not leave the worktrees half way.
	ctx = context.WithoutCancel(ctx)
	if merged.Left, err = history.Merge(ctx, trees, before.Checkpoint.Snapshots, incoming, handOver); err != nil {
		return nil, err
	}
	if _, err := s.take(ctx, c, found); err != nil {
		return nil, err
	}
	for _, in := range incoming {
		if !merged.waitsFor(in.ConversationID) {
			merged.Notes = append(merged.Notes, fmt.Sprintf("The work of %.200q is merged into the worktrees.", in.Title))
		}
	}
	return merged, s.strikeOff(ctx, c.ID, merged)
}

func (m *Merged) waitsFor(id uuid.UUID) bool {
	return slices.ContainsFunc(m.Left, func(u worktree.Unmerged) bool { return u.ConversationID == id })
}

// incoming brings the sources' snapshots to this node.
func (s *Service) incoming(ctx context.Context, c *ent.Conversation, trees []worktree.Tree, merged *Merged) (all []worktree.Incoming, err error) {
	for _, id := range c.MergeIds {
		merged.sources[id] = uuid.Nil
		source, err := s.db.Conversation.Query().Where(conversation.ID(id), conversation.WorkspaceID(c.WorkspaceID)).Only(ctx)
		if ent.IsNotFound(err) {
			merged.Notes = append(merged.Notes, fmt.Sprintf("The work of conversation %s is not merged, because it has been deleted.", id))
			continue
		} else if err != nil {
			return nil, err
		}
		latest, err := s.Latest(ctx, id)
		if err != nil {
			return nil, err
		} else if latest == nil {
			continue
		}
		in := worktree.Incoming{ConversationID: id, Title: *cmp.Or(source.Title, new(id.String()))}
		for _, snapshot := range latest.Snapshots {
			if !hasRepo(trees, snapshot.RepoID) {
				merged.Notes = append(merged.Notes, fmt.Sprintf("What %.200q has in %q is not merged, because that is no worktree here.", in.Title, snapshot.Name))
				continue
			}
			if err := s.catchUp(ctx, latest, snapshot); err != nil {
				return nil, err
			}
			in.Snapshots = append(in.Snapshots, snapshot)
		}
		merged.sources[id], all = latest.ID, append(all, in)
	}
	return all, nil
}

// Settle takes out of Left what an agent has merged by the checkpoint at. It is for the server.
func (s *Service) Settle(ctx context.Context, merged *Merged, at *ent.Checkpoint) error {
	history := s.worktrees.History(at.ConversationID)
	merged.Left = slices.DeleteFunc(merged.Left, func(u worktree.Unmerged) bool {
		return history.Contains(ctx, worktree.SnapshotOf(at.Snapshots, u.RepoID), u.Commit)
	})
	return s.strikeOff(viewer.System(ctx), at.ConversationID, merged)
}

// strikeOff takes the merged sources out of MergeIds. One with a newer checkpoint stays, since it may have been asked for again.
func (s *Service) strikeOff(ctx context.Context, conversationID uuid.UUID, merged *Merged) error {
	return s.db.Tx(ctx, func(ctx context.Context) error {
		locked, err := s.journal.Lock(ctx, conversationID)
		if err != nil {
			return err
		}
		waiting := []uuid.UUID{}
		for _, id := range locked.MergeIds {
			latest, err := s.Latest(ctx, id)
			if err != nil {
				return err
			}
			if read, known := merged.sources[id]; !known || merged.waitsFor(id) || latest != nil && latest.ID != read {
				waiting = append(waiting, id)
			}
		}
		return s.db.Conversation.UpdateOneID(conversationID).SetMergeIds(waiting).Exec(ctx)
	})
}

// Tidy undoes what the server's own commands have written since a checkpoint, and records none of it.
// Ignored files stay. So does everything once a person has taken over, since some of it may be theirs.
func (s *Service) Tidy(ctx context.Context, since *ent.Checkpoint) error {
	ctx = viewer.System(ctx)
	history := s.worktrees.History(since.ConversationID)
	unlock, err := history.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	c, err := s.db.Conversation.Get(ctx, since.ConversationID)
	if err != nil || c.TakenOverAt != nil {
		return err
	}
	trees, err := s.trees(ctx, c.ID)
	if err != nil {
		return err
	}
	if err := history.Tidy(ctx, trees, since.Snapshots); err != nil {
		return err
	}
	// A read-only run may have taken a checkpoint meanwhile, which must not stay the latest.
	_, err = s.take(ctx, c, taking{trees: trees, reason: domain.CheckpointFound})
	return err
}

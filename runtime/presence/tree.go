package presence

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/store"
)

const (
	maxTreeRuns = 1000
	// maxAncestors keeps a late round of a long loop within its own tree.
	maxAncestors = maxTreeRuns / 2
)

// RunTreeEntry is the GraphQL type of that name.
type RunTreeEntry struct {
	Run      *ent.Run
	AboveID  *uuid.UUID
	Relation domain.RunRelation
	Depth    int
}

// RunTree lists the tree that a run is in, depth first. Of one that is too large, the deepest runs are left out.
func (s *Service) RunTree(ctx context.Context, runID uuid.UUID) ([]*RunTreeEntry, error) {
	if _, err := s.db.Run.Query().Where(run.ID(runID)).OnlyID(ctx); err != nil {
		return nil, err
	}
	outline, err := s.outline(ctx, runID)
	if err != nil {
		return nil, err
	}
	return s.fill(ctx, outline)
}

// node is as much of a run as tells whether its tree has changed.
type node struct {
	id               uuid.UUID
	status, liveness string
}

// aboveSQL is the run above r. It goes by the same order as above.
const aboveSQL = `COALESCE(r.spawned_by_id, r.parent_run_id, r.retry_of_id, r.caused_by_id)`

// A run refers only to older ones of its own workspace, so neither walk meets a cycle or another tenant.
const outlineSQL = `WITH RECURSIVE up(id, above, height) AS (
	SELECT r.id, ` + aboveSQL + `, 0 FROM runs r WHERE r.id = $1
	UNION ALL
	SELECT r.id, ` + aboveSQL + `, up.height + 1 FROM up JOIN runs r ON r.id = up.above WHERE up.height < $2
), down(id, status, liveness) AS (
	SELECT r.id, r.status, r.liveness FROM runs r WHERE r.id = (SELECT id FROM up ORDER BY height DESC LIMIT 1)
	UNION ALL
	SELECT r.id, r.status, r.liveness FROM down JOIN runs r
	ON r.spawned_by_id = down.id OR r.parent_run_id = down.id OR r.retry_of_id = down.id OR r.caused_by_id = down.id
	WHERE ` + aboveSQL + ` = down.id
) SELECT id, status, liveness FROM down LIMIT $3`

// outline starts with the root. It is empty once the run has been deleted.
func (s *Service) outline(ctx context.Context, runID uuid.UUID) ([]node, error) {
	fields := func(n *node) []any { return []any{&n.id, &n.status, &n.liveness} }
	return store.QuerySQL(ctx, s.db, fields, outlineSQL, runID, maxAncestors, maxTreeRuns)
}

func (s *Service) fill(ctx context.Context, outline []node) ([]*RunTreeEntry, error) {
	ids := make([]uuid.UUID, len(outline))
	for i, n := range outline {
		ids[i] = n.id
	}
	runs, err := s.db.Run.Query().Where(run.IDIn(ids...)).All(viewer.System(ctx))
	slices.SortFunc(runs, oldestFirst)
	var roots []*RunTreeEntry
	below := map[uuid.UUID][]*RunTreeEntry{}
	for _, r := range runs {
		if r.ID == ids[0] {
			roots = append(roots, &RunTreeEntry{Run: r, Relation: domain.RelationRoot})
		} else if id, relation := above(r); id != nil {
			below[*id] = append(below[*id], &RunTreeEntry{Run: r, AboveID: id, Relation: relation})
		}
	}
	tree := make([]*RunTreeEntry, 0, len(runs))
	var place func([]*RunTreeEntry, int)
	place = func(peers []*RunTreeEntry, depth int) {
		for _, entry := range peers {
			entry.Depth, tree = depth, append(tree, entry)
			place(below[entry.Run.ID], depth+1)
		}
	}
	place(roots, 0)
	return tree, err
}

func above(r *ent.Run) (*uuid.UUID, domain.RunRelation) {
	switch {
	case r.SpawnedByID != nil:
		return r.SpawnedByID, domain.RelationSubagent
	case r.ParentRunID != nil:
		return r.ParentRunID, domain.RelationAttempt
	case r.RetryOfID != nil:
		return r.RetryOfID, domain.RelationRetry
	default:
		return r.CausedByID, domain.RelationCaused
	}
}

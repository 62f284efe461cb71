package pipeline

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"rouse/domain"
	"rouse/ent"
)

func TestAFailedBlockerHoldsChildrenAndParentsButNotSiblings(t *testing.T) {
	under := func(parent *ent.Ticket) *ent.Ticket {
		child := &ent.Ticket{ID: uuid.New(), Status: domain.TicketOpen, ParentID: &parent.ID}
		parent.Edges.Children = append(parent.Edges.Children, child)
		return child
	}
	root := &ent.Ticket{ID: uuid.New(), Status: domain.TicketInProgress}
	failed, blocked, sibling := under(root), under(root), under(root)
	failed.Status, blocked.Edges.Blockers = domain.TicketFailed, []*ent.Ticket{failed}
	child := under(blocked)

	assert.Equal(t, map[uuid.UUID]bool{root.ID: true, blocked.ID: true, child.ID: true}, stuckAmong([]*ent.Ticket{child, root, sibling, blocked, failed}))
}

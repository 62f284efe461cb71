package runtime

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
)

// ClusterNode is the GraphQL type of that name.
type ClusterNode struct {
	ID              uuid.UUID
	Host, Version   string
	Role            domain.NodeRole
	Alive, Draining bool
	Running         int
}

func (d *Dispatcher) ClusterNodes(ctx context.Context) ([]*ClusterNode, error) { panic("todo") }

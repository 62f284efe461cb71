package runtime

import (
	"context"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/ent/worker"
	"rouse/runtime/exchange"
)

// ClusterNodes is for the server owner. A node's id begins with the time of its first start.
func (d *Dispatcher) ClusterNodes(ctx context.Context) ([]*exchange.ClusterNode, error) {
	if err := viewer.RequireServerOwner(ctx, "list the nodes"); err != nil {
		return nil, err
	}
	ctx = viewer.System(ctx)
	rows, err := d.db.Worker.Query().Order(worker.ByID()).All(ctx)
	if err != nil {
		return nil, err
	}
	nodes := make([]*exchange.ClusterNode, len(rows))
	for i, row := range rows {
		running, err := d.db.Run.Query().Where(topLevel, run.StatusEQ(domain.RunRunning), run.WorkerID(row.ID)).Count(ctx)
		if err != nil {
			return nil, err
		}
		nodes[i] = &exchange.ClusterNode{ID: row.ID, Host: row.Host, Version: row.Version, Role: row.Role, Alive: alive(row), Draining: alive(row) && row.Draining, Running: running}
	}
	return nodes, nil
}

func alive(node *ent.Worker) bool { return node.LeaseUntil.After(time.Now()) }

func takesRuns(node *ent.Worker) bool {
	return alive(node) && !node.Draining && node.Role != domain.NodeApi
}

// join takes the lease, and replaces what an earlier life of this node said of itself.
func (d *Dispatcher) join(ctx context.Context) error {
	if err := d.renewLease(ctx); err != nil {
		return err
	}
	return d.db.Worker.UpdateOneID(d.settings.NodeID).
		SetHost(d.settings.Host).SetVersion(d.settings.Version).SetRole(d.settings.Role).SetDraining(false).Exec(ctx)
}

// leave gives the lease back, so that no other node has to wait for its end.
func (d *Dispatcher) leave(ctx context.Context) {
	if err := d.db.Worker.Update().Where(worker.ID(d.settings.NodeID)).SetDraining(true).SetLeaseUntil(time.Now().UTC()).Exec(ctx); err != nil {
		d.parts.Log.WithError(err).Warn("Cannot give the lease back")
	}
	d.db.Notify(ctx, workTopic)
}

// Package runtime is the dispatcher. It turns wakes into runs, claims them for this node,
// prepares their worktrees and prompts, runs them, and closes them.
package runtime

import (
	"context"
	"database/sql"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
	"github.com/sirupsen/logrus"
	"golang.org/x/sync/semaphore"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/account"
	"rouse/runtime/approval"
	"rouse/runtime/audit"
	"rouse/runtime/budget"
	"rouse/runtime/catalog"
	"rouse/runtime/checkpoint"
	"rouse/runtime/credential"
	"rouse/runtime/deliverable"
	"rouse/runtime/journal"
	"rouse/runtime/memory"
	"rouse/runtime/model"
	"rouse/runtime/notebook"
	"rouse/runtime/notification"
	"rouse/runtime/orchestration"
	"rouse/runtime/pipeline"
	"rouse/runtime/policy"
	"rouse/runtime/presence"
	"rouse/runtime/question"
	"rouse/runtime/sandbox"
	"rouse/runtime/schedule"
	"rouse/runtime/secret"
	"rouse/runtime/skill"
	"rouse/runtime/space"
	"rouse/runtime/ticket"
	"rouse/runtime/worktree"
	"rouse/store"
)

// Parts are what a dispatcher works with.
type Parts struct {
	DB             *store.DB
	Log            *logrus.Logger
	Journal        *journal.Journal
	Secrets        *secret.Box
	Accounts       *account.Service
	Audit          *audit.Log
	Catalog        *catalog.Service
	Spaces         *space.Service
	Policy         *policy.Service
	Approvals      *approval.Service
	Budgets        *budget.Service
	Checkpoints    *checkpoint.Service
	Deliverables   *deliverable.Service
	Memory         *memory.Service
	Notebook       *notebook.Service
	Questions      *question.Service
	Tickets        *ticket.Service
	Schedules      *schedule.Service
	Pipelines      *pipeline.Service
	Orchestrations *orchestration.Service
	Presence       *presence.Service
	Notifications  *notification.Service
	Skills         *skill.Service
	Forge          *credential.Broker
	Worktrees      *worktree.Manager
	Sandbox        sandbox.Backend
	// Drivers holds the adapters by name.
	Drivers map[string]*Driver
	Clock   Clock
	// Connect returns the client for a provider. authorize is nil if it takes no credential.
	Connect func(endpoint catalog.Endpoint, authorize func(context.Context, http.Header) error) model.Provider
	// Resolve and Dial are the egress proxy's network.
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	Demo    Demo
}

// Settings are what the server's owner chose for this node.
type Settings struct {
	NodeID uuid.UUID
	Role   domain.NodeRole
	// Host and Version tell the server owner which node this is.
	Host, Version string
	// MaxRuns is how many runs this node holds at once.
	MaxRuns int
	// Lease is how long other nodes wait for this one before they close its runs as lost.
	Lease time.Duration
	// MaxHops is how many wakes in a row agents may cause with no person among them.
	MaxHops int
	Keep    Retention
	// RetryDelay is the unit of every back-off.
	RetryDelay time.Duration
	// AgentEmailDomain ends the address in agents' commits.
	AgentEmailDomain string
	// CallerEnv lists the variables that a message may set.
	CallerEnv []string
	// VisiblePaths can be read inside a sandbox, and HiddenPaths cannot.
	VisiblePaths, HiddenPaths []string
	// AllowedHosts may be reached from every workspace. PrivateHosts may have addresses that are not public.
	AllowedHosts, PrivateHosts []string
	// Secrets are the server's own, which are redacted from every run.
	Secrets []string
}

// Dispatcher runs agents on one node. Its exported methods act for the viewer in their context.
type Dispatcher struct {
	parts    Parts
	settings Settings
	db       *store.DB
	journal  *journal.Journal
	jobs     *river.Client[*sql.Tx]
	inHand   jobsInHand

	// kick asks the claim loop to look again.
	kick chan struct{}
	// claiming is held from before a claim until its run is in held, and by whoever compares held with the database.
	claiming *semaphore.Weighted
	// turns counts claims, and lastTurn holds each workspace's latest. claiming guards them.
	turns    int
	lastTurn map[uuid.UUID]int

	lease lease
	// renewed is signalled by each renewal of the lease.
	renewed chan struct{}

	mu   sync.Mutex
	held map[uuid.UUID]*heldRun
	// released is signalled whenever a run leaves held.
	released chan struct{}
	draining atomic.Bool

	// lifetime outlasts the loops, so that runs can still record their end during shutdown.
	lifetime    context.Context
	endLifetime context.CancelFunc
	// serving ends with stopLoops, when shutdown begins.
	serving     context.Context
	stopLoops   context.CancelFunc
	loops, runs sync.WaitGroup
}

// heldRun is a run that this node has claimed and not yet closed.
type heldRun struct {
	workspaceID, conversationID uuid.UUID
	epoch                       int
	cancel                      context.CancelCauseFunc
}

// is reports whether h, which may be nil, is the present claim of r.
func (h *heldRun) is(r *ent.Run) bool { return h != nil && h.epoch == r.Epoch }

var (
	errStopped  = fault.New(fault.Stopped, "a person stopped the run")
	errShutdown = fault.New(fault.ServerShutdown, "the server shut down during the run; its work is still in the worktree")
	errNodeLost = fault.New(fault.ProcessLost, "the server that held the run was lost; its work is still in the worktree")
)

// Start closes the runs that this node held when it last died, and begins to claim new ones.
func Start(ctx context.Context, parts Parts, settings Settings) (*Dispatcher, error) {
	d := &Dispatcher{
		parts: parts, settings: settings, db: parts.DB, journal: parts.Journal,
		kick: make(chan struct{}, 1), released: make(chan struct{}, 1), renewed: make(chan struct{}, 1),
		lease:    lease{length: settings.Lease, lapses: parts.DB.Shared()},
		claiming: semaphore.NewWeighted(1), lastTurn: map[uuid.UUID]int{}, held: map[uuid.UUID]*heldRun{},
	}
	ctx = viewer.System(ctx)
	if err := d.db.RescueJobs(ctx, settings.NodeID); err != nil {
		return nil, fmt.Errorf("rescue jobs: %w", err)
	}
	var err error
	if d.jobs, err = d.newJobClient(); err != nil {
		return nil, fmt.Errorf("set up jobs: %w", err)
	}
	// This comes before the lease, which it can outlast after an upgrade.
	if err := parts.Memory.CatchUp(ctx); err != nil {
		return nil, fmt.Errorf("index older messages: %w", err)
	}
	d.lifetime, d.endLifetime = context.WithCancel(context.WithoutCancel(ctx))
	if err := d.join(ctx); err != nil {
		d.endLifetime()
		return nil, fmt.Errorf("take lease: %w", err)
	}
	d.serving, d.stopLoops = context.WithCancel(d.lifetime)
	if err := d.jobs.Start(d.lifetime); err != nil {
		d.endLifetime()
		return nil, fmt.Errorf("start jobs: %w", err)
	}
	ctx = d.serving
	d.loops.Go(func() { d.claimLoop(ctx) })
	d.loops.Go(func() { d.leaseLoop(ctx) })
	d.loops.Go(func() { d.reapLoop(ctx) })
	return d, nil
}

// Shutdown hands this node's runs to recovery, and leaves pending ones for the next start.
// When ctx ends it stops waiting for the database; the next start then closes them.
func (d *Dispatcher) Shutdown(ctx context.Context) {
	d.stopLoops()
	d.loops.Wait()
	// A claim that is under way may be waiting for the database, and the other runs must not wait with it.
	d.cancelAll(errShutdown)
	d.awaitClaim(ctx)
	d.cancelAll(errShutdown)
	defer context.AfterFunc(ctx, func() {
		d.endLifetime()
		d.journal.Close()
	})()
	d.runs.Wait()
	_ = d.jobs.Stop(context.WithoutCancel(ctx)) // It fails only when its context ends.
	d.leave(d.lifetime)
	d.endLifetime()
}

func (d *Dispatcher) cancelAll(cause error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, held := range d.held {
		held.cancel(cause)
	}
}

// nodeTopic wakes a node's claim loop.
func nodeTopic(nodeID uuid.UUID) string { return "node:" + nodeID.String() }

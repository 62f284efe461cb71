package runtime

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
)

const (
	// A request to another node must start within holderStartWait. Whoever sent it waits for holderWait.
	holderStartWait = 15 * time.Second
	holderWait      = time.Minute
	holderPoll      = 50 * time.Millisecond
)

// holderJob is a person's request that needs a conversation's worktrees: it rebuilds them, and reverts them if RevertTo is set.
type holderJob struct {
	ConversationID uuid.UUID  `json:"conversationID"`
	RevertTo       *uuid.UUID `json:"revertTo,omitempty"`
	UserID         uuid.UUID  `json:"userID"`
	StartBy        time.Time  `json:"startBy"`
}

func (holderJob) Kind() string { return "holder" }

// holderAnswer is the job's output. Code is empty if it succeeded.
type holderAnswer struct {
	CheckpointID uuid.UUID  `json:"checkpointID"`
	Code         fault.Code `json:"code,omitempty"`
	Message      string     `json:"message,omitempty"`
}

// askHolder has a holderJob done for the viewer, and waits for it.
func (d *Dispatcher) askHolder(ctx context.Context, c *ent.Conversation, revertTo *uuid.UUID) (uuid.UUID, error) {
	job := holderJob{ConversationID: c.ID, RevertTo: revertTo, UserID: viewer.From(ctx).UserID, StartBy: time.Now().Add(holderStartWait)}
	ctx = viewer.System(ctx)
	nodeID, err := d.nodeFor(ctx, c)
	if err != nil {
		return uuid.Nil, err
	} else if nodeID == d.settings.NodeID {
		return d.asHolder(ctx, job)
	}
	queued, err := d.jobs.Insert(ctx, job, &river.InsertOpts{Queue: nodeQueue(nodeID), MaxAttempts: 1})
	if err != nil {
		return uuid.Nil, err
	}
	for giveUp := time.Now().Add(holderWait); time.Now().Before(giveUp); {
		select {
		case <-time.After(holderPoll):
		case <-ctx.Done():
			return uuid.Nil, ctx.Err()
		}
		row, err := d.jobs.JobGet(ctx, queued.Job.ID)
		if err != nil {
			return uuid.Nil, err
		}
		var answer holderAnswer
		if output := row.Output(); output != nil {
			if err := json.Unmarshal(output, &answer); err != nil || answer.Code == "" {
				return answer.CheckpointID, err
			}
			return uuid.Nil, fault.New(answer.Code, "%s", answer.Message)
		}
		if row.FinalizedAt != nil || row.AttemptedAt == nil && time.Now().After(job.StartBy) {
			break
		}
	}
	return uuid.Nil, fault.New(fault.Unavailable, "the node that has this conversation's worktrees did not answer in time; look at the checkpoints before you try again")
}

// nodeFor picks the holder, or else a node that the conversation can move to.
func (d *Dispatcher) nodeFor(ctx context.Context, c *ent.Conversation) (uuid.UUID, error) {
	holder := valueOf(c.WorkerID)
	if holder == d.settings.NodeID && d.settings.Role != domain.NodeApi {
		return holder, nil
	}
	nodes, err := d.db.Worker.Query().All(ctx)
	if err != nil {
		return uuid.Nil, err
	}
	nodes = slices.DeleteFunc(nodes, func(node *ent.Worker) bool { return !takesRuns(node) })
	for _, preferred := range []uuid.UUID{holder, d.settings.NodeID} {
		if slices.ContainsFunc(nodes, func(node *ent.Worker) bool { return node.ID == preferred }) {
			return preferred, nil
		}
	}
	if len(nodes) == 0 {
		return uuid.Nil, fault.New(fault.Unavailable, "no node that keeps worktrees is up")
	}
	return nodes[0].ID, nil
}

// answerAsHolder never does a job twice or late, since a second revert would undo what followed the first.
func (d *Dispatcher) answerAsHolder(ctx context.Context, job *river.Job[holderJob]) error {
	if job.Attempt > 1 || time.Now().After(job.Args.StartBy) {
		return nil
	}
	after, err := d.asHolder(viewer.System(ctx), job.Args)
	answer := holderAnswer{CheckpointID: after}
	if ent.IsNotFound(err) {
		answer.Code, answer.Message = fault.NotFound, "the conversation has been deleted"
	} else if err != nil {
		answer.Code, answer.Message = fault.CodeOf(err), check.Storable(err.Error())
	}
	return river.RecordOutput(ctx, answer)
}

func (d *Dispatcher) asHolder(ctx context.Context, job holderJob) (uuid.UUID, error) {
	err := d.inConversation(ctx, job.ConversationID, func(ctx context.Context, locked *ent.Conversation) error {
		if held, err := d.hold(ctx, locked); err != nil || held {
			return err
		}
		return fault.New(fault.Conflict, "the node that has this conversation's worktrees is down or stopping, and they cannot move while a run or a person has them")
	})
	if err != nil {
		return uuid.Nil, err
	}
	if job.RevertTo == nil {
		_, err := d.parts.Checkpoints.Rebuild(ctx, job.ConversationID)
		return uuid.Nil, err
	}
	after, err := d.parts.Checkpoints.Revert(ctx, *job.RevertTo, job.UserID)
	return valueOf(after).ID, err
}

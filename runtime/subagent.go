package runtime

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/presence"
	"rouse/runtime/tool"
	"rouse/runtime/transcript"
)

type taskArguments struct {
	Prompt string `json:"prompt" jsonschema_description:"The whole task, and what to report. The subagent sees nothing of this conversation."`
}

func (e *execution) taskTool() tool.Tool {
	return tool.New(tool.Spec[taskArguments]{
		Name: "task",
		Description: "Hand a self-contained piece of work to a subagent, which has a fresh context and the same worktrees, " +
			"and wait for its report. What it costs counts for this run.",
		// Subagents that cannot change anything go side by side.
		ReadOnly: !e.run.Mode.Writes(),
		Run: func(ctx context.Context, arguments taskArguments, _ func(string)) tool.Result {
			if strings.TrimSpace(arguments.Prompt) == "" || len(arguments.Prompt) > maxMessageBytes {
				return tool.Errorf("prompt must have from 1 to %d bytes", maxMessageBytes)
			}
			report, err := e.runSubagent(viewer.System(ctx), e.clean(arguments.Prompt))
			if err != nil {
				return e.toolFailure(err)
			}
			return tool.Result{Output: cmp.Or(report, "The subagent ended without a report.")}
		},
	})
}

// runSubagent runs a child in this run's slot, and returns what it said.
func (e *execution) runSubagent(ctx context.Context, task string) (string, error) {
	r, err := e.spawn(ctx, task)
	if err != nil {
		return "", err
	}
	e.note(event.TopicSubagent, "Started subagent %s", r.ID)
	child := e.newExecution(r, e.workplace, e)
	child.meter, child.inbox.lastIntervention = child.newMeter(), e.inbox.lastIntervention

	running, cancel := context.WithCancelCause(ctx)
	var watching sync.WaitGroup
	watching.Go(func() { cancel(child.awaitStop(running)) })
	result := child.conclude(running, func(ctx context.Context) error {
		defer child.checkpointIfTouched(e.lifetime)
		return child.driveHarness(ctx)
	})
	cancel(nil)
	watching.Wait()
	e.closeHeldRun(r, result)

	var said transcript.Fold
	if _, err := e.fold(e.lifetime, r.ID, &said, 0); err != nil {
		return "", err
	}
	if result.err != nil {
		return "", fault.New(fault.AdapterFailed, "The subagent did not finish: %v\n%s", result.err, said.LastWords())
	}
	return said.Reply(), nil
}

// spawn stores a child that is RUNNING from the start. The claim loop never sees it: closing a run closes its children.
func (e *execution) spawn(ctx context.Context, task string) (child *ent.Run, err error) {
	r := e.run
	err = e.whileHeld(ctx, func(ctx context.Context) error {
		child, err = e.db.Run.Create().SetWorkspaceID(r.WorkspaceID).SetConversationID(r.ConversationID).SetAgentID(r.AgentID).
			SetSpawnedByID(r.ID).SetTask(task).SetWakeReason(r.WakeReason).SetNillableCallerID(r.CallerID).
			SetMode(r.Mode).SetAdapter(r.Adapter).SetProgram(r.Program).
			SetModel(e.endpoint.Model).SetKeySource(e.endpoint.KeySource).SetSandbox(e.parts.Sandbox.Name()).
			SetStatus(domain.RunRunning).SetLiveness(domain.LivenessAlive).
			SetWorkerID(e.settings.NodeID).SetEpoch(1).SetStartedAt(time.Now().UTC()).Save(ctx)
		if err != nil {
			return err
		}
		e.db.Notify(ctx, presence.Topic(r.WorkspaceID))
		return e.journal.Note(ctx, r.ConversationID, journal.RunStarted, child.ID)
	})
	return child, err
}

// awaitStop returns errStopped once a person asks for this subagent alone to stop, or nil when ctx ends.
func (e *execution) awaitStop(ctx context.Context) error {
	watch := e.db.Watch(directionTopic(e.run.ConversationID))
	defer watch.Close()
	for {
		changed := watch.Changed()
		// A failed read is made again at the next poll.
		if stop, _ := e.db.Run.Query().Where(run.ID(e.run.ID), run.StopRequested(true)).Exist(ctx); stop {
			return errStopped
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}

package graph

import (
	"context"

	"rouse/ent"
	"rouse/graph/exec"
	"rouse/runtime/catalog"
	"rouse/runtime/event"
	"rouse/runtime/journal"
)

// RunEventOf gives an entry's event its type in the schema. It is nil for an entry that has none.
func RunEventOf(entry journal.Entry) exec.RunEvent {
	id, seq, at := entry.SubjectID, entry.RunSeq, entry.At
	switch e := entry.Event.(type) {
	case event.Thinking:
		return &exec.ThinkingEvent{RunID: id, Seq: seq, At: at, Text: e.Text}
	case event.Text:
		return &exec.TextEvent{RunID: id, Seq: seq, At: at, Text: e.Text}
	case event.ToolCall:
		return &exec.ToolCallEvent{RunID: id, Seq: seq, At: at, CallID: e.CallID, Name: e.Name, Arguments: e.Arguments}
	case event.ToolResult:
		return &exec.ToolResultEvent{RunID: id, Seq: seq, At: at, CallID: e.CallID, Output: e.Output, IsError: e.IsError, IsPartial: e.IsPartial}
	case event.Usage:
		window := &exec.UsageEvent{RunID: id, Seq: seq, At: at, Model: e.Model, Usage: &e.Usage, Estimated: e.Estimated}
		if e.Price != nil {
			window.Price = catalog.InDollars(e.Model, *e.Price)
		}
		return window
	case event.Error:
		failure := &exec.ErrorEvent{RunID: id, Seq: seq, At: at, Message: e.Message}
		if e.Code != "" {
			failure.Code = &e.Code
		}
		return failure
	case event.SandboxViolation:
		return &exec.SandboxViolationEvent{RunID: id, Seq: seq, At: at, Message: e.Message, Inferred: e.Inferred}
	case event.Debug:
		return &exec.DebugEvent{RunID: id, Seq: seq, At: at, Kind: string(e.Topic), Message: e.Message, Discard: e.Discard}
	case event.Done:
		return &exec.DoneEvent{RunID: id, Seq: seq, At: at, Status: e.Status}
	}
	return nil
}

func (f conversationEventFields) Message(ctx context.Context, entry *journal.Entry) (*ent.Message, error) {
	if entry.Kind != journal.MessageStored {
		return nil, nil
	}
	return orNull(f.DB.Message.Get(ctx, entry.SubjectID))
}

func (f conversationEventFields) Run(ctx context.Context, entry *journal.Entry) (*ent.Run, error) {
	if entry.Kind == journal.MessageStored {
		return nil, nil
	}
	return orNull(f.DB.Run.Get(ctx, entry.SubjectID))
}

func (conversationEventFields) Event(_ context.Context, entry *journal.Entry) (exec.RunEvent, error) {
	return RunEventOf(*entry), nil
}

func (f workspaceEventFields) Subject(ctx context.Context, notice *journal.Notice) (ent.Noder, error) {
	return f.node(ctx, notice.SubjectID)
}

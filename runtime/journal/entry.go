package journal

import (
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/runtime/event"
)

// EntryKind says what a step of a conversation is. The notes' values are a storage format.
type EntryKind string

const (
	MessageStored EntryKind = "MESSAGE"
	RunQueued     EntryKind = "RUN_QUEUED"
	RunStarted    EntryKind = "RUN_STARTED"
	RunEvent      EntryKind = "RUN_EVENT"
)

// Entry is one step of a conversation.
type Entry struct {
	ConversationSeq int
	At              time.Time
	Kind            EntryKind
	// SubjectID is the message for MessageStored, and otherwise the run.
	SubjectID uuid.UUID
	// RunSeq and Event are set for RunEvent.
	RunSeq int
	Event  event.Event
	// More tells a follower that the next entry is already waiting for it.
	More bool

	storedBytes int
}

func (e Entry) size() int { return e.storedBytes }

func (e Entry) withMore() Entry {
	e.More = true
	return e
}

func entryOf(row *ent.JournalEntry) (Entry, error) {
	entry := Entry{
		ConversationSeq: row.ConversationSeq, At: row.At.UTC(), Kind: EntryKind(row.Kind),
		SubjectID: row.SubjectID, RunSeq: row.RunSeq, storedBytes: len(row.Payload),
	}
	if row.RunSeq == 0 {
		return entry, nil
	}
	var err error
	entry.Kind = RunEvent
	entry.Event, err = event.Decode(event.Kind(row.Kind), row.Payload)
	return entry, err
}

// NoticeType says what a domain event tells. Its values are a storage format.
type NoticeType string

const (
	MessageReceived   NoticeType = "MESSAGE_RECEIVED"
	AgentRunStarted   NoticeType = "AGENT_RUN_STARTED"
	AgentRunCompleted NoticeType = "AGENT_RUN_COMPLETED"
	ApprovalRequested NoticeType = "APPROVAL_REQUESTED"
	ApprovalDecided   NoticeType = "APPROVAL_DECIDED"

	QuestionAsked          NoticeType = "QUESTION_ASKED"
	QuestionSettled        NoticeType = "QUESTION_SETTLED"
	PlanSubmitted          NoticeType = "PLAN_SUBMITTED"
	PlanDecided            NoticeType = "PLAN_DECIDED"
	OrchestrationChanged   NoticeType = "ORCHESTRATION_CHANGED"
	ConversationChanged    NoticeType = "CONVERSATION_CHANGED"
	GoalChanged            NoticeType = "GOAL_CHANGED"
	BudgetThresholdCrossed NoticeType = "BUDGET_THRESHOLD_CROSSED"

	TicketChanged      NoticeType = "TICKET_CHANGED"
	ChainCut           NoticeType = "CHAIN_CUT"
	PipelineRunChanged NoticeType = "PIPELINE_RUN_CHANGED"
	StepChanged        NoticeType = "STEP_CHANGED"
)

// Notice is one of a workspace's domain events.
type Notice struct {
	Seq       int
	At        time.Time
	Type      NoticeType
	SubjectID uuid.UUID
	Data      json.RawMessage
	// More tells a follower that the next one is already waiting for it.
	More bool
}

func (n Notice) size() int { return len(n.Data) }

func (n Notice) withMore() Notice {
	n.More = true
	return n
}

// now is rounded to what both databases keep.
func now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

// Package event defines the closed set of things that happen in a run.
// The JSON form of each event is a storage format: add fields, never rename them.
package event

import (
	"encoding/json"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/runtime/price"
)

// Kind tells the events apart in storage and in run logs.
type Kind string

const (
	KindThinking         Kind = "thinking"
	KindText             Kind = "text"
	KindToolCall         Kind = "toolCall"
	KindToolResult       Kind = "toolResult"
	KindUsage            Kind = "usage"
	KindError            Kind = "error"
	KindSandboxViolation Kind = "sandboxViolation"
	KindDebug            Kind = "debug"
	KindDone             Kind = "done"
)

// Event is one of the types below, by value.
type Event interface{ Kind() Kind }

// Sink takes a run's events. It is safe for concurrent use, keeps the order of
// calls, and blocks rather than drops. It outlives the run's context, so that a
// stopped run can still record how it ended. After one error every call fails.
type Sink interface {
	// Emit queues an event. Nobody sees it before it is stored.
	Emit(Event) error
	// Sync waits until everything emitted is stored, and returns the last number given.
	Sync() (int, error)
}

// Thinking is a piece of the model's reasoning.
type Thinking struct {
	Text string `json:"text"`
}

// Text is a piece of the agent's visible answer.
type Text struct {
	Text string `json:"text"`
}

// ToolCall is a complete request for a tool. Arguments is always valid JSON.
type ToolCall struct {
	CallID    string          `json:"callID"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

// ToolResult answers a ToolCall. Partial results each carry the next piece of
// output; the one final result holds the whole of it, as the model saw it.
type ToolResult struct {
	CallID    string `json:"callID"`
	Output    string `json:"output"`
	IsError   bool   `json:"isError"`
	IsPartial bool   `json:"isPartial"`
}

// Usage covers one measuring window. A run's windows add up to its totals.
type Usage struct {
	Model string       `json:"model"`
	Usage domain.Usage `json:"usage"`
	// Price is what the tokens were charged at, if the server priced them.
	Price *price.Price `json:"price,omitempty"`
	// Estimated is true for a request whose usage never came, and which was charged at its worst case.
	Estimated bool `json:"estimated,omitempty"`
	// Final is true for an answer with which the harness's model stopped.
	Final bool `json:"final,omitempty"`
	// Reservation is released in the transaction that stores the event. Zero means none.
	Reservation uuid.UUID `json:"-"`
}

// Error reports a failure, with a stable code where there is one.
type Error struct {
	Message string `json:"message"`
	Code    string `json:"code,omitempty"`
}

// SandboxViolation reports something that the sandbox or the gateway refused.
type SandboxViolation struct {
	Message string `json:"message"`
	// Inferred is true when the refusal was recognised from a tool's output.
	Inferred bool `json:"inferred"`
}

// Debug explains what the server did around the agent.
type Debug struct {
	Topic   Topic  `json:"kind"`
	Message string `json:"message"`
	// Discard covers the text and thinking of an abandoned model attempt.
	Discard *Range `json:"discard,omitempty"`
	// MessageID is the message that the agent took, for TopicSteering.
	MessageID uuid.UUID `json:"messageID,omitzero"`
	// Compaction is set for TopicCompaction.
	Compaction *Compaction `json:"compaction,omitempty"`
}

// Compaction is what a recovery needs in order to shrink the harness's history in the same way.
type Compaction struct {
	Summary string `json:"summary"`
	// FirstKeptCall is the id of the oldest call that the summary does not replace, or empty.
	FirstKeptCall string `json:"firstKeptCall,omitempty"`
}

// Topic is what a Debug event is about.
type Topic string

const (
	TopicLaunch   Topic = "launch"
	TopicWorktree Topic = "worktree"
	// TopicAttemptAbandoned follows a model request that failed part-way or will be tried again.
	TopicAttemptAbandoned Topic = "attempt_abandoned"
	// TopicModelStop explains an unusual end of a model's answer.
	TopicModelStop Topic = "model_stop"
	// TopicGuardrail tells of a decision other than a default allow, or of a refusal with no sandbox behind it.
	TopicGuardrail Topic = "guardrail"
	// TopicContextLost says that an agent's program could not resume its own history, and began afresh.
	TopicContextLost Topic = "context_lost"
	// TopicSteering marks where a running agent took a person's message.
	TopicSteering Topic = "steering"
	// TopicCommand tells what was made of a message's slash command.
	TopicCommand Topic = "command"
	// TopicReminder tells that an agent was about to end without its mode's deliverable.
	TopicReminder Topic = "reminder"
	// TopicRepetition tells that an agent made the same call three times in a row.
	TopicRepetition Topic = "repetition"
	// TopicPause marks where a run paused or went on.
	TopicPause Topic = "pause"
	// TopicSubagent names a run that this one started.
	TopicSubagent Topic = "subagent"
	// TopicCompaction tells that the harness replaced its older turns with a summary.
	TopicCompaction Topic = "compaction"
	// TopicCheckpoint tells what a new checkpoint had to leave out.
	TopicCheckpoint Topic = "checkpoint"
	// TopicQuestion tells that an agent waits for a person's answer.
	TopicQuestion Topic = "question"
	// TopicMemory tells why recall fell short.
	TopicMemory Topic = "memory"
	// TopicBudget tells what a cap did: a wait, a lowered output limit or a steer to wrap up.
	TopicBudget Topic = "budget"
	// TopicCheck tells of a check that the server runs after the agent has finished.
	TopicCheck Topic = "check"
	// TopicAdapter is anything else that an agent's program made known.
	TopicAdapter Topic = "adapter"
)

// Range is a span of event numbers, both ends included.
type Range struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Done ends a run's events. There is exactly one, and only the dispatcher writes it.
type Done struct {
	Status domain.RunStatus `json:"status"`
}

func (Thinking) Kind() Kind         { return KindThinking }
func (Text) Kind() Kind             { return KindText }
func (ToolCall) Kind() Kind         { return KindToolCall }
func (ToolResult) Kind() Kind       { return KindToolResult }
func (Usage) Kind() Kind            { return KindUsage }
func (Error) Kind() Kind            { return KindError }
func (SandboxViolation) Kind() Kind { return KindSandboxViolation }
func (Debug) Kind() Kind            { return KindDebug }
func (Done) Kind() Kind             { return KindDone }

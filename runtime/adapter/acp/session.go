package acp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/adapter/internal/child"
	"rouse/runtime/event"
	"rouse/runtime/tool"
)

const (
	// maxTurns bounds a run whose agent is refused something in every turn.
	maxTurns = 100
	// openTimeout is far above the slowest start seen, and ends a hang long before the watchdog would.
	openTimeout = 3 * time.Minute
	// codeAuthRequired is the protocol's error for an agent that is not logged in.
	codeAuthRequired = -32000
)

// session is one run's conversation with the program.
type session struct {
	// ctx ends with the run or the conversation, and its cause is the outcome.
	ctx  context.Context
	stop context.CancelCauseFunc

	req    adapter.Request
	launch launch
	sink   event.Sink
	link   *link
	calls  *calls
	spend  *spend
	// id is set from the first prompt on. What an agent sends before that is a replay of its history.
	id atomic.Pointer[sdk.SessionId]
}

func newSession(ctx context.Context, req adapter.Request, launch launch, sink event.Sink, process *child.Process) *session {
	s := &session{req: req, launch: launch, sink: sink, calls: newCalls(sink, launch), spend: &spend{req: req}}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	s.link = newLink(process, s)
	return s
}

func (s *session) converse() (err error) {
	if s.launch.caution != "" {
		if err := s.note(event.TopicAdapter, "%s", s.launch.caution); err != nil {
			return err
		}
	}
	opening := time.AfterFunc(openTimeout, func() {
		s.stop(fault.New(fault.AdapterFailed, "the agent had not opened a session after %s", openTimeout))
	})
	defer opening.Stop()
	var hello sdk.InitializeResponse
	err = s.link.call(sdk.AgentMethodInitialize, sdk.InitializeRequest{ProtocolVersion: sdk.ProtocolVersionNumber}, &hello)
	if err != nil {
		return classify(sdk.AgentMethodInitialize, err)
	}
	if hello.ProtocolVersion != sdk.ProtocolVersionNumber {
		return fault.New(fault.AdapterProtocol, "the agent speaks version %d of the Agent Client Protocol, not %d", hello.ProtocolVersion, sdk.ProtocolVersionNumber)
	}
	past, err := s.open(hello.AgentCapabilities)
	if err != nil {
		return err
	}
	opening.Stop()
	prompt := []sdk.ContentBlock{sdk.TextBlock(s.req.PromptFor(past.loaded))}
	system := digest(s.launch.system)
	if s.launch.system != "" && past.System != system {
		prompt = slices.Insert(prompt, 0, sdk.TextBlock(s.launch.system+"\n\n"))
	}
	past.Unfinished = true
	if err := past.save(s.req.Child.StateDir); err != nil {
		return err
	}
	s.spend.resume(past.CostMicros)
	s.id.Store(&past.SessionID)
	defer func() {
		if past.CostMicros = s.spend.total(); err == nil {
			past.System, past.Unfinished = system, false
		}
		if saving := past.save(s.req.Child.StateDir); err == nil {
			err = saving
		}
	}()
	return s.takeTurns(prompt)
}

// takeTurns prompts again after a turn with refusals, since the protocol's rejection carries no reason.
func (s *session) takeTurns(prompt []sdk.ContentBlock) error {
	for range maxTurns {
		if s.ctx.Err() != nil {
			return context.Cause(s.ctx)
		}
		var response sdk.PromptResponse
		if err := s.link.call(sdk.AgentMethodSessionPrompt, sdk.PromptRequest{SessionId: *s.id.Load(), Prompt: prompt}, &response); err != nil {
			return classify(sdk.AgentMethodSessionPrompt, err)
		}
		if err := s.spend.endTurn(response.Usage); err != nil {
			return err
		}
		refusals, err := s.calls.endTurn()
		if err != nil {
			return err
		}
		// Some agents call a turn that ends on a rejection cancelled.
		if len(refusals) == 0 || response.StopReason != sdk.StopReasonEndTurn && response.StopReason != sdk.StopReasonCancelled {
			return s.conclude(response.StopReason)
		}
		prompt = []sdk.ContentBlock{sdk.TextBlock("The server, not the user, rejected these tool calls:\n\n" + strings.Join(refusals, "\n\n") +
			"\n\nDo not work around a refusal. Go on with what remains of the task, or say what could not be done.")}
	}
	return fault.New(fault.LimitExceeded, "the agent was refused a tool call in each of %d turns", maxTurns)
}

func (s *session) conclude(reason sdk.StopReason) error {
	switch reason {
	case sdk.StopReasonEndTurn:
		return nil
	case sdk.StopReasonMaxTokens:
		return s.note(event.TopicModelStop, "The answer was cut off at the model's limit on tokens.")
	case sdk.StopReasonRefusal:
		return s.note(event.TopicModelStop, "The model declined to go on.")
	case sdk.StopReasonMaxTurnRequests:
		return fault.New(fault.LimitExceeded, "the agent reached its own limit on model requests in one turn")
	case sdk.StopReasonCancelled:
		return fault.New(fault.AdapterFailed, "the agent cancelled its turn without being asked to")
	default:
		return fault.New(fault.AdapterProtocol, "the agent ended its turn with the unknown stop reason %.100q", reason)
	}
}

// cancelTurn can block until the program's input is closed.
func (s *session) cancelTurn() {
	if id := s.id.Load(); id != nil {
		_ = s.link.connection.SendNotification(context.Background(), sdk.AgentMethodSessionCancel, sdk.CancelNotification{SessionId: *id})
	}
}

func (s *session) note(topic event.Topic, format string, args ...any) error {
	return s.sink.Emit(event.Debug{Topic: topic, Message: tool.Cut(fmt.Sprintf(format, args...))})
}

// classify gives a code to an error that the agent answered with.
func classify(method string, err error) error {
	refusal, ok := errors.AsType[*sdk.RequestError](err)
	if !ok {
		return err
	}
	code := fault.AdapterFailed
	if refusal.Code == codeAuthRequired {
		code = fault.ProviderAuth
	}
	return fault.New(code, "the agent failed at %s: %s", method, describe(refusal))
}

func describe(refusal *sdk.RequestError) string {
	return tool.Clean(strings.TrimSpace(fmt.Sprintf("%.1000s %.1000s", refusal.Message, refusal.Data)))
}

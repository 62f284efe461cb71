package acp

import (
	"encoding/json"
	"errors"
	"time"

	sdk "github.com/coder/acp-go-sdk"
)

// inputWait is how long a permission request waits for arguments that are on their way.
const inputWait = 10 * time.Second

var (
	errNoAllowOnce = errors.New("the agent offered no way to allow this call only once, so it was rejected")
	errEnded       = errors.New("the run ended before the call was judged")
)

// permission never chooses a standing answer, since the guardrails would not see the next such call.
func (s *session) permission(params json.RawMessage) (answer, error) {
	var request sdk.RequestPermissionRequest
	if err := decode(sdk.ClientMethodSessionRequestPermission, params, &request); err != nil {
		return nil, err
	}
	current, err := s.calls.ask(request.ToolCall)
	if err != nil {
		return nil, err
	}
	allow, reject := choose(request.Options, sdk.PermissionOptionKindAllowOnce), choose(request.Options, sdk.PermissionOptionKindRejectOnce)
	return func() any {
		select {
		case <-current.announced:
		case <-s.ctx.Done():
		case <-time.After(inputWait):
		}
		asked := s.calls.asked(current, request.ToolCall)
		done, refusal := func(string) {}, error(nil)
		switch {
		case s.ctx.Err() != nil:
			refusal = errEnded
		case allow.Selected == nil:
			refusal = errNoAllowOnce
		case !asked.isServerTool():
			done, refusal = s.req.Child.Gate(s.ctx, asked.describe(s.req.Child.Dir))
		}
		outcome := reject
		switch allowed := s.calls.settle(current, done, refusal); {
		case s.ctx.Err() != nil:
			outcome = sdk.NewRequestPermissionOutcomeCancelled()
		case allowed:
			outcome = allow
		case refusal != nil && s.launch.quotesOption:
			outcome = sdk.NewRequestPermissionOutcomeSelected(sdk.PermissionOptionId("The server rejected this call. " + refusal.Error()))
		}
		return sdk.RequestPermissionResponse{Outcome: outcome}
	}, nil
}

func choose(options []sdk.PermissionOption, kind sdk.PermissionOptionKind) sdk.RequestPermissionOutcome {
	for _, option := range options {
		if option.Kind == kind {
			return sdk.NewRequestPermissionOutcomeSelected(option.OptionId)
		}
	}
	return sdk.NewRequestPermissionOutcomeCancelled()
}

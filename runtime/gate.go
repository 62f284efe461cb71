package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"rouse/domain"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/event"
	"rouse/runtime/guardrail"
	"rouse/runtime/mode"
	"rouse/runtime/policy"
)

// maxSummaryBytes is the most that a person is asked to read. A longer action is refused
// rather than shortened, since nobody should approve what they were not shown.
const maxSummaryBytes = 64 << 10

// gates is what a run's gates tell each other, so that a person is asked once per action.
type gates struct {
	// networkCalls counts the tool calls under way that were let through as reaching the network.
	networkCalls atomic.Int32
	// hosts holds, by host, the func() error that asks about it once.
	hosts sync.Map
}

// loadPolicy reads the rules anew for each action, so that a change holds at once. A node that has lost the run gets none.
func (e *execution) loadPolicy(ctx context.Context) (guardrail.Policy, error) {
	if err := cmp.Or(e.requireLease(), e.requireHeld(ctx)); fault.CodeOf(err) == fault.ProcessLost {
		return guardrail.Policy{}, err
	} else if err != nil {
		return guardrail.Policy{}, e.cannotDecide(ctx, err)
	}
	loaded, err := e.parts.Policy.Load(viewer.System(ctx), policy.Subject{WorkspaceID: e.run.WorkspaceID, AgentID: &e.agent.ID, SpaceID: &e.space.ID})
	if err != nil {
		return loaded, e.cannotDecide(ctx, err)
	}
	loaded.ReadOnly = !mode.Of(e.run.Mode).Writes
	return loaded, nil
}

// cannotDecide fails closed, and tells the agent nothing of the server's insides.
func (e *execution) cannotDecide(ctx context.Context, cause error) error {
	if ctx.Err() == nil {
		e.parts.Log.WithError(cause).WithField("run", e.run.ID).Error("Cannot judge an action")
	}
	return fault.New(fault.Unavailable, "the server could not check its rules, so this was not done")
}

// permit judges an action of which only the classes are known.
func (e *execution) permit(ctx context.Context, summary string, effects ...domain.Effect) error {
	rules, err := e.loadPolicy(ctx)
	if err != nil {
		return err
	}
	action := guardrail.ForEffect(effects...)
	return e.carryOut(ctx, action, rules.Judge(action), summary)
}

// carryOut records a verdict, asks a person if it says to, and returns nil if the action may go ahead.
func (e *execution) carryOut(ctx context.Context, action guardrail.Action, verdict guardrail.Verdict, summary string) error {
	switch {
	case verdict.Decision == domain.Deny:
		return e.deny(summary, verdict.Reason)
	case verdict.Decision == domain.Prompt:
		return e.ask(ctx, action, summary, verdict.Reason)
	case verdict.ByDefault:
		return nil
	}
	return e.recordDecision("Allowed", summary, verdict.Reason)
}

func (e *execution) recordDecision(decision, summary, reason string) error {
	// Redaction comes first, since a secret that was cut in two would not be recognised.
	headline, _, _ := strings.Cut(e.secrets.String(summary), "\n")
	return e.sink.Emit(event.Debug{Topic: event.TopicGuardrail, Message: fmt.Sprintf("%s: %.200s\n%s", decision, headline, reason)})
}

func (e *execution) deny(summary, reason string) error {
	if err := e.recordDecision("Denied", summary, reason); err != nil {
		return err
	}
	return fault.New(fault.Forbidden, "Denied by the guardrails. %s", reason)
}

// unanswered is a denial that no person gave.
type unanswered struct{ error }

func (u unanswered) Unwrap() error { return u.error }

func (e *execution) ask(ctx context.Context, action guardrail.Action, summary, reason string) error {
	if len(summary) > maxSummaryBytes {
		return e.deny(summary, reason+" It is too long to show to a person; split it up.")
	}
	request, err := e.parts.Approvals.Request(ctx, e.run, e.clean(summary), check.Storable(reason))
	if err != nil {
		return e.cannotDecide(ctx, err)
	}
	if request == nil {
		return unanswered{e.deny(summary, reason+" No approver is connected.")}
	}
	// A sink that fails here fails again below, once the request has been settled.
	_ = e.recordDecision("Asking", summary, reason)
	done := e.wait(fmt.Sprintf("a person to decide approval %s", request.ID))
	request, err = e.parts.Approvals.Await(ctx, request)
	done()
	if err != nil {
		return e.cannotDecide(ctx, err)
	}
	person := valueOf(request.Edges.DecidedBy).Name
	switch request.Status {
	case domain.ApprovalApproved:
		// A DENY that was set during the wait holds.
		if rules, err := e.loadPolicy(ctx); err != nil {
			return err
		} else if verdict := rules.Judge(action); verdict.Decision == domain.Deny {
			return e.deny(summary, verdict.Reason)
		}
		return e.recordDecision("Allowed", summary, fmt.Sprintf("%s %s approved it.", reason, person))
	case domain.ApprovalDenied:
		return e.deny(summary, fmt.Sprintf("%s %s denied it.", reason, person))
	}
	return unanswered{e.deny(summary, reason+" Nobody answered in time.")}
}

// admit judges a tool call. If it may go ahead, the caller calls done when it has ended.
func (e *execution) admit(ctx context.Context, action guardrail.Action, summary string) (done func(), err error) {
	rules, err := e.loadPolicy(ctx)
	if err != nil {
		return nil, err
	}
	verdict := rules.Judge(action)
	if onlyAsksAboutPush(rules, action, verdict) {
		return func() {}, nil
	}
	if err := e.carryOut(ctx, action, verdict, summary); err != nil {
		return nil, err
	}
	if !verdict.Has(domain.EffectNetworkEgress) && !slices.Contains(verdict.Prompts, domain.EffectNetworkEgress) {
		return func() {}, nil
	}
	e.gates.networkCalls.Add(1)
	return func() { e.gates.networkCalls.Add(-1) }, nil
}

// onlyAsksAboutPush recognises a prefix rule's question about a plain push to origin,
// which the gateway is going to ask anyway, and better, since it knows the commits.
func onlyAsksAboutPush(rules guardrail.Policy, action guardrail.Action, verdict guardrail.Verdict) bool {
	asksByPrefix := slices.ContainsFunc(rules.Rules, func(rule guardrail.Rule) bool {
		return rule.ID == valueOf(verdict.RuleID) && strings.HasPrefix(rule.CommandPrefix, "git push")
	})
	return verdict.Decision == domain.Prompt && asksByPrefix && len(verdict.Prompts) == 1 && action.IsPlainPush() &&
		rules.Judge(guardrail.ForEffect(domain.EffectGitPush)).Decision == domain.Prompt
}

// permitHost judges a connection. A person's answer stands for the host for the rest of the run.
func (e *execution) permitHost(ctx context.Context, host string) error {
	rules, err := e.loadPolicy(ctx)
	if err != nil {
		return err
	}
	action := guardrail.ForEffect(domain.EffectNetworkEgress)
	verdict := rules.Judge(action)
	summary := "Connect to " + host
	if verdict.Decision == domain.Deny {
		return e.deny(summary, verdict.Reason)
	}
	if verdict.ByDefault || e.gates.networkCalls.Load() > 0 {
		return nil
	}
	key := [2]string{host, string(verdict.Decision)}
	decide, _ := e.gates.hosts.LoadOrStore(key, sync.OnceValue(func() error { return e.carryOut(ctx, action, verdict, summary) }))
	err = decide.(func() error)()
	if _, open := errors.AsType[unanswered](err); open || err != nil && fault.CodeOf(err) != fault.Forbidden {
		// Nobody refused, so the next connection may ask again.
		e.gates.hosts.Delete(key)
	}
	return err
}

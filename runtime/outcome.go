package runtime

import (
	"fmt"
	"time"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/event"
	"rouse/runtime/mode"
	"rouse/runtime/transcript"
)

// outcome is what happened in a run.
type outcome struct {
	// err is nil if the agent stopped by itself.
	err error
	// productive is true if it changed its worktrees or delivered something.
	productive bool
	// looping is true if the repetition guard fired, and no different call followed.
	looping bool
	// owes is true if its mode's deliverable is missing.
	owes bool
	// resetAt is when a provider that refused it takes requests again, or zero.
	resetAt time.Time
}

// verdict is what the run log says of an outcome.
type verdict struct {
	status   domain.RunStatus
	liveness domain.Liveness
	reason   domain.EndReason
	family   *domain.ErrorFamily
	summary  string
	// failure is nil for a clean end.
	failure *event.Error
}

var families = map[fault.Code]domain.ErrorFamily{
	fault.ProviderRateLimited: domain.FamilyTransientUpstream,
	fault.ProviderUnavailable: domain.FamilyTransientUpstream,
	fault.ProviderMalformed:   domain.FamilyTransientUpstream,
	fault.NotARepository:      domain.FamilySandboxInfrastructure,
	fault.RepoUnreachable:     domain.FamilySandboxInfrastructure,
	fault.UnknownRef:          domain.FamilySandboxInfrastructure,
	fault.WorktreeFailed:      domain.FamilySandboxInfrastructure,
	fault.SandboxFailed:       domain.FamilySandboxInfrastructure,
	fault.AdapterMissing:      domain.FamilySandboxInfrastructure,
	fault.BudgetExceeded:      domain.FamilyBudgetExceeded,
	fault.CapReached:          domain.FamilyBudgetExceeded,
	fault.Unpriced:            domain.FamilyBudgetExceeded,
	fault.SilentRun:           domain.FamilySilentRun,
	fault.ProcessLost:         domain.FamilyProcessLost,
	fault.ServerShutdown:      domain.FamilyProcessLost,
}

// judge looks at whether the agent said anything, never at what it said.
func judge(m domain.Mode, result outcome, said *transcript.Fold) verdict {
	if result.err == nil {
		v := verdict{status: domain.RunCompleted, liveness: domain.LivenessEmpty, reason: domain.EndFinished, summary: said.LastWords()}
		if profile := mode.Of(m); result.owes {
			v.family = new(domain.FamilySilentRun)
			v.summary = fmt.Sprintf("The run ended without %s: it never called %s with success.", profile.DeliverableName, profile.Deliverable)
		} else if result.productive {
			v.liveness = domain.LivenessProductive
		} else if v.summary != "" {
			v.liveness = domain.LivenessCompleted
		}
		return v
	}
	code := fault.CodeOf(result.err)
	message := check.Storable(result.err.Error())
	v := verdict{
		status: domain.RunError, liveness: domain.LivenessFailed, reason: domain.EndFailed, family: new(domain.FamilyUnknown),
		summary: message, failure: &event.Error{Message: message, Code: string(code)},
	}
	if family, ok := families[code]; ok {
		v.family = &family
	}
	if result.looping {
		v.liveness = domain.LivenessLooping
	}
	switch code {
	case fault.Stopped:
		v.reason, v.family = domain.EndStopped, nil
	case fault.SilentRun:
		v.liveness = domain.LivenessStalled
	case fault.ProcessLost, fault.ServerShutdown:
		v.reason, v.liveness = domain.EndLost, domain.LivenessDead
	}
	return v
}

package runtime

import (
	"strings"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/transcript"
)

// outcome is what happened in a run.
type outcome struct {
	// err is nil if the agent stopped by itself.
	err error
	// changed is true if the worktree differs from how the run found it.
	changed bool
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
	fault.SilentRun:           domain.FamilySilentRun,
	fault.ProcessLost:         domain.FamilyProcessLost,
}

// judge looks at whether the agent said anything, never at what it said.
func judge(result outcome, said *transcript.Fold) verdict {
	if result.err == nil {
		v := verdict{status: domain.RunCompleted, liveness: domain.LivenessEmpty, reason: domain.EndFinished, summary: said.LastWords()}
		if result.changed {
			v.liveness = domain.LivenessProductive
		} else if v.summary != "" {
			v.liveness = domain.LivenessCompleted
		}
		return v
	}
	code := fault.CodeOf(result.err)
	message := storable(result.err.Error())
	v := verdict{
		status: domain.RunError, liveness: domain.LivenessFailed, reason: domain.EndFailed, family: new(domain.FamilyUnknown),
		summary: message, failure: &event.Error{Message: message, Code: string(code)},
	}
	if family, ok := families[code]; ok {
		v.family = &family
	}
	switch code {
	case fault.Stopped:
		v.reason, v.family = domain.EndStopped, nil
	case fault.SilentRun:
		v.liveness = domain.LivenessStalled
	case fault.ProcessLost:
		v.reason, v.liveness = domain.EndLost, domain.LivenessDead
	}
	return v
}

// storable replaces what Postgres refuses in a text column.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// Package fault gives errors the stable codes that clients branch on.
package fault

import (
	"errors"
	"fmt"
)

// Code names a kind of failure. Codes are part of the API: add, never rename.
type Code string

// Codes of refused requests.
const (
	Unauthenticated Code = "UNAUTHENTICATED"
	Forbidden       Code = "FORBIDDEN"
	NotFound        Code = "NOT_FOUND"
	BadInput        Code = "BAD_INPUT"
	Conflict        Code = "CONFLICT"
	LimitExceeded   Code = "LIMIT_EXCEEDED"
	RateLimited     Code = "RATE_LIMITED"
	Unavailable     Code = "UNAVAILABLE"
	Internal        Code = "INTERNAL"
	// Pruned refuses a read of what retention has removed.
	Pruned Code = "PRUNED"
)

// Codes of repositories and the places where agents work.
const (
	NotARepository  Code = "NOT_A_REPOSITORY"
	RepoUnreachable Code = "REPO_UNREACHABLE"
	UnknownRef      Code = "UNKNOWN_REF"
	WorktreeFailed  Code = "WORKTREE_FAILED"
	SandboxFailed   Code = "SANDBOX_FAILED"
)

// Codes of model providers.
const (
	NoProvider          Code = "NO_PROVIDER"
	SecretUnreadable    Code = "SECRET_UNREADABLE"
	ProviderAuth        Code = "PROVIDER_AUTH"
	ProviderRejected    Code = "PROVIDER_REJECTED"
	ProviderRateLimited Code = "PROVIDER_RATE_LIMITED"
	ProviderUnavailable Code = "PROVIDER_UNAVAILABLE"
	ProviderMalformed   Code = "PROVIDER_MALFORMED_STREAM"
	ContextOverflow     Code = "CONTEXT_OVERFLOW"
)

// Codes of forges, which host repositories and their pull requests.
const (
	UnsupportedForge  Code = "UNSUPPORTED_FORGE"
	NoForgeCredential Code = "NO_FORGE_CREDENTIAL"
	ForgeAuth         Code = "FORGE_AUTH"
	ForgeRejected     Code = "FORGE_REJECTED"
	ForgeUnavailable  Code = "FORGE_UNAVAILABLE"
)

// Codes of agents that are programs of their own.
const (
	AdapterMissing  Code = "ADAPTER_MISSING"
	AdapterProtocol Code = "ADAPTER_PROTOCOL"
	AdapterFailed   Code = "ADAPTER_FAILED"
)

// Codes of runs that were cut short.
const (
	Stopped     Code = "STOPPED"
	ProcessLost Code = "PROCESS_LOST"
	SilentRun   Code = "SILENT_RUN"
	// ServerShutdown ends a run that a node hands over in order.
	ServerShutdown Code = "SERVER_SHUTDOWN"
)

// Codes of model requests that a budget refused.
const (
	// BudgetExceeded is a policy's refusal, and CapReached that of the run's own cap.
	BudgetExceeded Code = "BUDGET_EXCEEDED"
	CapReached     Code = "CAP_REACHED"
	// Unpriced refuses a request whose cost cannot be bounded.
	Unpriced Code = "UNPRICED"
)

// Error is a failure whose message is fit to show to the person who caused it.
type Error struct {
	Code Code
	err  error
}

// New formats its message as fmt.Errorf does, %w included.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.err.Error() }

func (e *Error) Unwrap() error { return e.err }

// CodeOf returns the outermost code in err's chain, or Internal if it has none.
func CodeOf(err error) Code {
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded.Code
	}
	return Internal
}

// RefusedByBudget reports whether err has one of the codes of model requests that a budget refused.
func RefusedByBudget(err error) bool {
	code := CodeOf(err)
	return code == BudgetExceeded || code == CapReached || code == Unpriced
}

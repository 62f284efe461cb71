package graph

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"entgo.io/ent/privacy"
	"github.com/99designs/gqlgen/graphql"
	"github.com/sirupsen/logrus"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"rouse/ent"
	"rouse/fault"
	"rouse/store"
)

// Present is the one place where errors get their codes. A client sees only
// messages that were written for it; any other goes to the log.
func Present(log logrus.FieldLogger) graphql.ErrorPresenterFunc {
	return func(ctx context.Context, err error) *gqlerror.Error {
		shown := *graphql.DefaultErrorPresenter(ctx, err)
		code, message := Describe(err)
		if field := graphql.GetFieldContext(ctx); code == fault.Internal && field != nil && len(shown.Path) > len(field.Path()) {
			// Only an argument that could not be read has a path below its field.
			code, message = fault.BadInput, shown.Message
		}
		if code == fault.Internal || store.Transient(err) && ctx.Err() == nil {
			log.WithError(err).Error("Request failed")
		}
		shown.Message, shown.Extensions = message, map[string]any{"code": code}
		return &shown
	}
}

// emptyFilters are what Ent says of `not: {}` and the like.
var emptyFilters = []error{
	ent.ErrEmptyAgentWhereInput, ent.ErrEmptyConversationWhereInput, ent.ErrEmptyMemberWhereInput, ent.ErrEmptyMessageWhereInput,
	ent.ErrEmptyProviderWhereInput, ent.ErrEmptyRepoWhereInput, ent.ErrEmptyRunWhereInput, ent.ErrEmptySpaceWhereInput,
	ent.ErrEmptyApprovalWhereInput, ent.ErrEmptyGuardrailWhereInput, ent.ErrEmptyTokenWhereInput, ent.ErrEmptyUserWhereInput, ent.ErrEmptyWorkspaceWhereInput,
	ent.ErrEmptySkillWhereInput, ent.ErrEmptyFactWhereInput, ent.ErrEmptyPlanWhereInput, ent.ErrEmptyOrchestrationWhereInput, ent.ErrEmptyFindingWhereInput,
	ent.ErrEmptyQuestionWhereInput, ent.ErrEmptyCheckpointWhereInput, ent.ErrEmptyBudgetPolicyWhereInput, ent.ErrEmptyBudgetIncidentWhereInput, ent.ErrEmptyGoalWhereInput,
	ent.ErrEmptyAuditEntryWhereInput, ent.ErrEmptyTicketWhereInput, ent.ErrEmptyScheduleWhereInput, ent.ErrEmptyPipelineWhereInput, ent.ErrEmptyPipelineRunWhereInput, ent.ErrEmptyNotificationWhereInput,
}

// sqlError is a refusal by Postgres.
type sqlError interface {
	error
	SQLState() string
}

// Describe returns the code and the message that a client gets for an error.
func Describe(err error) (fault.Code, string) {
	if coded, ok := errors.AsType[*fault.Error](err); ok {
		return coded.Code, coded.Error()
	}
	if missing, ok := errors.AsType[*ent.NotFoundError](err); ok {
		return fault.NotFound, strings.TrimPrefix(missing.Error(), "ent: ")
	}
	if refusal, ok := errors.AsType[sqlError](err); ok && strings.HasPrefix(refusal.SQLState(), "22") {
		return fault.BadInput, "a filter or cursor holds a value that the database cannot compare"
	}
	switch {
	case errors.Is(err, privacy.Deny):
		return fault.Forbidden, "you may not do this"
	case ent.IsConstraintError(err):
		return fault.Conflict, "something that this depends on changed meanwhile; try again"
	case slices.ContainsFunc(emptyFilters, func(empty error) bool { return errors.Is(err, empty) }):
		return fault.BadInput, "a filter inside `not`, `and` or `or` is empty"
	case errors.Is(err, context.Canceled):
		return fault.Unavailable, "the request was cancelled"
	case store.Transient(err):
		return fault.Unavailable, "the database is unavailable; try again"
	}
	return fault.Internal, "the server failed; its log has the cause"
}

// Recover turns a resolver's panic into an error, which Present logs.
func Recover(_ context.Context, cause any) error {
	return fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
}

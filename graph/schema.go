// Package graph resolves the GraphQL schema. Resolvers only translate: Ent's privacy
// rules narrow every read, and the runtime checks and carries out every change.
package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"rouse/ent/batch"
	"rouse/fault"
	"rouse/graph/exec"
	"rouse/graph/subscription"
	"rouse/runtime"
)

const (
	defaultPageSize = 100
	maxPageSize     = 1000
)

// NewSchema returns the schema that the server serves.
func NewSchema(parts runtime.Parts, dispatcher *runtime.Dispatcher, version string) graphql.ExecutableSchema {
	return batching{exec.NewExecutableSchema(exec.Config{
		Resolvers:  root{&resolver{Parts: parts, dispatcher: dispatcher, version: version}},
		Directives: exec.DirectiveRoot{PageSize: pageSize},
	})}
}

// batching lets the rows of each response, and so of each event of a subscription, share their reads.
type batching struct{ graphql.ExecutableSchema }

func (b batching) Exec(ctx context.Context) graphql.ResponseHandler {
	respond, feed := b.ExecutableSchema.Exec(ctx), subscription.FeedOf(ctx)
	return func(ctx context.Context) *graphql.Response { return respond(batch.Begin(ctx, feed.Loaded)) }
}

type resolver struct {
	runtime.Parts
	dispatcher *runtime.Dispatcher
	version    string
	guards     guards
}

type root struct{ r *resolver }

type (
	queries                 struct{ *resolver }
	mutations               struct{ *resolver }
	subscriptions           struct{ *resolver }
	agentFields             struct{ *resolver }
	auditEntryFields        struct{ *resolver }
	budgetPolicyFields      struct{ *resolver }
	checkpointFields        struct{ *resolver }
	goalFields              struct{ *resolver }
	workspaceFields         struct{ *resolver }
	worktreeFields          struct{ *resolver }
	conversationFields      struct{ *resolver }
	conversationEventFields struct{ *resolver }
	orchestrationFields     struct{ *resolver }
	pipelineFields          struct{ *resolver }
	pipelineRunFields       struct{ *resolver }
	stepRunFields           struct{ *resolver }
	ticketFields            struct{ *resolver }
	providerFields          struct{ *resolver }
	runFields               struct{ *resolver }
	spaceFields             struct{ *resolver }
	verdictFields           struct{ *resolver }
	workspaceEventFields    struct{ *resolver }
)

func (x root) Query() exec.QueryResolver                 { return queries{x.r} }
func (x root) Mutation() exec.MutationResolver           { return mutations{x.r} }
func (x root) Subscription() exec.SubscriptionResolver   { return subscriptions{x.r} }
func (x root) Agent() exec.AgentResolver                 { return agentFields{x.r} }
func (x root) AuditEntry() exec.AuditEntryResolver       { return auditEntryFields{x.r} }
func (x root) BudgetPolicy() exec.BudgetPolicyResolver   { return budgetPolicyFields{x.r} }
func (x root) Checkpoint() exec.CheckpointResolver       { return checkpointFields{x.r} }
func (x root) Goal() exec.GoalResolver                   { return goalFields{x.r} }
func (x root) Workspace() exec.WorkspaceResolver         { return workspaceFields{x.r} }
func (x root) Worktree() exec.WorktreeResolver           { return worktreeFields{x.r} }
func (x root) Conversation() exec.ConversationResolver   { return conversationFields{x.r} }
func (x root) Orchestration() exec.OrchestrationResolver { return orchestrationFields{x.r} }
func (x root) Pipeline() exec.PipelineResolver           { return pipelineFields{x.r} }
func (x root) PipelineRun() exec.PipelineRunResolver     { return pipelineRunFields{x.r} }
func (x root) StepRun() exec.StepRunResolver             { return stepRunFields{x.r} }
func (x root) Ticket() exec.TicketResolver               { return ticketFields{x.r} }
func (x root) Provider() exec.ProviderResolver           { return providerFields{x.r} }
func (x root) Run() exec.RunResolver                     { return runFields{x.r} }
func (x root) Verdict() exec.VerdictResolver             { return verdictFields{x.r} }
func (x root) Space() exec.SpaceResolver                 { return spaceFields{x.r} }

func (x root) ConversationEvent() exec.ConversationEventResolver { return conversationEventFields{x.r} }
func (x root) WorkspaceEvent() exec.WorkspaceEventResolver       { return workspaceEventFields{x.r} }

// pageSize wraps the argument `first` of every connection.
func pageSize(ctx context.Context, siblings any, next graphql.Resolver) (any, error) {
	arguments, _ := siblings.(map[string]any)
	first, last := arguments["first"], arguments["last"]
	switch {
	case first == nil && last == nil:
		return new(defaultPageSize), nil
	case first != nil && last != nil:
		return nil, fault.New(fault.BadInput, "give either `first` or `last`, not both")
	case first == nil:
		first = last
	}
	if size, err := graphql.UnmarshalInt(first); err != nil || size < 0 {
		return nil, fault.New(fault.BadInput, "a page size is a whole number from 0 to %d", maxPageSize)
	} else if size > maxPageSize {
		return nil, fault.New(fault.LimitExceeded, "a page holds at most %d items", maxPageSize)
	}
	return next(ctx)
}

package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/graph/exec"
)

// orNull turns a row that does not exist, or that the viewer may not see, into null.
func orNull[T any](row *T, err error) (*T, error) { return row, ent.MaskNotFound(err) }

func (q queries) ServerInfo(context.Context) (*exec.ServerInfo, error) {
	return &exec.ServerInfo{Version: q.version, Sandbox: q.Sandbox.Name(), Worktrees: q.Worktrees.Backend()}, nil
}

func (q queries) Viewer(ctx context.Context) (*ent.User, error) {
	return q.DB.User.Get(ctx, viewer.From(ctx).UserID)
}

func (q queries) Workspace(ctx context.Context, id uuid.UUID) (*ent.Workspace, error) {
	return orNull(q.DB.Workspace.Get(ctx, id))
}

func (q queries) Agent(ctx context.Context, id uuid.UUID) (*ent.Agent, error) {
	return orNull(q.DB.Agent.Get(ctx, id))
}

func (q queries) Space(ctx context.Context, id uuid.UUID) (*ent.Space, error) {
	return orNull(q.DB.Space.Get(ctx, id))
}

func (q queries) Conversation(ctx context.Context, id uuid.UUID) (*ent.Conversation, error) {
	return orNull(q.DB.Conversation.Get(ctx, id))
}

func (q queries) Run(ctx context.Context, id uuid.UUID) (*ent.Run, error) {
	return orNull(q.DB.Run.Get(ctx, id))
}

func (q queries) Providers(ctx context.Context, after *ent.Cursor, first *int, before *ent.Cursor, last *int, orderBy *ent.ProviderOrder, where *ent.ProviderWhereInput) (*ent.ProviderConnection, error) {
	return q.DB.Provider.Query().Paginate(ctx, after, first, before, last, ent.WithProviderOrder(orderBy), ent.WithProviderFilter(where.Filter))
}

func (q queries) Runs(ctx context.Context, after *ent.Cursor, first *int, before *ent.Cursor, last *int, orderBy *ent.RunOrder, where *ent.RunWhereInput) (*ent.RunConnection, error) {
	return q.DB.Run.Query().Paginate(ctx, after, first, before, last, ent.WithRunOrder(orderBy), ent.WithRunFilter(where.Filter))
}

func (q queries) Tokens(ctx context.Context, after *ent.Cursor, first *int, before *ent.Cursor, last *int, orderBy *ent.TokenOrder, where *ent.TokenWhereInput) (*ent.TokenConnection, error) {
	return q.DB.Token.Query().Paginate(ctx, after, first, before, last, ent.WithTokenOrder(orderBy), ent.WithTokenFilter(where.Filter))
}

func (q queries) Users(ctx context.Context, after *ent.Cursor, first *int, before *ent.Cursor, last *int, orderBy *ent.UserOrder, where *ent.UserWhereInput) (*ent.UserConnection, error) {
	return q.DB.User.Query().Paginate(ctx, after, first, before, last, ent.WithUserOrder(orderBy), ent.WithUserFilter(where.Filter))
}

func (q queries) Workspaces(ctx context.Context, after *ent.Cursor, first *int, before *ent.Cursor, last *int, orderBy *ent.WorkspaceOrder, where *ent.WorkspaceWhereInput) (*ent.WorkspaceConnection, error) {
	return q.DB.Workspace.Query().Paginate(ctx, after, first, before, last, ent.WithWorkspaceOrder(orderBy), ent.WithWorkspaceFilter(where.Filter))
}

// orZero is for an argument that means the same left out as empty.
func orZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}

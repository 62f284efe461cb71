package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/runtime/account"
	"rouse/runtime/catalog"
	"rouse/runtime/exchange"
	"rouse/runtime/space"
)

func (m mutations) CreateUser(ctx context.Context, input account.CreateUserInput) (*ent.User, error) {
	return m.Accounts.CreateUser(ctx, input)
}

func (m mutations) UpdateUser(ctx context.Context, id uuid.UUID, input account.UpdateUserInput) (*ent.User, error) {
	return m.Accounts.UpdateUser(ctx, id, input)
}

func (m mutations) ArchiveUser(ctx context.Context, id uuid.UUID) (*ent.User, error) {
	return m.Accounts.ArchiveUser(ctx, id)
}

func (m mutations) CreateToken(ctx context.Context, input account.CreateTokenInput) (*account.CreateTokenPayload, error) {
	return m.Accounts.CreateToken(ctx, input)
}

func (m mutations) UpdateToken(ctx context.Context, id uuid.UUID, input account.UpdateTokenInput) (*ent.Token, error) {
	return m.Accounts.UpdateToken(ctx, id, input)
}

func (m mutations) RevokeToken(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.Accounts.RevokeToken(ctx, id)
}

func (m mutations) CreateWorkspace(ctx context.Context, input account.CreateWorkspaceInput) (*ent.Workspace, error) {
	return m.Accounts.CreateWorkspace(ctx, input)
}

func (m mutations) UpdateWorkspace(ctx context.Context, id uuid.UUID, input account.UpdateWorkspaceInput) (*ent.Workspace, error) {
	return m.Accounts.UpdateWorkspace(ctx, id, input)
}

func (m mutations) DeleteWorkspace(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.dispatcher.DeleteWorkspace(ctx, id)
}

func (m mutations) SetMember(ctx context.Context, input account.SetMemberInput) (*ent.Member, error) {
	return m.Accounts.SetMember(ctx, input)
}

func (m mutations) RemoveMember(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.Accounts.RemoveMember(ctx, id)
}

func (m mutations) CreateProvider(ctx context.Context, input catalog.CreateProviderInput) (*ent.Provider, error) {
	return m.Catalog.CreateProvider(ctx, input)
}

func (m mutations) UpdateProvider(ctx context.Context, id uuid.UUID, input catalog.UpdateProviderInput) (*ent.Provider, error) {
	return m.Catalog.UpdateProvider(ctx, id, input)
}

func (m mutations) DeleteProvider(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.Catalog.DeleteProvider(ctx, id)
}

func (m mutations) SetModelPrice(ctx context.Context, input catalog.SetModelPriceInput) (*ent.Provider, error) {
	return m.Catalog.SetModelPrice(ctx, input)
}

func (m mutations) DeleteModelPrice(ctx context.Context, providerID uuid.UUID, model string) (*ent.Provider, error) {
	return m.Catalog.DeleteModelPrice(ctx, providerID, model)
}

func (m mutations) CreateRepo(ctx context.Context, input catalog.CreateRepoInput) (*ent.Repo, error) {
	return m.Catalog.CreateRepo(ctx, input)
}

func (m mutations) UpdateRepo(ctx context.Context, id uuid.UUID, input catalog.UpdateRepoInput) (*ent.Repo, error) {
	return m.Catalog.UpdateRepo(ctx, id, input)
}

func (m mutations) DeleteRepo(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.dispatcher.DeleteRepo(ctx, id)
}

func (m mutations) CreateAgent(ctx context.Context, input catalog.CreateAgentInput) (*ent.Agent, error) {
	return m.Catalog.CreateAgent(ctx, input)
}

func (m mutations) UpdateAgent(ctx context.Context, id uuid.UUID, input catalog.UpdateAgentInput) (*ent.Agent, error) {
	return m.Catalog.UpdateAgent(ctx, id, input)
}

func (m mutations) ArchiveAgent(ctx context.Context, id uuid.UUID) (*ent.Agent, error) {
	return m.dispatcher.ArchiveAgent(ctx, id)
}

func (m mutations) CreateSpace(ctx context.Context, input space.CreateSpaceInput) (*ent.Space, error) {
	return m.Spaces.CreateSpace(ctx, input)
}

func (m mutations) UpdateSpace(ctx context.Context, id uuid.UUID, input space.UpdateSpaceInput) (*ent.Space, error) {
	return m.Spaces.UpdateSpace(ctx, id, input)
}

func (m mutations) DeleteSpace(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.dispatcher.DeleteSpace(ctx, id)
}

func (m mutations) CreateConversation(ctx context.Context, input space.CreateConversationInput) (*ent.Conversation, error) {
	return m.Spaces.CreateConversation(ctx, input)
}

func (m mutations) UpdateConversation(ctx context.Context, id uuid.UUID, input space.UpdateConversationInput) (*ent.Conversation, error) {
	return m.Spaces.UpdateConversation(ctx, id, input)
}

func (m mutations) DeleteConversation(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.dispatcher.DeleteConversation(ctx, id)
}

func (m mutations) SendMessage(ctx context.Context, input exchange.SendMessageInput) (*exchange.SendMessagePayload, error) {
	return m.dispatcher.SendMessage(ctx, input)
}

func (m mutations) StartDemo(ctx context.Context) (*exchange.SendMessagePayload, error) {
	return m.dispatcher.StartDemo(ctx)
}

func (m mutations) StopRun(ctx context.Context, id uuid.UUID) (*ent.Run, error) {
	return m.dispatcher.StopRun(ctx, id)
}

func (m mutations) RetryRun(ctx context.Context, id uuid.UUID) (*ent.Run, error) {
	return m.dispatcher.RetryRun(ctx, id)
}

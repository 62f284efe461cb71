package runtime

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/provider"
	"rouse/ent/repo"
	"rouse/ent/viewer"
	"rouse/runtime/account"
	"rouse/runtime/catalog"
	"rouse/runtime/exchange"
	"rouse/runtime/space"
)

// Demo is what the scripted provider needs around it.
type Demo struct {
	// MakeRepo puts the sample repo at Dir, unless it is there.
	MakeRepo         func(ctx context.Context, dir string) error
	Dir, Model, Task string
}

// StartDemo sets up what the demo lacks, as a person would, and sends its task in a new conversation.
func (d *Dispatcher) StartDemo(ctx context.Context) (*exchange.SendMessagePayload, error) {
	if err := viewer.RequireServerOwner(ctx, "start the demo"); err != nil {
		return nil, err
	}
	sample, err := d.demoRepo(ctx)
	if err != nil {
		return nil, err
	}
	scripted, err := d.demoAgent(ctx, sample.WorkspaceID)
	if err != nil {
		return nil, err
	}
	conversation, err := d.parts.Spaces.CreateConversation(ctx, space.CreateConversationInput{
		WorkspaceID: sample.WorkspaceID, Title: new("Scripted demo"), AgentIDs: []uuid.UUID{scripted.ID}, RepoIDs: []uuid.UUID{sample.ID},
	})
	if err != nil {
		return nil, err
	}
	return d.SendMessage(ctx, exchange.SendMessageInput{ConversationID: conversation.ID, Text: d.parts.Demo.Task})
}

func (d *Dispatcher) demoRepo(ctx context.Context) (*ent.Repo, error) {
	demo := d.parts.Demo
	if err := demo.MakeRepo(ctx, demo.Dir); err != nil {
		return nil, err
	}
	if sample, err := d.db.Repo.Query().Where(repo.Source(demo.Dir)).First(ctx); !ent.IsNotFound(err) {
		return sample, err
	}
	workspace, err := d.parts.Accounts.CreateWorkspace(ctx, account.CreateWorkspaceInput{Name: "demo"})
	if err != nil {
		return nil, err
	}
	return d.parts.Catalog.CreateRepo(ctx, catalog.CreateRepoInput{WorkspaceID: workspace.ID, Name: "sample", Source: demo.Dir})
}

func (d *Dispatcher) demoAgent(ctx context.Context, workspaceID uuid.UUID) (*ent.Agent, error) {
	script, err := d.db.Provider.Query().Where(provider.KindEQ(domain.ProviderDemo)).First(ctx)
	if ent.IsNotFound(err) {
		script, err = d.parts.Catalog.CreateProvider(ctx, catalog.CreateProviderInput{Name: "Scripted demo (not a model)", Kind: domain.ProviderDemo})
	}
	if err != nil {
		return nil, err
	}
	scripted, err := d.db.Agent.Query().
		Where(agent.WorkspaceID(workspaceID), agent.ProviderID(script.ID), agent.StatusNEQ(domain.AgentArchived)).First(ctx)
	if !ent.IsNotFound(err) {
		return scripted, err
	}
	return d.parts.Catalog.CreateAgent(ctx, catalog.CreateAgentInput{
		WorkspaceID: workspaceID, Name: "scripted-demo", ProviderID: &script.ID, Model: &d.parts.Demo.Model,
	})
}

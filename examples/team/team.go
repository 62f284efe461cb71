package main

import (
	"context"
	"crypto/rand"
	"strings"

	"rouse/test/scripted"
)

// team is what the example has made on the server.
type team struct {
	name                                    string
	workspaceID, providerID, conversationID string
	agentIDs                                []string
}

// assemble makes a workspace with a checked repo, five agents, and a conversation in which the lead can only propose.
func assemble(ctx context.Context, s *session, modelURL, repoDir string) (t team) {
	t.name = "team-example-" + strings.ToLower(rand.Text()[:6])
	t.providerID = s.create(ctx, "Provider", object{"name": t.name, "kind": "ANTHROPIC", "baseURL": modelURL, "apiKey": scripted.Key})
	t.workspaceID = s.create(ctx, "Workspace", object{"name": t.name})
	repoID := s.create(ctx, "Repo", object{"workspaceID": t.workspaceID, "name": "markdown", "source": repoDir})
	s.do(ctx, `mutation($input: SetChecksInput!) { setChecks(input: $input) { id } }`,
		object{"input": object{"repoID": repoID, "checks": []object{{"name": "tests", "command": checkCommand}}}})

	hire := func(name, role string, reportsTo *string) string {
		s.do(ctx, `mutation($input: SetModelPriceInput!) { setModelPrice(input: $input) { id } }`,
			object{"input": object{"providerID": t.providerID, "model": name, "input": inputPrice, "output": outputPrice}})
		id := s.create(ctx, "Agent", object{
			"workspaceID": t.workspaceID, "name": name, "role": role, "reportsToID": reportsTo, "providerID": t.providerID, "model": name,
		})
		if id != "" {
			t.agentIDs = append(t.agentIDs, id)
		}
		return id
	}
	leadID := hire(lead, "LEAD", nil)
	for _, name := range []string{coderA, coderB, coderC} {
		hire(name, "CODER", &leadID)
	}
	checkerID := hire(checker, "REVIEWER", &leadID)

	spaceID := s.create(ctx, "Space", object{"workspaceID": t.workspaceID, "name": "library", "mode": "ORCHESTRATE", "checkerID": checkerID})
	t.conversationID = s.create(ctx, "Conversation", object{"workspaceID": t.workspaceID, "spaceID": spaceID})
	return t
}

// disband keeps the history, but not the provider: it dies with this process, and could become the server's default.
func (t team) disband(ctx context.Context, s *session) error {
	for _, id := range t.agentIDs {
		s.do(ctx, `mutation($id: ID!) { archiveAgent(id: $id) { id } }`, object{"id": id})
	}
	if t.providerID != "" {
		s.do(ctx, `mutation($id: ID!) { deleteProvider(id: $id) }`, object{"id": t.providerID})
	}
	return s.err
}

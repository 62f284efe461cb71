package cli

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"rouse/cli/api"
	"rouse/cli/render"
	"rouse/domain"
	"rouse/fault"
)

const (
	titleWidth = 80
	// setupAttempts allows for other commands that are making the same things at the same moment.
	setupAttempts = 5
)

// startConversation makes whatever the task needs and the server lacks.
func (r *RunCommand) startConversation(ctx context.Context, c *client, task string) (scope, error) {
	sources, err := findSources(ctx, r.Repo)
	if err != nil {
		return scope{}, err
	}
	var input api.CreateConversationInput
	for range setupAttempts {
		if input, err = r.setUp(ctx, c, sources); fault.CodeOf(err) != fault.Conflict {
			break
		}
	}
	if err != nil {
		return scope{}, err
	}
	input.Title = optional(render.Line(task, titleWidth))
	input.Mode, input.Autonomy = enumValue[domain.Mode](r.Mode), enumValue[domain.Autonomy](r.Autonomy)
	created, err := api.CreateConversation(ctx, c, input)
	return scope{input.WorkspaceID, &created.CreateConversation.Id}, err
}

func (r *RunCommand) setUp(ctx context.Context, c *client, sources []source) (input api.CreateConversationInput, err error) {
	installation, err := api.GetInstallation(ctx, c)
	if err != nil {
		return input, err
	}
	// Whatever can be refused is, before anything is made.
	name, have := cmp.Or(r.Workspace, defaultWorkspace), &catalog{}
	workspace, exists := findWorkspace(installation, name)
	if exists {
		if have, err = c.readCatalog(ctx, workspace.Id); err != nil {
			return input, err
		}
	}
	agent, err := r.chooseAgent(ctx, c, installation, have.agents)
	if err != nil {
		return input, err
	}
	if !exists {
		if workspace, err = c.makeWorkspace(ctx, installation, name); err != nil {
			return input, err
		}
	}
	input.WorkspaceID, have.workspaceID = workspace.Id, workspace.Id
	repos := make([]api.Repo, len(sources))
	for i, from := range sources {
		if repos[i], err = c.ensureRepo(ctx, have, from.location); err != nil {
			return input, err
		}
		input.RepoIDs = append(input.RepoIDs, repos[i].Id)
	}
	agentID, err := c.ensureAgent(ctx, workspace.Id, agent)
	if err != nil {
		return input, err
	}
	input.AgentIDs = []string{agentID}
	if err := c.allowHosts(ctx, workspace, r.AllowHost); err != nil {
		return input, err
	}
	if installation.Viewer.Email == nil {
		c.adoptGitIdentity(ctx, installation.Viewer.Id, sources[0])
	}
	ref := cmp.Or(r.Ref, sharedHead(sources))
	input.StartRef = optional(ref)
	for i, from := range sources {
		c.explainStart(from, repos[i], ref)
	}
	return input, nil
}

func (c *client) explainStart(from source, repo api.Repo, ref string) {
	if ref == "" && from.head != "" && from.head != repo.DefaultBranch {
		c.screen.Warn("Starting %s from %s, not %s: the repos have different refs checked out, and a conversation takes one.", repo.Name, repo.DefaultBranch, from.head)
	} else {
		c.screen.Note("Starting %s from %s.", repo.Name, cmp.Or(ref, repo.DefaultBranch))
	}
	if from.dirty {
		c.screen.Warn("Uncommitted changes in %s are left behind: the agent sees only what is committed.", from.location)
	}
}

// catalog is what a workspace has.
type catalog struct {
	workspaceID string
	repos       []api.Repo
	agents      []api.Agent
}

func (c *client) readCatalog(ctx context.Context, workspaceID string) (*catalog, error) {
	found, err := api.GetCatalog(ctx, c, workspaceID)
	if err != nil {
		return nil, err
	}
	if found.Workspace == nil {
		return nil, fault.New(fault.NotFound, "the workspace %s is gone", workspaceID)
	}
	have := &catalog{}
	for _, edge := range found.Workspace.Repos.Edges {
		have.repos = append(have.repos, *edge.Node)
	}
	for _, edge := range found.Workspace.Agents.Edges {
		have.agents = append(have.agents, *edge.Node)
	}
	return have, nil
}

func (c *client) ensureRepo(ctx context.Context, have *catalog, location string) (api.Repo, error) {
	if i := slices.IndexFunc(have.repos, func(repo api.Repo) bool { return repo.Source == location }); i >= 0 {
		return have.repos[i], nil
	}
	directory := strings.TrimSuffix(path.Base(strings.ReplaceAll(location, ":", "/")), ".git")
	unused := func(name string) bool {
		return !slices.ContainsFunc(have.repos, func(repo api.Repo) bool { return strings.EqualFold(repo.Name, name) })
	}
	created, err := api.CreateRepo(ctx, c, have.workspaceID, freeName(cmp.Or(slug(directory), "repo"), unused), location)
	if fault.CodeOf(err) == fault.BadInput { // The server reserves some names, such as aux.
		created, err = api.CreateRepo(ctx, c, have.workspaceID, freeName(slug("repo-"+directory), unused), location)
	}
	if err != nil {
		return api.Repo{}, fmt.Errorf("cannot link the repo: %w", err)
	}
	repo := created.CreateRepo
	have.repos = append(have.repos, repo)
	c.screen.Note("Linked %s as the repo %s.", repo.Source, repo.Name)
	return repo, nil
}

// adoptGitIdentity lets the agent's commits credit the user. The task can go on without it.
func (c *client) adoptGitIdentity(ctx context.Context, userID string, from source) {
	dir := "."
	if from.head != "" {
		dir = from.location
	}
	// Each of these fails only to say that it is not set.
	name, _ := git(ctx, dir, "config", "--get", "user.name")
	email, _ := git(ctx, dir, "config", "--get", "user.email")
	if email == "" {
		return
	}
	if updated, err := api.SetIdentity(ctx, c, userID, optional(name), email); err != nil {
		c.screen.Warn("Commits will not credit you, because the server refused your git identity: %v", err)
	} else {
		c.screen.Note("Commits will credit %s <%s>, from your git config.", updated.UpdateUser.Name, email)
	}
}

package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rouse/cli/api"
	"rouse/fault"
)

const defaultWorkspace = "default"

// WorkspaceChoice is the flag of the commands that need a workspace, and make none.
type WorkspaceChoice struct {
	Workspace string `placeholder:"NAME" help:"Default: default, or your only one."`
}

func (o WorkspaceChoice) findWorkspace(ctx context.Context, c *client) (api.Workspace, error) {
	installation, err := api.GetInstallation(ctx, c)
	if err != nil {
		return api.Workspace{}, err
	}
	name := cmp.Or(o.Workspace, defaultWorkspace)
	switch workspace, exists := findWorkspace(installation, name); {
	case exists:
		return workspace, nil
	case len(installation.Workspaces.Edges) == 0:
		return workspace, fault.New(fault.NotFound, "you have no workspace yet")
	case len(installation.Workspaces.Edges) == 1 && o.Workspace == "":
		return *installation.Workspaces.Edges[0].Node, nil
	}
	return api.Workspace{}, fault.New(fault.NotFound, "you have no workspace %q. Choose one with --workspace: %s", name, strings.Join(workspaceNames(installation), ", "))
}

func findWorkspace(installation *api.GetInstallationResponse, name string) (api.Workspace, bool) {
	for _, edge := range installation.Workspaces.Edges {
		if name == edge.Node.Id || strings.EqualFold(name, edge.Node.Name) {
			return *edge.Node, true
		}
	}
	return api.Workspace{}, false
}

func workspaceNames(installation *api.GetInstallationResponse) (names []string) {
	for _, edge := range installation.Workspaces.Edges {
		names = append(names, edge.Node.Name)
	}
	return names
}

func (c *client) makeWorkspace(ctx context.Context, installation *api.GetInstallationResponse, name string) (api.Workspace, error) {
	names := workspaceNames(installation)
	created, err := api.CreateWorkspace(ctx, c, name)
	if fault.CodeOf(err) == fault.Forbidden && len(names) > 0 {
		err = fmt.Errorf("%w\nChoose one of yours with --workspace: %s", err, strings.Join(names, ", "))
	}
	if err != nil {
		return api.Workspace{}, fmt.Errorf("cannot make the workspace %q: %w", name, err)
	}
	c.screen.Note("Made the workspace %s.", created.CreateWorkspace.Name)
	return created.CreateWorkspace, nil
}

// allowHosts asks for no change if none is needed, since only an admin may make one.
func (c *client) allowHosts(ctx context.Context, workspace api.Workspace, hosts []string) error {
	listed := func(host string) bool { return slices.Contains(workspace.AllowedHosts, host) }
	missing := slices.DeleteFunc(slices.Clone(hosts), listed)
	if len(missing) == 0 {
		return nil
	}
	updated, err := api.SetAllowedHosts(ctx, c, workspace.Id, slices.Concat(workspace.AllowedHosts, missing))
	if err != nil {
		return fmt.Errorf("--allow-host: %w", err)
	}
	if added := slices.DeleteFunc(updated.SetWorkspacePolicy.AllowedHosts, listed); len(added) > 0 {
		c.screen.Warn("From now on, every agent of the workspace %s may reach %s.", workspace.Name, strings.Join(added, ", "))
	}
	return nil
}

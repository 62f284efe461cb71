package cli

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rouse/cli/api"
	"rouse/fault"
)

const maxPipelineBytes = 1 << 20

// PipelineCommand is `rouse pipeline`.
type PipelineCommand struct {
	Apply  ApplyPipelineCommand  `cmd:"" help:"Make or replace the pipeline that a YAML file defines."`
	List   ListPipelinesCommand  `cmd:"" help:"List a workspace's pipelines."`
	Run    RunPipelineCommand    `cmd:"" help:"Start a pipeline, and follow its steps to the end."`
	Follow FollowPipelineCommand `cmd:"" help:"Follow a pipeline run that has started. Ctrl-C leaves it running."`
	Cancel CancelPipelineCommand `cmd:"" help:"Stop a pipeline run's steps, and start no more."`
}

// ApplyPipelineCommand is `rouse pipeline apply`.
type ApplyPipelineCommand struct {
	File string `arg:"" help:"The YAML file."`
	WorkspaceChoice
	Connection
}

func (a *ApplyPipelineCommand) Run(ctx context.Context, env *Env) error {
	text, err := readPipeline(a.File)
	if err != nil {
		return err
	}
	c := a.open(env, false)
	workspace, err := a.findWorkspace(ctx, c)
	if err != nil {
		return err
	}
	answer, err := api.ApplyPipeline(ctx, c, workspace.Id, text, a.File)
	if err != nil {
		return err
	}
	c.screen.Pipeline(answer.ApplyPipeline)
	c.screen.Fact("Run", c.command("pipeline run", "--workspace", workspace.Name, answer.ApplyPipeline.Name))
	return c.screen.Err()
}

func readPipeline(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fault.New(fault.BadInput, "%w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxPipelineBytes+1))
	switch {
	case err != nil:
		return "", fault.New(fault.BadInput, "%w", err)
	case len(text) > maxPipelineBytes:
		return "", fault.New(fault.LimitExceeded, "%s is longer than %d KiB", path, maxPipelineBytes>>10)
	case !utf8.Valid(text):
		return "", fault.New(fault.BadInput, "%s is neither UTF-8 nor UTF-16 with a byte order mark", path)
	}
	return string(text), nil
}

// ListPipelinesCommand is `rouse pipeline list`.
type ListPipelinesCommand struct {
	JSON bool `name:"json" help:"Print one JSON object a line."`
	WorkspaceChoice
	Connection
}

func (l *ListPipelinesCommand) Run(ctx context.Context, env *Env) error {
	c := l.open(env, l.JSON)
	pipelines, err := l.pipelines(ctx, c, nil)
	if err != nil {
		return err
	}
	if len(pipelines) == 0 {
		c.screen.Note("No pipelines.")
		return nil
	}
	c.screen.Pipelines(pipelines)
	return c.screen.Err()
}

// pipelines returns all of the workspace's, or those that have a name in any letter case.
func (o WorkspaceChoice) pipelines(ctx context.Context, c *client, name *string) (pipelines []api.Pipeline, err error) {
	workspace, err := o.findWorkspace(ctx, c)
	if err != nil {
		return nil, err
	}
	found, err := api.ListPipelines(ctx, c, workspace.Id, name)
	if err != nil || found.Workspace == nil {
		return nil, err
	}
	for _, edge := range found.Workspace.Pipelines.Edges {
		pipelines = append(pipelines, *edge.Node)
	}
	return pipelines, nil
}

// RunPipelineCommand is `rouse pipeline run`.
type RunPipelineCommand struct {
	Name  string `arg:"" help:"The pipeline's name."`
	Input string `placeholder:"JSON" help:"What its expressions get as input."`
	WorkspaceChoice
	Connection
}

func (r *RunPipelineCommand) Run(ctx context.Context, env *Env) error {
	var input *json.RawMessage
	if r.Input != "" {
		if err := json.Unmarshal([]byte(r.Input), &input); err != nil {
			return fault.New(fault.BadInput, "--input is not JSON: %w", err)
		}
	}
	c := r.open(env, false)
	named, err := r.pipelines(ctx, c, &r.Name)
	if err != nil {
		return err
	}
	if len(named) == 0 {
		return fault.New(fault.NotFound, "the workspace has no pipeline %q. To save one: %s FILE", r.Name, c.command("pipeline apply"))
	}
	exact := slices.IndexFunc(named, func(p api.Pipeline) bool { return p.Name == r.Name })

	interrupted, release := onInterrupt(func() { c.screen.Warn("Cancelling. Press Ctrl-C again to leave at once.") })
	defer release()
	started, err := api.StartPipeline(ctx, c.server.Resending(), named[max(exact, 0)].Id, input, rand.Text())
	if err != nil {
		return err
	}
	return c.followPipeline(ctx, interrupted, started.StartPipeline.Id)
}

// PipelineRunChoice is the argument of the commands that act on a pipeline run.
type PipelineRunChoice struct {
	ID string `arg:"" name:"run" help:"The pipeline run's id, or its start or end."`
}

func (p PipelineRunChoice) find(ctx context.Context, c *client) (string, error) {
	return completeID("pipeline run", p.ID, func() (ids []string, err error) {
		found, err := api.ListRecentPipelineRuns(ctx, c)
		if err != nil {
			return nil, err
		}
		for _, workspace := range found.Workspaces.Edges {
			for _, run := range workspace.Node.PipelineRuns.Edges {
				ids = append(ids, run.Node.Id)
			}
		}
		return ids, nil
	})
}

// FollowPipelineCommand is `rouse pipeline follow`.
type FollowPipelineCommand struct {
	PipelineRunChoice
	Connection
}

func (f *FollowPipelineCommand) Run(ctx context.Context, env *Env) error {
	c := f.open(env, false)
	id, err := f.find(ctx, c)
	if err != nil {
		return err
	}
	// This one is not resent, so that having no server is told at once.
	if _, err := getPipelineRun(ctx, c, id); err != nil {
		return err
	}
	return c.followPipeline(ctx, context.Background(), id)
}

// CancelPipelineCommand is `rouse pipeline cancel`.
type CancelPipelineCommand struct {
	PipelineRunChoice
	Connection
}

func (o *CancelPipelineCommand) Run(ctx context.Context, env *Env) error {
	c := o.open(env, false)
	id, err := o.find(ctx, c)
	if err != nil {
		return err
	}
	answer, err := api.CancelPipelineRun(ctx, c, id)
	if err != nil {
		return err
	}
	c.screen.PipelineOutcome(answer.CancelPipelineRun)
	return c.screen.Err()
}

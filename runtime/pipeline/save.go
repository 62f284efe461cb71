package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	pipelinerow "rouse/ent/pipeline"
	"rouse/ent/pipelinerun"
	"rouse/ent/repo"
	spacerow "rouse/ent/space"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/mention"
	"rouse/runtime/pipeline/definition"
)

const (
	maxPipelines     = 500
	maxFileNameBytes = 4096
)

// Save makes the pipeline of that name or replaces its definition, for an admin. An error starts with its path in the input.
func (s *Service) Save(ctx context.Context, workspaceID uuid.UUID, d domain.PipelineDefinition) (*ent.Pipeline, error) {
	if err := viewer.Require(ctx, workspaceID, domain.RoleAdmin); err != nil {
		return nil, err
	}
	saved, err := s.save(ctx, workspaceID, d)
	if problem, ok := errors.AsType[*definition.Problem](err); ok {
		return nil, fault.New(fault.CodeOf(problem), "%s: %w", problem.Path, problem)
	}
	return saved, err
}

// Apply is Save for the text of a YAML file. An error starts with the file's name and a line.
func (s *Service) Apply(ctx context.Context, workspaceID uuid.UUID, text, fileName string) (*ent.Pipeline, error) {
	if err := cmp.Or(viewer.Require(ctx, workspaceID, domain.RoleAdmin), check.Text("fileName", fileName, maxFileNameBytes)); err != nil {
		return nil, err
	}
	file, err := definition.Read(cmp.Or(fileName, "pipeline.yaml"), text)
	if err != nil {
		return nil, err
	}
	saved, err := s.save(ctx, workspaceID, file.Definition)
	if problem, ok := errors.AsType[*definition.Problem](err); ok {
		return nil, file.Place(problem)
	}
	return saved, err
}

// YAML writes a definition as a file that Apply takes.
func YAML(d domain.PipelineDefinition) (string, error) { return definition.Write(d) }

func (s *Service) save(ctx context.Context, workspaceID uuid.UUID, d domain.PipelineDefinition) (saved *ent.Pipeline, err error) {
	// To the server owner, every id passes for a workspace of theirs.
	if _, err := s.db.Workspace.Get(ctx, workspaceID); err != nil {
		return nil, err
	}
	if err := definition.Check(&d); err != nil {
		return nil, err
	}
	if err := s.checkNames(ctx, workspaceID, d); err != nil {
		return nil, err
	}
	adminID := viewer.From(ctx).UserID
	err = s.db.Exclusive(viewer.System(ctx), workspaceID, func(ctx context.Context) error {
		old, err := s.db.Pipeline.Query().Where(pipelinerow.WorkspaceID(workspaceID), pipelinerow.Name(d.Name)).Only(ctx)
		switch {
		case ent.IsNotFound(err):
			saved, err = s.create(ctx, workspaceID, adminID, d)
		case err != nil:
		case sameDefinition(old.Definition, d):
			saved, err = s.db.Pipeline.UpdateOneID(old.ID).SetSavedByID(adminID).Save(ctx)
			return err
		default:
			saved, err = s.db.Pipeline.UpdateOneID(old.ID).SetSavedByID(adminID).SetDefinition(d).SetListensTo(listensTo(d)).AddVersion(1).Save(ctx)
		}
		if err == nil {
			saved, err = s.planTick(ctx, saved, time.Now())
		}
		return err
	})
	return saved, err
}

func (s *Service) create(ctx context.Context, workspaceID, adminID uuid.UUID, d domain.PipelineDefinition) (*ent.Pipeline, error) {
	if count, err := s.db.Pipeline.Query().Where(pipelinerow.WorkspaceID(workspaceID)).Count(ctx); err != nil {
		return nil, err
	} else if count >= maxPipelines {
		return nil, fault.New(fault.LimitExceeded, "a workspace is limited to %d pipelines", maxPipelines)
	}
	return s.db.Pipeline.Create().SetWorkspaceID(workspaceID).SetName(d.Name).SetSavedByID(adminID).SetDefinition(d).SetListensTo(listensTo(d)).Save(ctx)
}

// sameDefinition compares the stored forms, in which an empty list is the same as none.
func sameDefinition(a, b domain.PipelineDefinition) bool {
	first, errA := json.Marshal(a)
	second, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}

func listensTo(d domain.PipelineDefinition) (events string) {
	for _, t := range d.Triggers {
		if t.Kind == domain.TriggerEvent {
			events += "," + *t.Event + ","
		}
	}
	return events
}

// checkNames refuses a space, a repo or an agent that the workspace does not have.
func (s *Service) checkNames(ctx context.Context, workspaceID uuid.UUID, d domain.PipelineDefinition) error {
	if d.SpaceID != nil {
		if exists, err := s.db.Space.Query().Where(spacerow.ID(*d.SpaceID), spacerow.WorkspaceID(workspaceID)).Exist(ctx); err != nil {
			return err
		} else if !exists {
			return definition.Refuse("spaceID", "the workspace has no space %s", d.SpaceID)
		}
	}
	if _, err := s.findRepos(ctx, workspaceID, d.Repos); err != nil {
		return err
	}
	for i, step := range d.Steps {
		if step.Kind != domain.StepAgent {
			continue
		}
		if _, err := s.findAgent(ctx, workspaceID, *step.Agent); fault.CodeOf(err) == fault.BadInput {
			return &definition.Problem{Path: fmt.Sprintf("steps[%d].agent", i), Err: err}
		} else if err != nil {
			return err
		}
	}
	return nil
}

// findRepos keeps nil, which means every repo, apart from an empty list.
func (s *Service) findRepos(ctx context.Context, workspaceID uuid.UUID, names []string) ([]uuid.UUID, error) {
	if names == nil {
		return nil, nil
	}
	repos, err := s.db.Repo.Query().Where(repo.WorkspaceID(workspaceID)).All(ctx)
	if err != nil {
		return nil, err
	}
	ids := []uuid.UUID{}
	for i, name := range names {
		found := slices.IndexFunc(repos, func(r *ent.Repo) bool { return strings.EqualFold(r.Name, name) })
		if found < 0 {
			return nil, definition.Refuse(fmt.Sprintf("repos[%d]", i), "the workspace has no repo %q", name)
		}
		ids = append(ids, repos[found].ID)
	}
	return ids, nil
}

func (s *Service) findAgent(ctx context.Context, workspaceID uuid.UUID, name string) (uuid.UUID, error) {
	if handle, invalid := mention.Handle(strings.TrimPrefix(strings.TrimSpace(name), "@")); invalid == nil {
		if id, err := s.db.Agent.Query().Where(agent.WorkspaceID(workspaceID), agent.Handle(handle)).OnlyID(ctx); !ent.IsNotFound(err) {
			return id, err
		}
	}
	return uuid.Nil, fault.New(fault.BadInput, "the workspace has no agent %.80q", name)
}

// SetEnabled turns a pipeline's triggers on or off, for an admin. What was due while they were off is not made up for.
func (s *Service) SetEnabled(ctx context.Context, id uuid.UUID, enabled bool) (saved *ent.Pipeline, err error) {
	err = s.withPipeline(ctx, id, domain.RoleAdmin, func(ctx context.Context, p *ent.Pipeline) (err error) {
		if saved = p; p.Enabled == enabled {
			return nil
		}
		if saved, err = s.db.Pipeline.UpdateOneID(id).SetEnabled(enabled).Save(ctx); err == nil {
			saved, err = s.planTick(ctx, saved, time.Now())
		}
		return err
	})
	return saved, err
}

// Delete removes a pipeline that is not running, for an admin. Its past runs stay.
func (s *Service) Delete(ctx context.Context, id uuid.UUID) error {
	return s.withPipeline(ctx, id, domain.RoleAdmin, func(ctx context.Context, _ *ent.Pipeline) error {
		if running, err := s.underWay(id).Exist(ctx); err != nil {
			return err
		} else if running {
			return fault.New(fault.Conflict, "the pipeline is running; cancel its runs first")
		}
		return s.db.Pipeline.DeleteOneID(id).Exec(ctx)
	})
}

func (s *Service) underWay(pipelineID uuid.UUID) *ent.PipelineRunQuery {
	return s.db.PipelineRun.Query().Where(pipelinerun.PipelineID(pipelineID), pipelinerun.StatusEQ(domain.PipelineRunning))
}

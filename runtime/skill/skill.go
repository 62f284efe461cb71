// Package skill reads the skills of a workspace and of its repos.
package skill

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	entskill "rouse/ent/skill"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/command"
	"rouse/store"
)

// maxSkills holds for a workspace, and for each of a repo's directories of skills.
const maxSkills = 500

// Service manages the skills that workspaces store.
type Service struct{ db *store.DB }

// New returns a service that keeps skills in db.
func New(db *store.DB) *Service { return &Service{db: db} }

// CreateSkillInput is the GraphQL input of that name.
type CreateSkillInput struct {
	WorkspaceID       uuid.UUID
	Content           string
	Name, Description *string
}

// UpdateSkillInput is the GraphQL input of that name.
type UpdateSkillInput struct{ Content, Name, Description *string }

// Create stores a skill under its name in lower case.
func (s *Service) Create(ctx context.Context, in CreateSkillInput) (*ent.Skill, error) {
	if err := viewer.Require(ctx, in.WorkspaceID, domain.RoleAdmin); err != nil {
		return nil, err
	}
	entry, err := Entry{}.with(UpdateSkillInput{Content: &in.Content, Name: in.Name, Description: in.Description})
	if err != nil {
		return nil, err
	}
	if _, err := s.db.Workspace.Get(ctx, in.WorkspaceID); err != nil {
		return nil, err
	}
	count, err := s.db.Skill.Query().Where(entskill.WorkspaceID(in.WorkspaceID)).Count(ctx)
	if err != nil {
		return nil, err
	}
	if count >= maxSkills {
		return nil, fault.New(fault.LimitExceeded, "a workspace is limited to %d skills", maxSkills)
	}
	created, err := s.db.Skill.Create().SetWorkspaceID(in.WorkspaceID).
		SetName(entry.Name).SetDescription(entry.Description).SetBody(entry.Body).Save(ctx)
	return created, nameClash(err, entry.Name)
}

// Update changes what is given, and keeps the rest.
func (s *Service) Update(ctx context.Context, id uuid.UUID, in UpdateSkillInput) (*ent.Skill, error) {
	stored, err := s.managed(ctx, id)
	if err != nil {
		return nil, err
	}
	entry, err := entryOf(stored).with(in)
	if err != nil {
		return nil, err
	}
	// Writing only what differs keeps a concurrent change to another field.
	update := s.db.Skill.UpdateOneID(id)
	if entry.Name != stored.Name {
		update.SetName(entry.Name)
	}
	if entry.Description != stored.Description {
		update.SetDescription(entry.Description)
	}
	if entry.Body != stored.Body {
		update.SetBody(entry.Body)
	}
	updated, err := update.Save(ctx)
	return updated, nameClash(err, entry.Name)
}

// Delete leaves the skill's name on the agents that have it, since a repo may have a skill of that name.
func (s *Service) Delete(ctx context.Context, id uuid.UUID) error {
	if _, err := s.managed(ctx, id); err != nil {
		return err
	}
	return s.db.Skill.DeleteOneID(id).Exec(ctx)
}

func (s *Service) managed(ctx context.Context, id uuid.UUID) (*ent.Skill, error) {
	found, err := s.db.Skill.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return found, viewer.Require(ctx, found.WorkspaceID, domain.RoleAdmin)
}

func entryOf(stored *ent.Skill) Entry {
	return Entry{Name: stored.Name, Description: stored.Description, Body: stored.Body}
}

// with returns e after a change, checked and fit to store.
func (e Entry) with(in UpdateSkillInput) (Entry, error) {
	if in.Content != nil {
		parsed, err := parse("SKILL.md", *in.Content)
		if err != nil {
			return e, err
		}
		e = Entry{Name: cmp.Or(parsed.Name, e.Name), Description: cmp.Or(parsed.Description, e.Description), Body: parsed.Body}
	}
	if in.Name != nil {
		e.Name = *in.Name
	}
	if in.Description != nil {
		if err := check.Text("description", *in.Description, maxDescriptionBytes); err != nil {
			return e, err
		}
		e.Description = oneLine(*in.Description)
	}
	e.Name, e.Description = fold(e.Name), e.described()
	if e.Name == "" {
		return e, fault.New(fault.BadInput, "the skill has no name; give one as name, or in the front matter")
	}
	if !command.IsName(e.Name) {
		return e, fault.New(fault.BadInput, "%.80q cannot name a skill: %s", e.Name, nameRule)
	}
	return e, nil
}

const nameRule = "use up to 64 letters, digits, hyphens, underscores and dots, and start with a letter or digit"

func nameClash(err error, name string) error {
	if ent.IsConstraintError(err) {
		return fault.New(fault.Conflict, "the workspace already has a skill named %q", name)
	}
	return err
}

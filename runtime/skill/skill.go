// Package skill reads the skills of a workspace and of its repos.
package skill

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/runtime/tool"
	"rouse/runtime/worktree"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB) *Service { panic("todo") }

// CreateSkillInput is the GraphQL input of that name.
type CreateSkillInput struct {
	WorkspaceID       uuid.UUID
	Content           string
	Name, Description *string
}

// UpdateSkillInput is the GraphQL input of that name.
type UpdateSkillInput struct{ Content, Name, Description *string }

func (s *Service) Create(ctx context.Context, in CreateSkillInput) (*ent.Skill, error) { panic("todo") }
func (s *Service) Update(ctx context.Context, id uuid.UUID, in UpdateSkillInput) (*ent.Skill, error) {
	panic("todo")
}
func (s *Service) Delete(ctx context.Context, id uuid.UUID) error { panic("todo") }

// Entry is a skill that a run can use.
type Entry struct {
	Name, Description, Body string
	// Dir holds a repo's skill and its other files. It is empty for the workspace's.
	Dir string
}

// Shelf is every skill that a run can reach. The workspace's win over a repo's of the same name.
type Shelf struct {
	// Problems has a line for each file that could not be used, with its name and line.
	Problems []string
}

// Open is for the server.
func (s *Service) Open(ctx context.Context, workspaceID uuid.UUID, trees []worktree.Tree) (*Shelf, error) {
	panic("todo")
}

// Find ignores letter case.
func (s *Shelf) Find(name string) (Entry, bool) { panic("todo") }

// Listed returns, by name, the skills named on an agent and those of the repos, and the names that match none.
func (s *Shelf) Listed(onAgent []string) (listed []Entry, missing []string) { panic("todo") }

// Tool is load_skill.
func (s *Shelf) Tool() tool.Tool { panic("todo") }

package worktree

import (
	"github.com/google/uuid"
)

// Diff is the GraphQL type of that name.
type Diff struct{ Repos []RepoDiff }

// RepoDiff is how one worktree differs.
type RepoDiff struct {
	RepoID           *uuid.UUID
	Name             string
	Files            []FileChange
	Commits          []Commit
	Patch            string
	Exact, Truncated bool
}

// FileChange is how one file differs.
type FileChange struct {
	Path                 string
	OldPath              *string
	Kind                 ChangeKind
	Additions, Deletions int
	Binary               bool
}

// ChangeKind is what happened to a file.
type ChangeKind string

// Commit is a commit that a branch gained.
type Commit struct{ SHA, Author, Message string }

package worktree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"
)

// Want asks for a worktree.
type Want struct {
	Source Source
	// StartRef is a branch, a tag, a commit or a full ref such as refs/pull/7/head. Empty means the
	// default branch. It has no effect on a worktree that exists.
	StartRef string
	// Forge, if set, is asked for StartRef before Source is, since a checkout lacks the refs of pull requests.
	Forge *Source
	// base is the commit of a worktree that is made again. The mirror has it, so the source is not asked.
	base string
}

// Root is a conversation's working root.
type Root struct {
	Dir   string
	Trees []Tree
	// Borrowed lists the object directories that a sandbox must mount read-only, at the same paths.
	Borrowed []string
	// Notes tell the user what the worktrees lacked when they were made. Every call repeats them.
	Notes []string
}

// Tree is one worktree: a repository of its own, on a branch of its own.
type Tree struct {
	RepoID                         uuid.UUID
	Name, Path, Branch, BaseCommit string
}

// WorkDir is where a run starts: the worktree if there is just one, else the working root.
func (r Root) WorkDir() string {
	if len(r.Trees) == 1 {
		return r.Trees[0].Path
	}
	return r.Dir
}

// record is what the server remembers of a worktree, so that it never has to ask the worktree.
type record struct {
	// Name stays as it was made, even if the repo is renamed.
	Name       string   `json:"name"`
	BaseCommit string   `json:"baseCommit"`
	Borrowed   []string `json:"borrowed"`
	Notes      []string `json:"notes,omitempty"`
}

// conversation is the path of a conversation's directory.
type conversation string

func (c conversation) work() string { return filepath.Join(string(c), workDirName) }

func (c conversation) state(name string) string { return filepath.Join(string(c), stateDirName, name) }

func (c conversation) recordPath(repoID uuid.UUID) string { return c.state(repoID.String() + ".json") }

// trackedPath lists the files of the base commit, each ended by a NUL.
func (c conversation) trackedPath(repoID uuid.UUID) string {
	return c.state(repoID.String() + ".tracked")
}

// hashesPath holds what the last scan knew of the files.
func (c conversation) hashesPath() string { return c.state("hashes") }

// spareHashesPath holds the same for a worktree that was a spare, until the next scan.
func (c conversation) spareHashesPath(repoID uuid.UUID) string {
	return c.state(repoID.String() + ".hashes")
}

// Provision makes the worktrees that the conversation lacks, from their sources' newest commits, and
// leaves those that it has exactly as they are. A worktree appears whole or not at all.
// Its errors are UnknownRef, NotARepository, RepoUnreachable or WorktreeFailed.
func (m *Manager) Provision(ctx context.Context, conversationID uuid.UUID, wants []Want) (Root, error) {
	dir := conversation(m.ConversationDir(conversationID))
	unlock, err := m.locks.acquire(ctx, string(dir))
	if err != nil {
		return Root{}, coded(err, "make working root")
	}
	defer unlock()
	if err := errors.Join(os.MkdirAll(dir.work(), 0o755), os.MkdirAll(dir.state(""), 0o700)); err != nil {
		return Root{}, coded(err, "make working root")
	}
	root := Root{Dir: dir.work()}
	branch := fmt.Sprintf("rouse/%x", conversationID[10:])
	for _, want := range wants {
		made, err := m.ensure(ctx, dir, branch, want)
		if err != nil {
			return Root{}, coded(err, "repo "+want.Source.Name)
		}
		root.Trees = append(root.Trees, Tree{want.Source.ID, made.Name, filepath.Join(root.Dir, made.Name), branch, made.BaseCommit})
		root.Borrowed = append(root.Borrowed, made.Borrowed...)
		root.Notes = append(root.Notes, made.Notes...)
	}
	return root, nil
}

func (m *Manager) ensure(ctx context.Context, dir conversation, branch string, want Want) (record, error) {
	made := record{Name: want.Source.Name}
	err := readJSON(dir.recordPath(want.Source.ID), &made)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return record{}, err
	}
	recorded := err == nil
	path := filepath.Join(dir.work(), made.Name)
	switch info, err := os.Lstat(path); {
	case errors.Is(err, fs.ErrNotExist):
		want.Source.Name = made.Name
		return m.create(ctx, dir, branch, want)
	case err != nil:
		return record{}, err
	case !recorded || !info.IsDir():
		return record{}, fmt.Errorf("%s exists and is not this repo's worktree: move it away, or start a new conversation", path)
	}
	return made, nil
}

// create builds out of the agent's reach, and renames last.
func (m *Manager) create(ctx context.Context, dir conversation, branch string, want Want) (record, error) {
	aside := dir.state("building")
	if err := removeAll(aside); err != nil {
		return record{}, err
	}
	defer os.RemoveAll(aside)
	b := &build{manager: m, source: want.Source, dir: aside, record: record{Name: want.Source.Name}, hashesTo: dir.spareHashesPath(want.Source.ID)}
	if err := b.run(ctx, branch, want); err != nil {
		return record{}, err
	}
	m.stock.want(want.Source, b.record.BaseCommit)
	if err := os.WriteFile(dir.trackedPath(want.Source.ID), []byte(strings.Join(b.tracked, "\x00")+"\x00"), 0o600); err != nil {
		return record{}, err
	}
	if err := writeJSON(dir.recordPath(want.Source.ID), b.record); err != nil {
		return record{}, err
	}
	return b.record, os.Rename(aside, filepath.Join(dir.work(), b.record.Name))
}

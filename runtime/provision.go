package runtime

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/repo"
	worktreerow "rouse/ent/worktree"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/mode"
	"rouse/runtime/sandbox"
	"rouse/runtime/worktree"
)

// provision readies all that a run finds on disk.
func (e *execution) provision(ctx context.Context) (err error) {
	if err := e.prepareWorktrees(ctx, e.agent.ID.String()); err != nil {
		return err
	}
	e.state = filepath.Join(e.parts.Worktrees.ConversationDir(e.conversation.ID), worktree.ProgramsDirName, e.agent.ID.String(), e.run.Program)
	if err := os.MkdirAll(e.state, 0o700); err != nil {
		return fault.New(fault.WorktreeFailed, "make state directory: %w", err)
	}
	e.trail.begin = sync.OnceValue(func() error { return e.checkpointFirst(ctx) })
	if e.shelf, err = e.parts.Skills.Open(ctx, e.run.WorkspaceID, e.root.Trees); err != nil {
		return err
	}
	for _, problem := range e.shelf.Problems {
		e.note(event.TopicWorktree, "%s", problem)
	}
	return nil
}

// prepareWorktrees gives the conversation a worktree of each of its repos, with the work that waits to be
// merged, and a home directory. user names the scratch directory.
func (e *execution) prepareWorktrees(ctx context.Context, user string) (err error) {
	e.tenancy = filepath.Join(e.parts.Worktrees.ConversationDir(e.conversation.ID), "scratch", user+".lock")
	if err := sandbox.AwaitVacancy(ctx, e.tenancy); err != nil {
		return err
	}
	if e.repos, err = e.parts.Spaces.Repos(ctx, e.space); err != nil {
		return err
	}
	wants := make([]worktree.Want, len(e.repos))
	for i, repo := range e.repos {
		wants[i].StartRef = valueOf(e.conversation.StartRef)
		if wants[i].Source, err = e.sourceOf(ctx, repo); err != nil {
			return fault.New(fault.RepoUnreachable, "repo %s: %w", repo.Name, err)
		}
		if e.space.PullRequestRepoID == nil {
			continue
		}
		if wants[i].StartRef = ""; *e.space.PullRequestRepoID == repo.ID {
			wants[i].StartRef, wants[i].Forge = fmt.Sprintf("refs/pull/%d/head", *e.space.PullRequestNumber), e.forgeOf(ctx, repo)
		}
	}
	if err := e.rebuildWorktrees(ctx); err != nil {
		return err
	}
	if e.root, err = e.parts.Worktrees.Provision(ctx, e.conversation.ID, wants); err != nil {
		return err
	}
	dir := e.parts.Worktrees.ConversationDir(e.conversation.ID)
	// An agent runs once at a time here, so its scratch directory holds only what a crash left.
	e.home, e.scratch = filepath.Join(dir, worktree.HomeDirName), filepath.Join(dir, "scratch", user)
	if err := errors.Join(os.RemoveAll(e.scratch), os.MkdirAll(e.configDir(), 0o700), os.MkdirAll(e.home, 0o700)); err != nil {
		return fault.New(fault.WorktreeFailed, "make home directory: %w", err)
	}
	if err := e.recordWorktrees(ctx); err != nil {
		return err
	}
	return e.mergeIncoming(ctx)
}

// forgeOf returns a repo's remote as a source, or nil if it has none that the run can read.
func (e *execution) forgeOf(ctx context.Context, repo *ent.Repo) *worktree.Source {
	if !hasRemote(repo) || *repo.RemoteURL == repo.Source {
		return nil
	}
	access, _, err := e.remoteAccess(ctx, repo, false)
	if err != nil {
		e.note(event.TopicWorktree, "repo %s: cannot ask its remote for the pull request: %v", repo.Name, err)
		return nil
	}
	return &worktree.Source{ID: repo.ID, Name: repo.Name, Location: *repo.RemoteURL, DefaultBranch: repo.DefaultBranch, Access: access}
}

// recordWorktrees stores the worktrees that are new, and then says what they lack.
func (e *execution) recordWorktrees(ctx context.Context) error {
	if fresh, err := e.unrecordedTrees(ctx); err != nil || len(fresh) == 0 {
		return err
	}
	var fresh []worktree.Tree
	err := e.db.Tx(e.fenced(ctx), func(ctx context.Context) (err error) {
		if _, err := e.journal.Lock(ctx, e.conversation.ID); err != nil {
			return err
		}
		fresh, err = e.unrecordedTrees(ctx)
		for _, tree := range fresh {
			if err == nil {
				err = e.db.Worktree.Create().SetWorkspaceID(e.run.WorkspaceID).SetConversationID(e.conversation.ID).SetRepoID(tree.RepoID).
					SetPath(tree.Path).SetBranch(tree.Branch).SetBaseCommit(tree.BaseCommit).Exec(ctx)
			}
		}
		return err
	})
	for _, note := range e.root.Notes {
		if err == nil && len(fresh) > 0 {
			err = e.sink.Emit(event.Debug{Topic: event.TopicWorktree, Message: note})
		}
	}
	return err
}

func (e *execution) unrecordedTrees(ctx context.Context) ([]worktree.Tree, error) {
	known, err := e.db.Worktree.Query().Where(worktreerow.ConversationID(e.conversation.ID)).Select(worktreerow.FieldRepoID).All(ctx)
	return slices.DeleteFunc(slices.Clone(e.root.Trees), func(tree worktree.Tree) bool {
		return slices.ContainsFunc(known, func(row *ent.Worktree) bool { return row.RepoID == tree.RepoID })
	}), err
}

// maxHiddenCheckouts leaves room for a box's other paths. Checkouts past it are still never writable.
const maxHiddenCheckouts = sandbox.MaxPaths / 2

// boxSpec is what an agent's processes see.
func (e *execution) boxSpec(ctx context.Context) (sandbox.Spec, error) {
	spec, err := e.baseSpec(ctx)
	spec.ReadOnly = slices.Concat(spec.ReadOnly, e.program.Files, []string{e.configDir()})
	return spec, err
}

func (e *execution) mayWrite() bool {
	return mode.Of(e.run.Mode).Writes && e.space.Autonomy != domain.ProposeOnly
}

// baseSpec is what every box of the conversation sees.
func (e *execution) baseSpec(ctx context.Context) (sandbox.Spec, error) {
	// A checkout can lie below a directory that every box sees, and its .git can hold a token.
	checkouts, err := e.db.Repo.Query().Where(repo.SourceHasPrefix("/")).Unique(true).Limit(maxHiddenCheckouts).Select(repo.FieldSource).Strings(ctx)
	spec := sandbox.Spec{
		Tenancy:  e.tenancy,
		Writable: []string{e.home},
		ReadOnly: slices.Concat(e.root.Borrowed, e.settings.VisiblePaths),
		Hidden:   slices.Concat(e.settings.HiddenPaths, checkouts),
	}
	if e.mayWrite() {
		spec.Writable = append(spec.Writable, e.root.Dir)
	} else {
		spec.ReadOnly = append(spec.ReadOnly, e.root.Dir)
	}
	return spec, err
}

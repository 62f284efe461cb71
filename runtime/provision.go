package runtime

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"rouse/domain"
	"rouse/ent"
	worktreerow "rouse/ent/worktree"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/sandbox"
	"rouse/runtime/worktree"
)

// provision gives the conversation a worktree of each of its repos, and a home directory.
func (e *execution) provision(ctx context.Context) error {
	repos, err := e.parts.Spaces.Repos(ctx, e.space)
	if err != nil {
		return err
	}
	wants := make([]worktree.Want, len(repos))
	for i, repo := range repos {
		wants[i] = worktree.Want{Source: sourceOf(repo), StartRef: valueOf(e.conversation.StartRef)}
	}
	if e.root, err = e.parts.Worktrees.Provision(ctx, e.conversation.ID, wants); err != nil {
		return err
	}
	e.home = filepath.Join(e.parts.Worktrees.ConversationDir(e.conversation.ID), "home")
	if err := os.MkdirAll(e.home, 0o700); err != nil {
		return fault.New(fault.WorktreeFailed, "make home directory: %w", err)
	}
	if err := e.recordWorktrees(ctx); err != nil {
		return err
	}
	if writes(e.run.Mode) {
		e.fingerprint, err = e.parts.Worktrees.Fingerprint(ctx, e.root)
	}
	return err
}

func sourceOf(repo *ent.Repo) worktree.Source {
	return worktree.Source{ID: repo.ID, Name: repo.Name, Location: repo.Source, DefaultBranch: repo.DefaultBranch}
}

// recordWorktrees stores the worktrees that are new, and then says what they lack.
func (e *execution) recordWorktrees(ctx context.Context) error {
	var made bool
	err := e.db.Tx(ctx, func(ctx context.Context) error {
		if _, err := e.journal.Lock(ctx, e.conversation.ID); err != nil {
			return err
		}
		known, err := e.db.Worktree.Query().Where(worktreerow.ConversationID(e.conversation.ID)).All(ctx)
		for _, tree := range e.root.Trees {
			if err == nil && !slices.ContainsFunc(known, func(row *ent.Worktree) bool { return row.RepoID == tree.RepoID }) {
				made = true
				err = e.db.Worktree.Create().SetWorkspaceID(e.run.WorkspaceID).SetConversationID(e.conversation.ID).SetRepoID(tree.RepoID).
					SetPath(tree.Path).SetBranch(tree.Branch).SetBaseCommit(tree.BaseCommit).Exec(ctx)
			}
		}
		return err
	})
	for _, note := range e.root.Notes {
		if err == nil && made {
			err = e.sink.Emit(event.Debug{Topic: event.TopicWorktree, Message: note})
		}
	}
	return err
}

func (e *execution) boxSpec() sandbox.Spec {
	spec := sandbox.Spec{
		Writable: []string{e.home},
		ReadOnly: slices.Concat(e.root.Borrowed, e.settings.VisiblePaths),
		Hidden:   e.settings.HiddenPaths,
	}
	if writes(e.run.Mode) {
		spec.Writable = append(spec.Writable, e.root.Dir)
	} else {
		spec.ReadOnly = append(spec.ReadOnly, e.root.Dir)
	}
	return spec
}

// noticeChanges marks the run PRODUCTIVE the first time that its worktrees differ from how it found them.
func (e *execution) noticeChanges(ctx context.Context) {
	if !writes(e.run.Mode) || e.changed.Load() {
		return
	}
	now, err := e.parts.Worktrees.Fingerprint(ctx, e.root)
	if err == nil && now != e.fingerprint {
		e.changed.Store(true)
		err = e.update().SetLiveness(domain.LivenessProductive).Exec(ctx)
	}
	if err != nil && ctx.Err() == nil {
		e.parts.Log.WithError(err).WithField("run", e.run.ID).Warn("Cannot tell whether the worktree changed")
	}
}

package runtime

import (
	"context"
	"fmt"
	"slices"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/checkresult"
	"rouse/ent/run"
	"rouse/fault"
	"rouse/runtime/catalog"
	"rouse/runtime/event"
	"rouse/runtime/worktree"
)

// verify follows an agent's clean end, when its processes are gone and its last checkpoint is taken.
func (e *execution) verify(ctx context.Context) error {
	if e.mayWrite() {
		results, err := e.runChecks(ctx)
		if err != nil {
			return err
		}
		if len(results) > 0 {
			passed := !slices.ContainsFunc(results, hasFailedCheck)
			if err := e.update().SetChecksPassed(passed).Exec(ctx); err != nil || !passed {
				return err
			}
		}
	}
	if summary := e.goalClaim.Load(); summary != nil {
		// A person may have cancelled it meanwhile.
		if err := e.meetGoal(ctx, *summary); fault.CodeOf(err) != fault.Conflict {
			return err
		}
	}
	return nil
}

func hasFailedCheck(result *ent.CheckResult) bool { return !result.Passed }

// isVerified is true if verify may find fault with the run.
func (e *execution) isVerified() bool {
	return e.mayWrite() && (len(e.merged.Left) > 0 || slices.ContainsFunc(e.repos, func(r *ent.Repo) bool { return len(r.Checks) > 0 }))
}

// mustBeSound is true if the run answers for the state of the worktrees, and not just for its own changes.
func (e *execution) mustBeSound() bool {
	return e.run.CheckRound > 0 || e.run.TicketID != nil || e.run.StepRunID != nil || e.run.GoalID != nil
}

func (e *execution) runChecks(ctx context.Context) (results []*ent.CheckResult, err error) {
	if !e.isVerified() && !e.mustBeSound() {
		return nil, nil
	}
	last := e.trail.final
	if last != nil && len(e.merged.Left) > 0 {
		if err := e.parts.Checkpoints.Settle(ctx, e.merged, last); err != nil {
			return nil, err
		}
	}
	var ran bool
	defer func() {
		if ran {
			e.tidy(ctx, last)
		}
	}()
	for i, repo := range e.repos {
		tree, snapshot := e.root.Trees[i], worktree.SnapshotOf(valueOf(last).Snapshots, repo.ID)
		store := func(result *ent.CheckResultCreate) error {
			var stored *ent.CheckResult
			err := e.whileHeld(ctx, func(ctx context.Context) (err error) {
				stored, err = result.SetWorkspaceID(e.run.WorkspaceID).SetRunID(e.run.ID).SetRepoID(repo.ID).SetSnapshot(snapshot.Commit).Save(ctx)
				return err
			})
			results = append(results, stored)
			return err
		}
		if name, problem := e.obstacle(repo, tree); problem != "" {
			e.note(event.TopicCheck, "The worktree %q is not done: %s", tree.Name, problem)
			result := e.db.CheckResult.Create().SetName(name).SetCommand("").SetPassed(false).SetOutput(e.clean(problem)).SetDurationMillis(0)
			if err := store(result); err != nil {
				return nil, err
			}
			continue
		}
		if due, err := e.checksAreDue(ctx, repo, snapshot); err != nil {
			return nil, err
		} else if !due {
			continue
		}
		ran = true
		for _, check := range repo.Checks {
			result, err := e.runCheck(ctx, tree, check)
			if err == nil {
				err = store(result)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return results, nil
}

// obstacle names what fails a worktree before any of its checks has run.
func (e *execution) obstacle(repo *ent.Repo, tree worktree.Tree) (name, problem string) {
	if e.trail.final == nil && len(repo.Checks) > 0 {
		return catalog.CheckpointCheck, "No checkpoint could be taken, so there is nothing to check. " + e.trail.failure
	}
	return catalog.MergeCheck, e.unresolved(tree)
}

func (e *execution) checksAreDue(ctx context.Context, repo *ent.Repo, snapshot domain.Snapshot) (bool, error) {
	changed := snapshot.Commit != worktree.SnapshotOf(valueOf(e.trail.first).Snapshots, repo.ID).Commit
	if len(repo.Checks) == 0 || changed || !e.mustBeSound() {
		return len(repo.Checks) > 0 && changed, nil
	}
	earlier, err := e.db.CheckResult.Query().Where(checkresult.HasRunWith(run.ConversationID(e.conversation.ID)), checkresult.RepoID(repo.ID)).
		Order(ent.Desc(checkresult.FieldID)).Select(checkresult.FieldName, checkresult.FieldCommand, checkresult.FieldSnapshot, checkresult.FieldPassed).All(ctx)
	if err != nil {
		return false, err
	}
	if len(earlier) == 0 {
		untouched, err := e.parts.Worktrees.History(e.conversation.ID).Untouched(ctx, snapshot)
		return !untouched, err
	}
	return slices.ContainsFunc(repo.Checks, func(check domain.Check) bool {
		i := slices.IndexFunc(earlier, func(result *ent.CheckResult) bool { return result.Name == check.Name })
		return i < 0 || !earlier[i].Passed || earlier[i].Command != check.Command || earlier[i].Snapshot != snapshot.Commit
	}), nil
}

// runCheck fails only if the run cannot go on: a box that will not open is no fault of the agent's.
func (e *execution) runCheck(ctx context.Context, tree worktree.Tree, check domain.Check) (*ent.CheckResultCreate, error) {
	spec, err := e.baseSpec(ctx)
	if err != nil {
		return nil, err
	}
	e.note(event.TopicCheck, "Running the check %q of %q.", check.Name, tree.Name)
	began, log := time.Now(), new(printed)
	// The shell changes directory, so that a worktree that is gone fails the check and not the run.
	code, err := e.runErrand(ctx, errand{
		spec: spec, dir: e.home, args: []string{"-c", `cd "$0" && exec /bin/sh -c "$1"`, tree.Path, check.Command},
		timeout: time.Duration(check.TimeoutSeconds) * time.Second, log: log,
		permit: e.permitHost, refused: func(message string) { e.reportRefusal(message, false) },
	})
	if err != nil {
		return nil, err
	}
	if code == nil {
		log.line(fmt.Sprintf("The check was ended after %d s.", check.TimeoutSeconds))
	}
	e.note(event.TopicCheck, "The check %q of %q %s.", check.Name, tree.Name, describeExit(code))
	return e.db.CheckResult.Create().SetName(check.Name).SetCommand(check.Command).SetPassed(code != nil && *code == 0).SetNillableExitCode(code).
		SetOutput(log.String()).SetDurationMillis(int(time.Since(began).Milliseconds())), nil
}

func describeExit(code *int) string {
	switch {
	case code == nil:
		return "timed out"
	case *code == 0:
		return "passed"
	}
	return fmt.Sprintf("failed with exit code %d", *code)
}

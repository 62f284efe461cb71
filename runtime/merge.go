package runtime

import (
	"context"
	"fmt"
	"strings"

	"rouse/fault"
	"rouse/runtime/checkpoint"
	"rouse/runtime/event"
	"rouse/runtime/prompt"
	"rouse/runtime/worktree"
)

// mergeIncoming brings in the work that waits for the conversation. Whoever cannot write cannot resolve a conflict,
// and fails on one. A review goes on, since it is of what is there.
func (e *execution) mergeIncoming(ctx context.Context) (err error) {
	if e.merged = new(checkpoint.Merged); len(e.conversation.MergeIds) == 0 {
		return nil
	}
	if e.merged, err = e.parts.Checkpoints.Merge(e.fenced(ctx), e.conversation, e.run.ID, e.mayWrite()); err != nil {
		return err
	}
	for _, note := range e.merged.Notes {
		e.note(event.TopicWorktree, "%s", note)
	}
	if len(e.merged.Left) == 0 {
		return nil
	}
	var conflicts []string
	for _, left := range e.merged.Left {
		conflicts = append(conflicts, describeConflict(left))
	}
	if !e.mayWrite() && e.run.ReviewOfID == nil {
		return fault.New(fault.Conflict, "%s Only an agent that can write can resolve that.", strings.Join(conflicts, " "))
	}
	e.note(event.TopicWorktree, "%s", strings.Join(conflicts, "\n"))
	return nil
}

func describeConflict(left worktree.Unmerged) string {
	const maxNamed = 50
	if len(left.Files) == 0 {
		return fmt.Sprintf("The work of %.200q could not be merged into the worktree %q.", left.Title, left.Worktree)
	}
	files := fmt.Sprintf("%.300q", left.Files[:min(len(left.Files), maxNamed)])
	if more := len(left.Files) - maxNamed; more > 0 {
		files += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Sprintf("The work of %.200q conflicts with the worktree %q in %s.", left.Title, left.Worktree, files)
}

func (e *execution) tellOfMerges(_ context.Context, input *prompt.Input) error {
	input.Notices = append(input.Notices, e.merged.Notes...)
	for _, left := range e.merged.Left {
		notice := describeConflict(left)
		switch {
		case !e.mayWrite():
		case left.Begun:
			notice += " That merge is in progress there: resolve the conflicts, then `git add` and `git commit`. Your work is not done before that."
		default:
			notice += fmt.Sprintf(" Finish what git is in the middle of there, then run `git merge %s` and commit the result. Your work is not done before that.", left.Ref)
		}
		input.Notices = append(input.Notices, notice)
	}
	return nil
}

// unresolved says what keeps a worktree's merges from being done, and otherwise nothing.
func (e *execution) unresolved(tree worktree.Tree) string {
	var problems []string
	for _, left := range e.merged.Left {
		if left.RepoID == tree.RepoID {
			problems = append(problems, fmt.Sprintf("%s HEAD does not contain %s yet.", describeConflict(left), left.Ref))
		}
	}
	if e.mustBeSound() && e.root.Merging(tree) {
		problems = append(problems, "A merge is in progress. Resolve it and commit.")
	}
	return strings.Join(problems, "\n")
}

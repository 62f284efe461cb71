package pipeline

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	spacerow "rouse/ent/space"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/space"
)

// openConversation gives a step's attempt a conversation of its own, which starts from the work of the steps before it.
func (f *flow) openConversation(ctx context.Context, step *ent.StepRun) error {
	if allowed, err := f.holds(ctx, f.run.CallerID, f.run.WorkspaceID, domain.RoleMember); err != nil {
		return err
	} else if !allowed {
		return fault.New(fault.Forbidden, "the person that the run acts for is no longer a member")
	}
	declared := f.graph[step.Key]
	earlier, err := f.workBefore(declared)
	if err != nil {
		return err
	}
	spaceID, err := f.space(ctx)
	if err != nil {
		return err
	}
	created, err := f.db.Conversation.Create().SetWorkspaceID(f.run.WorkspaceID).SetSpaceID(spaceID).SetPipelineRunID(f.run.ID).
		SetTitle(f.run.Definition.Name + ": " + step.Key).SetNillableStartRef(f.run.Definition.StartRef).
		SetOwnMode(cmp.Or(ptr.Value(declared.Mode), domain.ModeChat)).Save(ctx)
	if err == nil && len(earlier) > 0 {
		err = f.dispatcher.MergeInto(ctx, created.ID, earlier...)
	}
	if err != nil {
		return err
	}
	return f.store(ctx, step, f.update(step).SetConversationID(created.ID))
}

// workBefore lists the conversations that a step starts from. It looks through the steps that did no work, and through
// those that failed, whose work is only for a step that reacts to the failure.
func (f *flow) workBefore(declared domain.PipelineStep) (conversations []uuid.UUID, err error) {
	watched, seen := watchedBy(declared), map[string]bool{}
	for open := slices.Clone(declared.Needs); len(open) > 0; open = open[1:] {
		step := f.steps[open[0]]
		if seen[step.Key] || !ended(step.Status) {
			continue
		}
		seen[step.Key] = true
		if step.Status == domain.StepCompleted && step.Kind != domain.StepApproval {
			if step.ConversationID == nil {
				return nil, fault.New(fault.NotFound, "the conversation of the step %q was deleted, and its work with it", step.Key)
			}
			conversations = append(conversations, *step.ConversationID)
			continue
		}
		if step.ConversationID != nil && slices.Contains(watched, step.Key) {
			conversations = append(conversations, *step.ConversationID)
		}
		open = append(open, f.graph[step.Key].Needs...)
	}
	return conversations, nil
}

// space is the definition's, or else one of the run's own, made when a step first needs it.
func (f *flow) space(ctx context.Context) (uuid.UUID, error) {
	d := f.run.Definition
	if id := cmp.Or(d.SpaceID, f.run.SpaceID); id != nil {
		exists, err := f.db.Space.Query().Where(spacerow.ID(*id)).Exist(ctx)
		if err == nil && !exists {
			err = fault.New(fault.NotFound, "its space was deleted")
		}
		return *id, err
	}
	repoIDs, err := f.findRepos(ctx, f.run.WorkspaceID, d.Repos)
	if err != nil {
		return uuid.Nil, err
	}
	created, err := f.spaces.CreateSpace(ctx, space.CreateSpaceInput{WorkspaceID: f.run.WorkspaceID, Name: d.Name, RepoIDs: repoIDs})
	if err != nil {
		return uuid.Nil, err
	}
	f.run.SpaceID = &created.ID
	return created.ID, f.db.PipelineRun.UpdateOneID(f.run.ID).SetSpaceID(created.ID).Exec(ctx)
}

package runtime

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/domainevent"
	"rouse/ent/message"
	pipelinerow "rouse/ent/pipeline"
	"rouse/ent/pipelinerun"
	questionrow "rouse/ent/question"
	"rouse/ent/run"
	"rouse/ent/steprun"
	ticketrow "rouse/ent/ticket"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/credential"
	"rouse/runtime/journal"
	"rouse/runtime/worktree"
)

func (e *execution) leaseForge() *credential.Lease {
	return e.parts.Forge.Lease(credential.LeaseOptions{
		OwnerOnly: e.directedByOwnerOnly, Learn: e.secrets.Add,
		Warn: func(err error) { e.warn(err, "Cannot revoke a token") },
	})
}

func (e *execution) sourceOf(ctx context.Context, repo *ent.Repo) (worktree.Source, error) {
	access, err := e.parts.Catalog.ReadAccess(ctx, e.forge, repo.Source, repo.SourceTrusted)
	return worktree.Source{ID: repo.ID, Name: repo.Name, Location: repo.Source, DefaultBranch: repo.DefaultBranch, Access: access}, err
}

// remoteAccess lends what the gateway needs to reach a repo's remote. release may be nil.
func (e *execution) remoteAccess(ctx context.Context, repo *ent.Repo, write bool) (access worktree.Access, release func(), err error) {
	remote := valueOf(repo.RemoteURL)
	if !write || !repo.RemoteTrusted {
		access, err = e.parts.Catalog.ReadAccess(ctx, e.forge, remote, repo.RemoteTrusted)
		return access, nil, err
	}
	if access, release, err = e.forge.Write(ctx, remote); err != nil || len(access.Config) > 0 || !worktree.IsSSH(remote) {
		return access, release, err
	}
	// ssh would push with the server user's own keys, which are the owner's just as a personal token is.
	if owned, err := e.directedByOwnerOnly(ctx); !owned || err != nil {
		return access, nil, fault.New(fault.NoForgeCredential, "the server's ssh keys push only for a conversation that the server owner alone has directed")
	}
	return access, release, nil
}

// directedByOwnerOnly counts everyone who has written in the space, since its history is in the prompt,
// answered one of the conversation's questions, changed the conversation in another way, or had work done in the space.
func (e *execution) directedByOwnerOnly(ctx context.Context) (bool, error) {
	if e.caller == nil || !e.caller.ServerOwner {
		return false, nil
	}
	ctx = viewer.System(ctx)
	others, err := e.db.Message.Query().Where(message.SpaceID(e.space.ID), message.UserIDNEQ(e.caller.ID)).Exist(ctx)
	if err == nil && !others {
		others, err = e.conversation.QueryRuns().QueryQuestions().Where(questionrow.AnsweredByIDNEQ(e.caller.ID)).Exist(ctx)
	}
	for _, find := range []func(context.Context) (bool, error){e.changedByOthers, e.wokenByOthers, e.ticketedByOthers} {
		if err == nil && !others {
			others, err = find(ctx)
		}
	}
	return err == nil && !others, err
}

// wokenByOthers finds tasks that are no message, such as a heartbeat's note or a pipeline's input.
// Anyone may be behind a webhook's body or an event, though the run acts for whoever saved the pipeline.
func (e *execution) wokenByOthers(ctx context.Context) (bool, error) {
	here := conversation.SpaceID(e.space.ID)
	if others, err := e.db.Run.Query().Where(run.HasConversationWith(here), run.CallerIDNEQ(e.caller.ID)).Exist(ctx); others || err != nil {
		return others, err
	}
	return e.db.PipelineRun.Query().Where(pipelinerun.WorkspaceID(e.run.WorkspaceID), pipelinerun.HasStepRunsWith(steprun.HasConversationWith(here)),
		pipelinerun.Or(
			pipelinerun.TriggerIn(domain.TriggerWebhook, domain.TriggerEvent), pipelinerun.CallerIDNEQ(e.caller.ID),
			pipelinerun.HasPipelineWith(pipelinerow.SavedByIDNEQ(e.caller.ID)), pipelinerun.HasStepRunsWith(steprun.DecidedByIDNEQ(e.caller.ID)),
		)).Exist(ctx)
}

// ticketedByOthers looks at the space's tickets, and at those elsewhere whose results and work reach them.
func (e *execution) ticketedByOthers(ctx context.Context) (bool, error) {
	here := ticketrow.SpaceID(e.space.ID)
	ids, err := e.db.Ticket.Query().Where(ticketrow.WorkspaceID(e.run.WorkspaceID),
		ticketrow.Or(here, ticketrow.HasParentWith(here), ticketrow.HasChildrenWith(here), ticketrow.HasBlocksWith(here))).IDs(ctx)
	if err != nil {
		return false, err
	}
	const perQuery = 1000
	isOther := func(id *uuid.UUID) bool { return id != nil && *id != e.caller.ID }
	for some := range slices.Chunk(ids, perQuery) {
		changes, err := e.db.DomainEvent.Query().Where(domainevent.WorkspaceID(e.run.WorkspaceID), domainevent.SubjectIDIn(some...)).All(ctx)
		others := slices.ContainsFunc(changes, func(change *ent.DomainEvent) bool {
			var facts struct{ UserID, CallerID *uuid.UUID }
			return json.Unmarshal(change.Data, &facts) != nil || isOther(facts.UserID) || isOther(facts.CallerID)
		})
		if others || err != nil {
			return others, err
		}
	}
	return false, nil
}

// changedByOthers finds what steers an agent and leaves no message, such as a to-do item or a summary's note.
func (e *execution) changedByOthers(ctx context.Context) (bool, error) {
	changes, err := e.db.DomainEvent.Query().Where(domainevent.WorkspaceID(e.run.WorkspaceID),
		domainevent.SubjectID(e.conversation.ID), domainevent.Type(string(journal.ConversationChanged))).All(ctx)
	return slices.ContainsFunc(changes, func(change *ent.DomainEvent) bool {
		var facts struct{ UserID *uuid.UUID }
		return json.Unmarshal(change.Data, &facts) != nil || facts.UserID != nil && *facts.UserID != e.caller.ID
	}), err
}

package ticket

import (
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/internal/roster"
	"rouse/runtime/tool"
	"rouse/runtime/wake"
)

// Tools are get_tickets, create_ticket and update_ticket.
func (s *Service) Tools(actor wake.Actor) []tool.Tool {
	d := desk{s.byRun(actor.Run), actor}
	return []tool.Tool{
		declare(d, tool.Spec[getArguments]{Name: "get_tickets", ReadOnly: true, Description: getDescription}, d.get),
		declare(d, tool.Spec[createArguments]{Name: "create_ticket", Description: createDescription}, d.createTicket),
		declare(d, tool.Spec[updateArguments]{Name: "update_ticket", Description: updateDescription}, d.updateTicket),
	}
}

// desk serves one run's calls.
type desk struct {
	change
	actor wake.Actor
}

// notPermitted is the guardrails' answer, which the model reads as it is.
type notPermitted struct{ error }

func declare[A any](d desk, spec tool.Spec[A], serve func(context.Context, A) (string, error)) tool.Tool {
	spec.Run = func(ctx context.Context, arguments A, _ func(string)) tool.Result {
		output, err := serve(viewer.System(ctx), arguments)
		switch {
		case errors.As(err, &notPermitted{}):
			return tool.Errorf("%v", err)
		case err != nil:
			return d.actor.Failure(err)
		}
		return tool.Result{Output: output}
	}
	return tool.New(spec)
}

// permitted makes a change once the guardrails allow it, which may take a person's time.
func (d desk) permitted(ctx context.Context, summary string, apply func(context.Context) error) error {
	if err := d.actor.Permit(ctx, summary); err != nil {
		return notPermitted{err}
	}
	err := d.exclusively(ctx, d.by.WorkspaceID, func(ctx context.Context) error {
		// A cancellation must not miss what a run that it is stopping adds.
		held, err := d.db.Run.Query().Where(run.ID(d.by.ID), run.Epoch(d.by.Epoch), run.StopRequested(false)).Exist(ctx)
		if err != nil {
			return err
		} else if !held {
			return fault.New(fault.Conflict, "nothing was changed, because this run has been stopped")
		}
		return apply(ctx)
	})
	if err == nil {
		d.actor.Delivered()
	}
	return err
}

func (d desk) clean(text *string) *string {
	if text == nil {
		return nil
	}
	return new(d.actor.Clean(*text))
}

func parseID(field, given string) (uuid.UUID, error) {
	id, err := uuid.Parse(strings.TrimSpace(given))
	if err != nil {
		return id, fault.New(fault.BadInput, "%s must be a ticket's id, not %.80q", field, given)
	}
	return id, nil
}

// parseIDs keeps nil and empty apart.
func parseIDs(field string, given []string) (ids []uuid.UUID, err error) {
	if given == nil {
		return nil, nil
	}
	ids = make([]uuid.UUID, len(given))
	for i := range given {
		if ids[i], err = parseID(field, given[i]); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

func (d desk) findAgent(ctx context.Context, given string) (*ent.Agent, error) {
	team, err := d.db.Agent.Query().Where(agent.WorkspaceID(d.by.WorkspaceID), agent.StatusNEQ(domain.AgentArchived)).Order(agent.ByID()).All(ctx)
	if err != nil {
		return nil, err
	}
	given = strings.TrimPrefix(strings.TrimSpace(given), "@")
	if found := roster.Find(team, given); found != nil {
		return found, nil
	}
	return nil, fault.New(fault.BadInput, "%.200q does not name one agent of this workspace: use one of %s", given, roster.Choices(team))
}

package memory

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/fact"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/tool"
)

// toolResults is how many facts, and how many messages, one call finds.
const toolResults = 8

// Agent is the run that uses the tools.
type Agent struct {
	Run     *ent.Run
	SpaceID uuid.UUID
	// Permit puts a change to the guardrails. Its error is for the model to read.
	Permit func(ctx context.Context, summary string) error
	// Redact removes the run's secrets from text.
	Redact func(string) string
}

type (
	searchArguments struct {
		Query string `json:"query" jsonschema_description:"Plain words, names or identifiers. Rare ones work best, and there are no operators."`
	}
	saveArguments struct {
		Text string `json:"text" jsonschema_description:"One fact in a sentence or two, clear to a reader who has not seen this conversation."`
	}
	retireArguments struct {
		ID string `json:"id" jsonschema_description:"The id of the fact."`
	}
)

// Tools are search_memory, save_memory and retire_memory.
func (s *Service) Tools(user Agent) []tool.Tool {
	return []tool.Tool{
		tool.New(tool.Spec[searchArguments]{
			Name:        "search_memory",
			Description: "Search the workspace's saved facts and all of this space's messages, however old. Each result is a JSON object on a line, best first.",
			ReadOnly:    true,
			Run: func(ctx context.Context, arguments searchArguments, _ func(string)) tool.Result {
				return s.result(s.searchFor(viewer.System(ctx), user, arguments.Query))
			},
		}),
		tool.New(tool.Spec[saveArguments]{
			Name:        "save_memory",
			Description: "Save a lasting fact, such as a decision or a convention, for everyone in the workspace. Later tasks that concern it are told it. Do not save progress notes or secrets.",
			Run: func(ctx context.Context, arguments saveArguments, _ func(string)) tool.Result {
				return s.result(s.saveFor(viewer.System(ctx), user, arguments.Text))
			},
		}),
		tool.New(tool.Spec[retireArguments]{
			Name:        "retire_memory",
			Description: "Retire a saved fact that is wrong or out of date, so that no later task is told it.",
			Run: func(ctx context.Context, arguments retireArguments, _ func(string)) tool.Result {
				return s.result(s.retireFor(viewer.System(ctx), user, arguments.ID))
			},
		}),
	}
}

func (s *Service) result(output string, err error) tool.Result {
	switch {
	case err == nil:
		return tool.Result{Output: output}
	case fault.CodeOf(err) != fault.Internal:
		return tool.Errorf("%v", err)
	}
	s.log.WithError(err).Warn("a memory tool failed")
	return tool.Errorf("the server could not reach its memory; try again")
}

// finding is a line of search_memory's output.
type finding struct {
	Kind   string    `json:"kind"`
	ID     uuid.UUID `json:"id"`
	At     string    `json:"at"`
	Author string    `json:"author,omitempty"`
	Text   string    `json:"text"`
}

func (s *Service) searchFor(ctx context.Context, user Agent, query string) (string, error) {
	found, err := s.gather(ctx, user.Redact(query),
		search{scope: user.Run.WorkspaceID, first: toolResults}, search{scope: user.SpaceID, first: toolResults})
	if err != nil {
		return "", err
	}
	var findings []finding
	for _, f := range found.Facts {
		findings = append(findings, finding{"fact", f.ID, f.CreatedAt.UTC().Format(time.RFC3339), "", f.Text})
	}
	for _, m := range found.Messages {
		findings = append(findings, finding{"message", m.ID, m.CreatedAt.UTC().Format(time.RFC3339), authorOf(m), m.Text})
	}
	var lines strings.Builder
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, f := range findings {
		if err := encoder.Encode(f); err != nil {
			return "", err
		}
	}
	output := cmp.Or(lines.String(), "Nothing matches.\n")
	if found.Shortfall != "" {
		output += fmt.Sprintf("[Only words were matched, not meanings: %s.]\n", found.Shortfall)
	}
	return output, nil
}

func authorOf(m *ent.Message) string {
	switch {
	case m.Edges.Agent != nil:
		return m.Edges.Agent.Name
	case m.Edges.User != nil:
		return m.Edges.User.Name
	}
	return ""
}

func (s *Service) saveFor(ctx context.Context, user Agent, text string) (string, error) {
	text, err := factText(user.Redact(text))
	if err != nil {
		return "", err
	}
	if err := user.Permit(ctx, "save the fact: "+text); err != nil {
		return "", fault.New(fault.Forbidden, "%w", err)
	}
	saved, err := s.save(ctx, user.Run.WorkspaceID, text, func(create *ent.FactCreate) {
		create.SetAgentID(user.Run.AgentID).SetRunID(user.Run.ID)
	})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Saved as fact %s.", saved.ID), nil
}

func (s *Service) retireFor(ctx context.Context, user Agent, given string) (string, error) {
	id, err := uuid.Parse(given)
	if err != nil {
		return "", fault.New(fault.BadInput, "id must be the UUID of a fact")
	}
	found, err := s.db.Fact.Query().Where(fact.ID(id), fact.WorkspaceID(user.Run.WorkspaceID)).Only(ctx)
	if ent.IsNotFound(err) {
		return "", fault.New(fault.NotFound, "this workspace has no fact %s", id)
	} else if err != nil {
		return "", err
	}
	if err := user.Permit(ctx, "retire the fact: "+found.Text); err != nil {
		return "", fault.New(fault.Forbidden, "%w", err)
	}
	return fmt.Sprintf("Retired fact %s.", id), s.retire(ctx, id)
}

package catalog

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/provider"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/internal/rowlock"
	"rouse/runtime/mention"
)

const (
	maxPromptBytes    = 1 << 20
	maxSilenceMinutes = 240
)

// ProgramName matches the name of an agent's program, which is also that of a directory.
var ProgramName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,63}$`)

// CreateAgentInput is the GraphQL input of that name.
type CreateAgentInput struct {
	WorkspaceID           uuid.UUID
	Name                  string
	Adapter               *domain.Adapter
	ProviderID            *uuid.UUID
	Model                 *string
	Effort                *domain.Effort
	Role                  *domain.AgentRole
	Persona               *string
	SystemPrompt          *string
	ReportsToID           *uuid.UUID
	AcpAgent              *string
	SilenceTimeoutMinutes *int
	FallbackModels        []string
	Skills                []string
	ContextWindow         *int
	MonthlyBudgetCents    *int
	RunBudgetCents        *int
	BudgetPolicyID        *uuid.UUID
}

// UpdateAgentInput is the GraphQL input of that name.
type UpdateAgentInput struct {
	Name                  *string
	Adapter               *domain.Adapter
	ProviderID            *uuid.UUID
	ClearProvider         bool
	Model                 *string
	Effort                *domain.Effort
	ClearEffort           bool
	Role                  *domain.AgentRole
	Persona               *string
	SystemPrompt          *string
	ReportsToID           *uuid.UUID
	ClearReportsTo        bool
	AcpAgent              *string
	SilenceTimeoutMinutes *int
	ClearSilenceTimeout   bool
	FallbackModels        []string
	Skills                []string
	ContextWindow         *int
	MonthlyBudgetCents    *int
	RunBudgetCents        *int
	BudgetPolicyID        *uuid.UUID
	ClearBudgetPolicy     bool
}

// CreateAgent makes an active agent. It joins no space that exists.
func (s *Service) CreateAgent(ctx context.Context, in CreateAgentInput) (*ent.Agent, error) {
	if err := viewer.Require(ctx, in.WorkspaceID, domain.RoleAdmin); err != nil {
		return nil, err
	}
	return inTx(ctx, s.db, func(ctx context.Context) (*ent.Agent, error) {
		if _, err := s.db.Workspace.Get(ctx, in.WorkspaceID); err != nil {
			return nil, err
		}
		create := s.db.Agent.Create().SetWorkspaceID(in.WorkspaceID).
			SetStatus(domain.AgentActive).SetRole(domain.AgentGeneral).SetAdapter(domain.AdapterHarness)
		err := s.configure(ctx, create.Mutation(), in.WorkspaceID, UpdateAgentInput{
			Name: &in.Name, Adapter: in.Adapter, ProviderID: in.ProviderID, Model: in.Model, Effort: in.Effort,
			Role: in.Role, Persona: in.Persona, SystemPrompt: in.SystemPrompt, ReportsToID: in.ReportsToID,
			AcpAgent: in.AcpAgent, SilenceTimeoutMinutes: in.SilenceTimeoutMinutes, Skills: in.Skills, ContextWindow: in.ContextWindow,
			FallbackModels:     in.FallbackModels,
			MonthlyBudgetCents: in.MonthlyBudgetCents, RunBudgetCents: in.RunBudgetCents, BudgetPolicyID: in.BudgetPolicyID,
		})
		if err != nil {
			return nil, err
		}
		created, err := create.Save(ctx)
		return created, nameClash(err, create.Mutation())
	})
}

// UpdateAgent changes an agent that is not archived.
func (s *Service) UpdateAgent(ctx context.Context, id uuid.UUID, in UpdateAgentInput) (*ent.Agent, error) {
	seen, err := s.managedAgent(ctx, id)
	if err != nil {
		return nil, err
	}
	return inTx(ctx, s.db, func(ctx context.Context) (*ent.Agent, error) {
		// With the whole team locked, two changes cannot each add half of a reporting cycle.
		team := s.db.Agent.Query().Where(agent.WorkspaceID(seen.WorkspaceID), rowlock.AgainstWriters).Order(agent.ByID())
		if _, err := team.IDs(ctx); err != nil {
			return nil, err
		}
		if _, err := s.activeAgent(ctx, seen.WorkspaceID, id); err != nil {
			return nil, err
		}
		update := s.db.Agent.UpdateOneID(id)
		if err := s.configure(ctx, update.Mutation(), seen.WorkspaceID, in); err != nil {
			return nil, err
		}
		updated, err := update.Save(ctx)
		return updated, nameClash(err, update.Mutation())
	})
}

// ArchiveAgent frees the agent's name. Doing it again changes nothing. The caller stops its runs.
func (s *Service) ArchiveAgent(ctx context.Context, id uuid.UUID) (*ent.Agent, error) {
	if _, err := s.managedAgent(ctx, id); err != nil {
		return nil, err
	}
	return s.db.Agent.UpdateOneID(id).SetStatus(domain.AgentArchived).ClearHandle().Save(ctx)
}

func (s *Service) managedAgent(ctx context.Context, id uuid.UUID) (*ent.Agent, error) {
	found, err := s.db.Agent.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return found, viewer.Require(ctx, found.WorkspaceID, domain.RoleAdmin)
}

func (s *Service) activeAgent(ctx context.Context, workspaceID, id uuid.UUID) (*ent.Agent, error) {
	found, err := s.db.Agent.Query().Where(agent.ID(id), agent.WorkspaceID(workspaceID)).Only(ctx)
	switch {
	case ent.IsNotFound(err):
		return nil, fault.New(fault.NotFound, "the workspace has no agent %s", id)
	case err == nil && found.Status == domain.AgentArchived:
		return nil, fault.New(fault.Conflict, "the agent %q is archived", found.Name)
	}
	return found, err
}

// configure checks the settings that are given, and writes them into a create or an update.
func (s *Service) configure(ctx context.Context, m *ent.AgentMutation, workspaceID uuid.UUID, in UpdateAgentInput) error {
	if in.Name != nil {
		name := strings.TrimSpace(*in.Name)
		handle, err := mention.Handle(name)
		if err != nil {
			return err
		}
		m.SetName(name)
		m.SetHandle(handle)
	}
	err := errors.Join(
		check.NotBoth("providerID", in.ProviderID != nil, "clearProvider", in.ClearProvider),
		check.NotBoth("effort", in.Effort != nil, "clearEffort", in.ClearEffort),
		check.NotBoth("reportsToID", in.ReportsToID != nil, "clearReportsTo", in.ClearReportsTo),
		check.NotBoth("silenceTimeoutMinutes", in.SilenceTimeoutMinutes != nil, "clearSilenceTimeout", in.ClearSilenceTimeout),
		configureProgram(ctx, m, in),
		configureSkills(m, in.Skills),
		configureFallbackModels(m, in.FallbackModels),
		configureContextWindow(m, in.ContextWindow),
		s.configureBudget(ctx, m, workspaceID, in),
	)
	if err != nil {
		return err
	}
	for _, text := range []struct {
		field string
		given *string
		rule  check.Rule
		set   func(string)
		clear func()
	}{
		{"model", in.Model, check.Name, m.SetModel, m.ClearModel},
		{"persona", in.Persona, promptText, m.SetPersona, m.ClearPersona},
		{"systemPrompt", in.SystemPrompt, promptText, m.SetSystemPrompt, m.ClearSystemPrompt},
	} {
		value, err := check.Optional(text.field, text.given, text.rule)
		if err != nil {
			return err
		}
		assign(value, text.set, check.Clears(text.given), text.clear)
	}
	assign(in.Adapter, m.SetAdapter, false, nil)
	assign(in.Role, m.SetRole, false, nil)
	assign(in.Effort, m.SetEffort, in.ClearEffort, m.ClearEffort)
	assign(in.ProviderID, m.SetProviderID, in.ClearProvider, m.ClearProviderID)
	assign(in.ReportsToID, m.SetReportsToID, in.ClearReportsTo, m.ClearReportsToID)
	if in.ProviderID != nil {
		if _, err := s.db.Provider.Query().Where(provider.ID(*in.ProviderID), rowlock.AgainstDeletion).OnlyID(ctx); err != nil {
			return err
		}
	}
	if in.ReportsToID != nil {
		id, _ := m.ID()
		return s.checkManager(ctx, workspaceID, id, *in.ReportsToID)
	}
	return nil
}

// configureProgram writes the settings of an agent that is a program of its own.
func configureProgram(ctx context.Context, m *ent.AgentMutation, in UpdateAgentInput) error {
	if minutes := in.SilenceTimeoutMinutes; minutes != nil && (*minutes < 1 || *minutes > maxSilenceMinutes) {
		return fault.New(fault.BadInput, "silenceTimeoutMinutes is from 1 to %d", maxSilenceMinutes)
	}
	assign(in.SilenceTimeoutMinutes, m.SetSilenceTimeoutMinutes, in.ClearSilenceTimeout, m.ClearSilenceTimeoutMinutes)
	if in.AcpAgent == nil || *in.AcpAgent == "" {
		if m.Op().Is(ent.OpUpdateOne) && (in.AcpAgent != nil || in.Adapter != nil && *in.Adapter != domain.AdapterACP) {
			m.ClearAcpAgent()
		}
		return nil
	}
	adapter := in.Adapter
	if adapter == nil && m.Op().Is(ent.OpUpdateOne) {
		current, err := m.OldAdapter(ctx)
		if err != nil {
			return err
		}
		adapter = &current
	}
	if adapter == nil || *adapter != domain.AdapterACP {
		return fault.New(fault.BadInput, "acpAgent needs the adapter ACP")
	}
	if !ProgramName.MatchString(*in.AcpAgent) {
		return fault.New(fault.BadInput, "acpAgent is a name from the adapters query, such as opencode or gemini")
	}
	m.SetAcpAgent(*in.AcpAgent)
	return nil
}

func assign[T any](value *T, set func(T), cleared bool, unset func()) {
	if value != nil {
		set(*value)
	} else if cleared {
		unset()
	}
}

// checkManager refuses a manager whose own reporting line leads back to the agent.
func (s *Service) checkManager(ctx context.Context, workspaceID, agentID, managerID uuid.UUID) error {
	manager, err := s.activeAgent(ctx, workspaceID, managerID)
	for above := manager; err == nil; above, err = s.db.Agent.Get(ctx, *above.ReportsToID) {
		if above.ID == agentID {
			return fault.New(fault.BadInput, "reporting to %q would make the agent %q its own manager", manager.Name, above.Name)
		}
		if above.ReportsToID == nil {
			break
		}
	}
	return err
}

func promptText(field, value string) (string, error) {
	return value, check.Text(field, value, maxPromptBytes)
}

func nameClash(err error, m *ent.AgentMutation) error {
	if name, named := m.Name(); named && ent.IsConstraintError(err) {
		return fault.New(fault.Conflict, "the workspace already has an agent named %q, in some letter case", name)
	}
	return err
}

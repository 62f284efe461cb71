// Package budget keeps monthly ceilings, and reports what was spent.
package budget

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/runtime/journal"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal) *Service { panic("todo") }

// CreateBudgetPolicyInput is the GraphQL input of that name.
type CreateBudgetPolicyInput struct {
	WorkspaceID  uuid.UUID
	Name         string
	MonthlyCents int
	SoftPercent  *int
	Enforcement  *domain.Enforcement
}

// UpdateBudgetPolicyInput is the GraphQL input of that name.
type UpdateBudgetPolicyInput struct {
	Name                      *string
	MonthlyCents, SoftPercent *int
	Enforcement               *domain.Enforcement
}

func (s *Service) CreatePolicy(ctx context.Context, in CreateBudgetPolicyInput) (*ent.BudgetPolicy, error) {
	panic("todo")
}
func (s *Service) UpdatePolicy(ctx context.Context, id uuid.UUID, in UpdateBudgetPolicyInput) (*ent.BudgetPolicy, error) {
	panic("todo")
}
func (s *Service) DeletePolicy(ctx context.Context, id uuid.UUID) error { panic("todo") }
func (s *Service) SetWorkspacePolicy(ctx context.Context, workspaceID uuid.UUID, policyID *uuid.UUID) (*ent.Workspace, error) {
	panic("todo")
}
func (s *Service) SetPaused(ctx context.Context, agentID uuid.UUID, paused bool) (*ent.Agent, error) {
	panic("todo")
}

func (s *Service) AgentMonth(ctx context.Context, a *ent.Agent) (int64, error)         { panic("todo") }
func (s *Service) WorkspaceMonth(ctx context.Context, w *ent.Workspace) (int64, error) { panic("todo") }
func (s *Service) PolicyMonth(ctx context.Context, p *ent.BudgetPolicy) (int64, error) { panic("todo") }
func (s *Service) PolicyReserved(ctx context.Context, p *ent.BudgetPolicy) (int64, error) {
	panic("todo")
}

// Evaluate compares the month's spend with the ceilings over an agent, in the transaction that closes one of its runs.
func (s *Service) Evaluate(ctx context.Context, workspaceID, agentID uuid.UUID) error { panic("todo") }

// SpendInput is the GraphQL input of that name.
type SpendInput struct {
	WorkspaceID             uuid.UUID
	From, To                *string
	GroupBy                 []domain.SpendKey
	AgentID, ConversationID *uuid.UUID
}

// SpendReport is the GraphQL type of that name.
type SpendReport struct {
	From, To string
	Total    SpendRow
	Rows     []SpendRow
}

// SpendRow is the GraphQL type of that name.
type SpendRow struct {
	Day, AgentName, Model, ConversationTitle *string
	AgentID, ConversationID                  *uuid.UUID
	Usage                                    domain.Usage
	Requests, EstimatedMicros                int64
}

func (r SpendRow) CacheHitRate() float64                                          { panic("todo") }
func (r SpendReport) CSV() string                                                 { panic("todo") }
func (s *Service) Spend(ctx context.Context, in SpendInput) (*SpendReport, error) { panic("todo") }

package budget

import (
	"cmp"
	"context"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/conversation"
	"rouse/ent/spendday"
	"rouse/ent/viewer"
	"rouse/ent/workspace"
	"rouse/fault"
	"rouse/internal/ptr"
)

const (
	maxSpendDays = 3_660
	maxSpendRows = 10_000
)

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

	groupedBy []domain.SpendKey
}

// SpendRow is the GraphQL type of that name.
type SpendRow struct {
	Day, AgentName, Model, ConversationTitle *string
	AgentID, ConversationID                  *uuid.UUID
	Usage                                    domain.Usage
	Requests, EstimatedMicros                int64
}

// CacheHitRate is the share of input tokens, of all three classes, that were read from a cache.
func (r SpendRow) CacheHitRate() float64 {
	input := r.Usage.Total() - r.Usage.OutputTokens
	if input == 0 {
		return 0
	}
	return float64(r.Usage.CacheReadTokens) / float64(input)
}

// Spend adds up a workspace's usage over a span of days. The total is the sum of the rows.
func (s *Service) Spend(ctx context.Context, in SpendInput) (*SpendReport, error) {
	if err := viewer.Require(ctx, in.WorkspaceID, domain.RoleViewer); err != nil {
		return nil, err
	}
	from, to, err := span(in.From, in.To)
	if err != nil {
		return nil, err
	}
	w, err := s.db.Workspace.Query().Where(workspace.ID(in.WorkspaceID)).WithAgents(func(q *ent.AgentQuery) { q.Select(agent.FieldName) }).Only(ctx)
	if err != nil {
		return nil, err
	}
	names := map[uuid.UUID]*string{}
	for _, a := range w.Edges.Agents {
		names[a.ID] = &a.Name
	}
	days := s.db.SpendDay.Query().Where(spendday.WorkspaceID(w.ID), spendday.DayGTE(from), spendday.DayLTE(to))
	if in.AgentID != nil {
		if names[*in.AgentID] == nil {
			return nil, fault.New(fault.NotFound, "the workspace has no agent %s", *in.AgentID)
		}
		days.Where(spendday.AgentID(*in.AgentID))
	}
	if in.ConversationID != nil {
		days.Where(spendday.ConversationID(*in.ConversationID))
	}
	report := &SpendReport{From: from, To: to, Total: SpendRow{Usage: domain.Usage{Priced: true}}}
	for _, key := range in.GroupBy {
		if !slices.Contains(report.groupedBy, key) {
			report.groupedBy = append(report.groupedBy, key)
		}
	}
	if report.Rows, err = group(ctx, days, report.groupedBy); err != nil {
		return nil, err
	}
	for i, row := range report.Rows {
		if row.AgentID != nil {
			report.Rows[i].AgentName = names[*row.AgentID]
		}
		report.Total.Usage = report.Total.Usage.Plus(row.Usage)
		report.Total.Requests += row.Requests
		report.Total.EstimatedMicros += row.EstimatedMicros
	}
	return report, s.addTitles(ctx, report.Rows)
}

// span returns the first and the last day of a report.
func span(from, to *string) (first, last string, err error) {
	end, err := parseDay("to", to, time.Now().UTC())
	if err != nil {
		return "", "", err
	}
	start, err := parseDay("from", from, end.AddDate(0, 0, 1-end.Day()))
	if err != nil {
		return "", "", err
	}
	first, last = start.Format(time.DateOnly), end.Format(time.DateOnly)
	switch {
	case first > last:
		return "", "", fault.New(fault.BadInput, "from (%s) is after to (%s)", first, last)
	case !start.AddDate(0, 0, maxSpendDays).After(end):
		return "", "", fault.New(fault.LimitExceeded, "a report covers at most %d days", maxSpendDays)
	}
	return first, last, nil
}

func parseDay(field string, given *string, otherwise time.Time) (time.Time, error) {
	if given == nil {
		return otherwise, nil
	}
	day, err := time.Parse(time.DateOnly, *given)
	if err != nil {
		return day, fault.New(fault.BadInput, "%s must be a day such as 2026-01-31, not %.40q", field, *given)
	}
	return day, nil
}

var keyColumns = map[domain.SpendKey]string{
	domain.SpendByDay:          spendday.FieldDay,
	domain.SpendByAgent:        spendday.FieldAgentID,
	domain.SpendByModel:        spendday.FieldModel,
	domain.SpendByConversation: spendday.FieldConversationID,
}

// group returns the rows by day, then the costliest first, then in the order of their keys.
func group(ctx context.Context, days *ent.SpendDayQuery, keys []domain.SpendKey) ([]SpendRow, error) {
	var columns []string
	for _, key := range keys {
		columns = append(columns, keyColumns[key])
	}
	var groups []struct {
		WorkspaceID    uuid.UUID  `sql:"workspace_id"`
		Day            *string    `sql:"day"`
		AgentID        *uuid.UUID `sql:"agent_id"`
		Model          *string    `sql:"model"`
		ConversationID *uuid.UUID `sql:"conversation_id"`
		Input          int64      `sql:"input_tokens"`
		Output         int64      `sql:"output_tokens"`
		CacheRead      int64      `sql:"cache_read_tokens"`
		CacheWrite     int64      `sql:"cache_write_tokens"`
		Cost           int64      `sql:"cost_micros"`
		Requests       int64      `sql:"requests"`
		Estimated      int64      `sql:"estimated_micros"`
		Unpriced       int64      `sql:"unpriced"`
	}
	unpriced := func(s *sql.Selector) string {
		return sql.As("COUNT(*) FILTER (WHERE NOT "+s.C(spendday.FieldPriced)+")", "unpriced")
	}
	// Grouping by the one workspace too lets there be no keys.
	err := days.Order(ent.Asc(columns...)).Limit(maxSpendRows+1).GroupBy(spendday.FieldWorkspaceID, columns...).Aggregate(
		sum(spendday.FieldInputTokens), sum(spendday.FieldOutputTokens), sum(spendday.FieldCacheReadTokens), sum(spendday.FieldCacheWriteTokens),
		sum(spendday.FieldCostMicros), sum(spendday.FieldRequests), sum(spendday.FieldEstimatedMicros), unpriced,
	).Scan(ctx, &groups)
	if err != nil {
		return nil, err
	}
	if len(groups) > maxSpendRows {
		return nil, fault.New(fault.LimitExceeded, "a report has at most %d rows: ask for fewer days, or group by less", maxSpendRows)
	}
	rows := make([]SpendRow, len(groups))
	for i, g := range groups {
		tokens := domain.Tokens{InputTokens: g.Input, OutputTokens: g.Output, CacheReadTokens: g.CacheRead, CacheWriteTokens: g.CacheWrite}
		rows[i] = SpendRow{
			Day: g.Day, AgentID: g.AgentID, Model: g.Model, ConversationID: g.ConversationID, Requests: g.Requests, EstimatedMicros: g.Estimated,
			Usage: domain.Usage{Tokens: tokens, CostMicros: g.Cost, Priced: g.Unpriced == 0},
		}
	}
	slices.SortStableFunc(rows, func(a, b SpendRow) int {
		return cmp.Or(cmp.Compare(ptr.Value(a.Day), ptr.Value(b.Day)), cmp.Compare(b.Usage.CostMicros, a.Usage.CostMicros))
	})
	return rows, nil
}

func (s *Service) addTitles(ctx context.Context, rows []SpendRow) error {
	var ids []uuid.UUID
	for _, row := range rows {
		if row.ConversationID != nil {
			ids = append(ids, *row.ConversationID)
		}
	}
	if ids == nil {
		return nil
	}
	found, err := s.db.Conversation.Query().Where(conversation.IDIn(ids...)).Select(conversation.FieldTitle).All(ctx)
	if err != nil {
		return err
	}
	titles := map[uuid.UUID]*string{}
	for _, c := range found {
		titles[c.ID] = c.Title
	}
	for i, row := range rows {
		rows[i].ConversationTitle = titles[*row.ConversationID]
	}
	return nil
}

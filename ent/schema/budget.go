package schema

import (
	"entgo.io/contrib/entgql"
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"

	"rouse/domain"
)

type BudgetPolicy struct{ recordSchema }

func (BudgetPolicy) Annotations() []schema.Annotation {
	return described("A monthly ceiling, for the agents linked to it or for a whole workspace.", connection)
}

func (BudgetPolicy) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.String("name").Comment("Its name."),
		field.Int("monthly_cents").Comment("The ceiling for a month in UTC. Zero means unlimited.").Annotations(unfiltered),
		field.Int("soft_percent").Comment("The share of the ceiling at which it warns.").Annotations(unfiltered),
		enumField("enforcement", domain.Enforcement(""), "Enforcement", "What it does about the ceiling."),
	}
}

func (BudgetPolicy) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "budget_policies"),
	}
}

func (BudgetPolicy) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"),
	}
}

func (BudgetPolicy) Policy() ent.Policy { return managedBy(domain.RoleAdmin) }

type BudgetIncident struct{ recordSchema }

func (BudgetIncident) Annotations() []schema.Annotation {
	return described("A threshold that was crossed. Each is recorded once for a month and a ceiling.", connection)
}

func (BudgetIncident) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.UUID("agent_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of its agent. Null for the workspace's own budget."),
		field.UUID("policy_id", uuid.UUID{}).Optional().Nillable().Immutable().
			Comment("The id of the policy that set the ceiling, if one did.").Annotations(entgql.Type("ID"), unfiltered),
		enumField("level", domain.IncidentLevel(""), "IncidentLevel", "Which threshold it was."),
		field.String("period").Immutable().Comment("The month, as YYYY-MM."),
		field.Int("ceiling_cents").Immutable().Comment("The ceiling at the time.").Annotations(unfiltered),
		field.Int64("spent_micros").Immutable().Comment("The spend at the time.").Annotations(int64Type, unfiltered),
	}
}

func (BudgetIncident) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "budget_incidents"),
		edge.From("agent", Agent.Type).Ref("budget_incidents").Field("agent_id").Unique().Immutable().Comment("Its agent.").Annotations(unfiltered),
	}
}

func (BudgetIncident) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "period"), index.Fields("agent_id", "id"),
	}
}

func (BudgetIncident) Policy() ent.Policy { return membersRead }

// SpendDay adds up one day's usage of one model by one agent in one conversation. It outlives the
// conversation, so that deleting one gives no money back to a budget.
type SpendDay struct{ recordSchema }

func (SpendDay) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (SpendDay) Fields() []ent.Field {
	return append(usageFields(""),
		parentID("workspace"),
		field.UUID("agent_id", uuid.UUID{}).Immutable(),
		field.UUID("conversation_id", uuid.UUID{}).Immutable(),
		field.String("model").Immutable(),
		// day is YYYY-MM-DD, in UTC.
		field.String("day").Immutable(),
		field.Int64("requests").Default(0),
		// estimated_micros is the part of the cost that no provider reported.
		field.Int64("estimated_micros").Default(0),
	)
}

func (SpendDay) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "spend_days"),
	}
}

func (SpendDay) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("conversation_id", "agent_id", "model", "day").Unique(), index.Fields("workspace_id", "day"), index.Fields("agent_id", "day"),
	}
}

func (SpendDay) Policy() ent.Policy { return membersRead }

// Reservation holds the worst case of one model request until its usage is stored. One with no tokens and no
// cost is a place in the line of requests that wait, and its root_run_id is the run or policy that it waits for.
type Reservation struct{ recordSchema }

func (Reservation) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (Reservation) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("workspace_id", uuid.UUID{}).Immutable(),
		field.UUID("agent_id", uuid.UUID{}).Immutable(),
		field.UUID("run_id", uuid.UUID{}).Immutable(),
		// root_run_id is the run whose cap applies: the run itself, or the one at the top of its subagents.
		field.UUID("root_run_id", uuid.UUID{}).Immutable(),
		optionalID("orchestration"),
		field.String("model").Immutable(),
		field.Int64("input_tokens").Immutable(),
		field.Int64("output_tokens").Immutable(),
		field.Int64("cost_micros").Immutable(),
		field.Bool("priced").Immutable(),
	}
}

func (Reservation) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id"), index.Fields("run_id"),
	}
}

func (Reservation) Policy() ent.Policy { return systemOnly }

package schema

import (
	"entgo.io/contrib/entgql"
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"

	"rouse/domain"
)

type Agent struct{ recordSchema }

func (Agent) Annotations() []schema.Annotation {
	return described("A coding agent of one workspace.", connection)
}

func (Agent) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.String("name").Comment("What follows the @ in a mention."),
		// handle is the name as mentions match it. Archiving clears it, which frees the name.
		field.String("handle").Optional().Nillable().Annotations(hidden),
		enumField("status", domain.AgentStatus(""), "AgentStatus", "An archived agent is never woken."),
		enumField("role", domain.AgentRole(""), "AgentRole", "Selects its built-in persona."),
		field.Text("persona").Optional().Nillable().Comment("Replaces the role's persona.").Annotations(unfiltered),
		field.Text("system_prompt").Optional().Nillable().Comment("Instructions that come before the persona.").Annotations(unfiltered),
		enumField("adapter", domain.Adapter(""), "Adapter", "What drives it."),
		field.String("acp_agent").Optional().Nillable().
			Comment("For the ACP adapter, the name of a preset or of a command that the server registers. Null means opencode.").Annotations(unfiltered),
		field.Int("silence_timeout_minutes").Optional().Nillable().
			Comment("How long its program may stay silent. Null means the mode's limit.").Annotations(unfiltered),
		field.UUID("provider_id", uuid.UUID{}).Optional().Nillable().Comment("The id of its provider.").Annotations(unfiltered),
		field.String("model").Optional().Nillable().Comment("Null means the default for the provider's kind.").Annotations(unfiltered),
		field.Enum("effort").GoType(domain.Effort("")).Optional().Nillable().
			Comment("How hard it thinks. Null means the default for the model.").Annotations(entgql.Type("Effort"), unfiltered),
		field.Strings("fallback_models").Optional().Annotations(hidden),
		field.Strings("skills").Optional().Annotations(hidden),
		field.Int("context_window").Optional().Nillable().
			Comment("How many tokens its model takes in. Null means the catalogue's figure.").Annotations(unfiltered),
		field.Int("monthly_budget_cents").Default(0).Comment("Its ceiling while it has no policy. Zero means unlimited.").Annotations(unfiltered),
		field.Int("run_budget_cents").Default(0).Comment("The most that one run may cost. Zero means unlimited.").Annotations(unfiltered),
		optionalID("budget_policy"),
		field.UUID("reports_to_id", uuid.UUID{}).Optional().Nillable().Comment("The id of the agent that it reports to.").Annotations(unfiltered),
	}
}

func (Agent) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "agents"),
		edge.To("provider", Provider.Type).Field("provider_id").Unique().
			Comment("Null means the installation's oldest provider that the adapter can use, other than the demo.").Annotations(unfiltered, entsql.OnDelete(entsql.SetNull)),
		edge.To("reports", Agent.Type).Annotations(hidden).
			From("reports_to").Field("reports_to_id").Unique().Comment("The agent that it reports to.").Annotations(unfiltered),
		edge.To("guardrails", Guardrail.Type).Annotations(hidden, cascade),
		edge.To("budget_policy", BudgetPolicy.Type).Field("budget_policy_id").Unique().
			Comment("The policy that sets its ceiling.").Annotations(unfiltered),
		edge.To("budget_incidents", BudgetIncident.Type).Comment("The thresholds that it has crossed.").Annotations(connection, cascade),
		edge.To("tickets", Ticket.Type).Comment("The tickets assigned to it.").Annotations(connection),
		edge.To("runs", Run.Type).Comment("Its runs.").Annotations(connection, cascade),
	}
}

func (Agent) Indexes() []ent.Index {
	return []ent.Index{index.Fields("workspace_id", "handle").Unique()}
}

func (Agent) Policy() ent.Policy { return managedBy(domain.RoleAdmin) }

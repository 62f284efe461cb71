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

type Guardrail struct{ recordSchema }

func (Guardrail) Annotations() []schema.Annotation {
	return described("A rule that decides one class of effects, or the commands with one prefix.", connection)
}

func (Guardrail) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.UUID("agent_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("Set if it is for one agent."),
		field.UUID("space_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("Set if it is for one space."),
		field.Enum("effect").GoType(domain.Effect("")).Optional().Nillable().Immutable().
			Comment("The class that it decides.").Annotations(entgql.Type("Effect")),
		field.String("command_prefix").Optional().Nillable().Immutable().Comment("The commands that it decides.").Annotations(unfiltered),
		enumField("decision", domain.Decision(""), "Decision", "What it says."),
	}
}

func (Guardrail) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "guardrails"),
		edge.From("agent", Agent.Type).Ref("guardrails").Field("agent_id").Unique().Immutable().Comment("Its agent.").Annotations(unfiltered),
		edge.From("space", Space.Type).Ref("guardrails").Field("space_id").Unique().Immutable().Comment("Its space.").Annotations(unfiltered),
	}
}

func (Guardrail) Indexes() []ent.Index {
	return []ent.Index{index.Fields("workspace_id", "id"), index.Fields("agent_id"), index.Fields("space_id")}
}

func (Guardrail) Policy() ent.Policy { return managedBy(domain.RoleAdmin) }

type Approval struct{ recordSchema }

func (Approval) Annotations() []schema.Annotation {
	return described("A run's request to a person, for one action.", connection)
}

func (Approval) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("run"),
		field.Text("summary").Immutable().Comment("Exactly what would be done.").Annotations(unfiltered),
		field.Text("reason").Immutable().Comment("The rule that asks.").Annotations(unfiltered),
		enumField("status", domain.ApprovalStatus(""), "ApprovalStatus", "What became of it."),
		field.Time("expires_at").Immutable().Comment("When it counts as denied, if nobody has answered.").Annotations(unfiltered),
		field.UUID("decided_by_id", uuid.UUID{}).Optional().Nillable().Comment("The id of the person who answered."),
		field.Time("decided_at").Optional().Nillable().Comment("When it stopped being pending.").Annotations(unfiltered),
	}
}

func (Approval) Edges() []ent.Edge {
	return []ent.Edge{
		tenant("approvals"),
		parent("run", Run.Type, "approvals"),
		edge.To("decided_by", User.Type).Field("decided_by_id").Unique().
			Comment("The person who answered, while they share a workspace with you.").Annotations(unfiltered),
	}
}

func (Approval) Indexes() []ent.Index {
	return []ent.Index{index.Fields("workspace_id", "status"), index.Fields("run_id")}
}

func (Approval) Policy() ent.Policy { return membersRead }

// Approver is an open subscription to approvals. It counts while its node's lease holds.
type Approver struct{ ent.Schema }

func (Approver) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (Approver) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", uuid.UUID{}).Default(uuid.New).Immutable(),
		field.UUID("workspace_id", uuid.UUID{}).Immutable(),
		field.UUID("user_id", uuid.UUID{}).Immutable(),
		field.UUID("worker_id", uuid.UUID{}).Immutable(),
		// conversation_id is set if the subscription covers only that conversation.
		field.UUID("conversation_id", uuid.UUID{}).Optional().Nillable().Immutable(),
	}
}

func (Approver) Indexes() []ent.Index { return []ent.Index{index.Fields("workspace_id")} }

func (Approver) Policy() ent.Policy { return systemOnly }

package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"

	"rouse/domain"
)

type Goal struct{ recordSchema }

func (Goal) Annotations() []schema.Annotation {
	return described("Work that an agent carries on by itself, run after run, under a budget.", connection)
}

func (Goal) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("conversation"),
		field.UUID("agent_id", uuid.UUID{}).Immutable().Comment("The id of its agent."),
		enumField("kind", domain.GoalKind(""), "GoalKind", "What ends it."),
		field.Text("text").Immutable().Comment("What is to be done.").Annotations(unfiltered),
		enumField("status", domain.GoalStatus(""), "GoalStatus", "Where it is in its lifecycle."),
		field.Text("reason").Optional().Nillable().Comment("Why it is not active.").Annotations(unfiltered),
		field.Int("budget_cents").Comment("The most that all its segments may cost.").Annotations(unfiltered),
		field.Int("segment_cents").Immutable().Comment("The most that one segment may cost.").Annotations(unfiltered),
		field.Int64("token_cap").Optional().Nillable().Comment("The most tokens that all its segments may use.").Annotations(int64Type, unfiltered),
		field.Int("every_seconds").Default(0).Immutable().Comment("The wait between two segments.").Annotations(unfiltered),
		field.Int("failures").Default(0).Comment("How many segments in a row have failed.").Annotations(unfiltered),
	}
}

func (Goal) Edges() []ent.Edge {
	return []ent.Edge{
		tenant("goals"),
		parent("conversation", Conversation.Type, "goals"),
		edge.To("agent", Agent.Type).Field("agent_id").Unique().Required().Immutable().Comment("Its agent.").Annotations(unfiltered, cascade),
		edge.To("runs", Run.Type).Comment("Its segments.").Annotations(connection, cascade),
	}
}

func (Goal) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"), index.Fields("conversation_id", "id"),
	}
}

func (Goal) Policy() ent.Policy { return membersRead }

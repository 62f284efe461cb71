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

type Schedule struct{ recordSchema }

func (Schedule) Annotations() []schema.Annotation {
	return described("A wake that is set for a time: once, or again and again.", connection)
}

func (Schedule) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("conversation"),
		field.UUID("agent_id", uuid.UUID{}).Immutable().Comment("The id of the agent that it wakes."),
		enumField("kind", domain.ScheduleKind(""), "ScheduleKind", "Who set it, and whether it repeats."),
		field.Text("note").Comment("The task that the agent is given.").Annotations(unfiltered),
		field.String("cron").Optional().Nillable().Comment("When a heartbeat is due.").Annotations(unfiltered),
		field.String("time_zone").Optional().Nillable().Comment("The zone in which `cron` is read.").Annotations(unfiltered),
		field.Time("next_at").Optional().Nillable().Comment("When it is next due. Null once a follow-up has fired, and while a heartbeat is off."),
		field.Time("last_at").Optional().Nillable().Comment("When it last fired.").Annotations(unfiltered),
		optionalID("caller"),
		optionalID("caused_by"),
		field.Int("hops").Default(0).Annotations(hidden),
	}
}

func (Schedule) Edges() []ent.Edge {
	return []ent.Edge{
		tenant("schedules"),
		parent("conversation", Conversation.Type, "schedules"),
		edge.To("agent", Agent.Type).Field("agent_id").Unique().Required().Immutable().Comment("The agent that it wakes.").Annotations(unfiltered, cascade),
		person("caller", "The person that its runs act for"),
	}
}

func (Schedule) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"), index.Fields("conversation_id"),
	}
}

func (Schedule) Policy() ent.Policy { return membersRead }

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

type Skill struct{ recordSchema }

func (Skill) Annotations() []schema.Annotation {
	return described("Instructions that an agent loads when a task calls for them.", connection)
}

func (Skill) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.String("name").Comment("What follows `/skill:`."),
		field.Text("description").Comment("When to use it.").Annotations(unfiltered),
		field.Text("body").Comment("The instructions, without front matter.").Annotations(unfiltered),
	}
}

func (Skill) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "skills"),
	}
}

func (Skill) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "name").Unique(),
	}
}

func (Skill) Policy() ent.Policy { return managedBy(domain.RoleAdmin) }

type Fact struct{ recordSchema }

func (Fact) Annotations() []schema.Annotation {
	return described("Something that a workspace remembers. It reaches the prompts of tasks that concern it.", connection)
}

func (Fact) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.Text("text").Immutable().Comment("The fact.").Annotations(unfiltered),
		optionalID("user"),
		optionalID("agent"),
		field.UUID("run_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the run that saved it.").Annotations(entgql.Type("ID"), unfiltered),
		field.Time("retired_at").Optional().Nillable().Comment("Since when it reaches no prompt and no search."),
	}
}

func (Fact) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "facts"),
		person("user", "The person who saved it"),
		edge.To("agent", Agent.Type).Field("agent_id").Unique().Comment("The agent that saved it.").Annotations(unfiltered),
	}
}

func (Fact) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"),
	}
}

func (Fact) Policy() ent.Policy { return membersRead }

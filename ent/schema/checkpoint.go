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

type Checkpoint struct{ recordSchema }

func (Checkpoint) Annotations() []schema.Annotation {
	return described("A state of a conversation's worktrees, uncommitted files included.", connection)
}

func (Checkpoint) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("conversation"),
		field.UUID("run_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the run whose changes it holds.").Annotations(entgql.Type("ID")),
		enumField("reason", domain.CheckpointReason(""), "CheckpointReason", "Why it was taken."),
		field.JSON("snapshots", []domain.Snapshot{}).Immutable().Annotations(hidden),
	}
}

func (Checkpoint) Edges() []ent.Edge {
	return []ent.Edge{
		parent("conversation", Conversation.Type, "checkpoints"),
		edge.To("bundles", Bundle.Type).Annotations(hidden, cascade),
	}
}

func (Checkpoint) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("conversation_id", "id"),
	}
}

func (Checkpoint) Policy() ent.Policy { return membersRead }

// Bundle is a piece of the git bundle with which any node of a cluster can rebuild a snapshot from those before it.
type Bundle struct{ recordSchema }

func (Bundle) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (Bundle) Fields() []ent.Field {
	return []ent.Field{
		parentID("checkpoint"),
		field.UUID("repo_id", uuid.UUID{}).Immutable(),
		field.Int("piece").Immutable(),
		field.Bytes("data").Immutable(),
	}
}

func (Bundle) Edges() []ent.Edge {
	return []ent.Edge{
		parent("checkpoint", Checkpoint.Type, "bundles"),
	}
}

func (Bundle) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("checkpoint_id", "repo_id", "piece").Unique(),
	}
}

func (Bundle) Policy() ent.Policy { return systemOnly }

// Intervention is something that a person did to a conversation's worktrees, of which its agents are told.
type Intervention struct{ recordSchema }

func (Intervention) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (Intervention) Fields() []ent.Field {
	return []ent.Field{
		parentID("conversation"),
		field.Text("text").Immutable(),
		// since_id is the checkpoint from before.
		optionalID("since"),
	}
}

func (Intervention) Edges() []ent.Edge {
	return []ent.Edge{
		parent("conversation", Conversation.Type, "interventions"),
	}
}

func (Intervention) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("conversation_id", "id"),
	}
}

func (Intervention) Policy() ent.Policy { return systemOnly }

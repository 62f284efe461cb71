package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// JournalEntry is one step of a conversation: a run's event, or a note that a
// message or a run appeared. It has no foreign keys, so that appends stay cheap
// and a follower can finish reading a conversation that was just deleted.
type JournalEntry struct{ ent.Schema }

func (JournalEntry) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (JournalEntry) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.UUID("conversation_id", uuid.UUID{}).Immutable(),
		field.Int("conversation_seq").Immutable(),
		// subject_id is the run, or for a message note the message.
		field.UUID("subject_id", uuid.UUID{}).Immutable(),
		// run_seq is null for notes.
		field.Int("run_seq").Optional().Immutable(),
		field.String("kind").Immutable(),
		field.Time("at").Immutable(),
		// The payload is JSON, kept as bytes because Postgres's JSON types refuse \u0000.
		field.Bytes("payload").Optional().Immutable(),
	}
}

func (JournalEntry) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("conversation_id", "conversation_seq").Unique(),
		index.Fields("subject_id", "run_seq").Unique(),
	}
}

func (JournalEntry) Policy() ent.Policy { return systemOnly }

// DomainEvent is something that happened in a workspace.
type DomainEvent struct{ ent.Schema }

func (DomainEvent) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (DomainEvent) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		parentID("workspace"),
		field.Int("seq").Immutable(),
		field.String("type").Immutable(),
		field.UUID("subject_id", uuid.UUID{}).Immutable(),
		field.Time("at").Immutable(),
		field.Bytes("data").Immutable(),
	}
}

func (DomainEvent) Edges() []ent.Edge {
	return []ent.Edge{parent("workspace", Workspace.Type, "events")}
}

func (DomainEvent) Indexes() []ent.Index {
	return []ent.Index{index.Fields("workspace_id", "seq").Unique(), index.Fields("subject_id")}
}

func (DomainEvent) Policy() ent.Policy { return systemOnly }

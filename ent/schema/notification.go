package schema

import (
	"entgo.io/contrib/entgql"
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"

	"rouse/domain"
)

type Notification struct{ recordSchema }

func (Notification) Annotations() []schema.Annotation {
	return described("Something that one person should know of.", connection)
}

func (Notification) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		field.UUID("user_id", uuid.UUID{}).Immutable().Annotations(hidden),
		field.Int("seq").Immutable().Comment("The number of the workspace event behind it, to subscribe from.").Annotations(unfiltered),
		enumField("kind", domain.NotificationKind(""), "NotificationKind", "What it tells."),
		field.Text("text").Immutable().Comment("In words.").Annotations(unfiltered),
		field.UUID("subject_id", uuid.UUID{}).Immutable().Comment("What it is about, for `node`.").Annotations(entgql.Type("ID")),
		field.UUID("conversation_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("Where it happened.").Annotations(entgql.Type("ID")),
		field.Time("read_at").Optional().Nillable().Comment("When it was marked as read."),
	}
}

func (Notification) Edges() []ent.Edge {
	return []ent.Edge{
		tenant("notifications"),
	}
}

func (Notification) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "user_id", "seq").Unique(), byCreation("workspace_id", "user_id"),
	}
}

func (Notification) Policy() ent.Policy { return policy{read: ownInWorkspaces, personal: true} }

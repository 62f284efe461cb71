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

type AuditEntry struct{ recordSchema }

func (AuditEntry) Annotations() []schema.Annotation {
	return described("A mutation that someone sent, whether or not it succeeded.", connection,
		entgql.QueryField("auditLog").Description("The mutations in the workspaces of which you are an admin. The server owner sees all."))
}

func (AuditEntry) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("workspace_id", uuid.UUID{}).Optional().Nillable().Immutable().
			Comment("The id of the workspace that it concerned. Null for the installation's own.").Annotations(entgql.Type("ID")),
		field.UUID("user_id", uuid.UUID{}).Immutable().Comment("The id of who sent it.").Annotations(entgql.Type("ID")),
		field.String("user_name").Immutable().Comment("Their name at the time.").Annotations(unfiltered),
		field.UUID("token_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the token that they used.").Annotations(entgql.Type("ID"), unfiltered),
		field.String("mutation").Immutable().Comment("Its name."),
		field.Bytes("arguments_json").Immutable().Annotations(hidden),
		field.UUID("subject_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of what it made or changed.").Annotations(entgql.Type("ID")),
		field.String("error_code").Optional().Nillable().Immutable().Comment("Why it was refused. Null if it succeeded."),
	}
}

func (AuditEntry) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"), byCreation(), byCreation("workspace_id"),
	}
}

func (AuditEntry) Policy() ent.Policy {
	return policy{read: inWorkspaces("workspace_id", domain.RoleAdmin)}
}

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

type Space struct{ recordSchema }

func (Space) Annotations() []schema.Annotation {
	return described("A room: the agents, repos and settings that its conversations share.", connection)
}

func (Space) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.String("name").Comment("Its name."),
		enumField("mode", domain.Mode(""), "Mode", "What its runs may do."),
		enumField("autonomy", domain.Autonomy(""), "Autonomy", "How much its agents may do unasked."),
		field.JSON("agent_ids", []uuid.UUID{}).Annotations(hidden),
		// A null selection means every repo of the workspace; an empty one means none.
		field.JSON("repo_ids", []uuid.UUID{}).Optional().Annotations(hidden),
	}
}

func (Space) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "spaces"),
		edge.To("guardrails", Guardrail.Type).Annotations(hidden, cascade),
		edge.To("conversations", Conversation.Type).Comment("Its conversations.").Annotations(connection, cascade),
	}
}

func (Space) Indexes() []ent.Index { return []ent.Index{index.Fields("workspace_id", "id")} }

func (Space) Policy() ent.Policy { return managedBy(domain.RoleMember) }

type Conversation struct{ recordSchema }

func (Conversation) Annotations() []schema.Annotation {
	return described("A thread of messages in a space, with a working root of its own.", connection)
}

func (Conversation) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		parentID("space"),
		field.String("title").Optional().Nillable().Comment("Its title."),
		field.String("start_ref").Optional().Nillable().
			Comment("The branch, tag or commit that its worktrees start from. Null means each repo's default branch.").Annotations(unfiltered),
		// worker_id is the node whose disk has the worktrees. The first run sets it.
		field.UUID("worker_id", uuid.UUID{}).Optional().Nillable().Annotations(hidden),
		counter(),
	}
}

func (Conversation) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "conversations"),
		parent("space", Space.Type, "conversations"),
		edge.To("worktrees", Worktree.Type).Comment("One for each repo, made when the first run starts.").Annotations(unfiltered, cascade),
		edge.To("messages", Message.Type).Comment("What people and agents said.").Annotations(connection, cascade),
		edge.To("runs", Run.Type).Comment("Its runs.").Annotations(connection, cascade),
	}
}

func (Conversation) Indexes() []ent.Index {
	return []ent.Index{index.Fields("workspace_id", "id"), index.Fields("space_id", "id")}
}

func (Conversation) Policy() ent.Policy { return managedBy(domain.RoleMember) }

type Message struct{ recordSchema }

func (Message) Annotations() []schema.Annotation {
	return described("What a person wrote, or an agent's reply.", connection)
}

func (Message) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("workspace_id", uuid.UUID{}).Immutable().Annotations(hidden),
		parentID("conversation"),
		field.Text("text").Immutable().Comment("The text, as it was sent."),
		field.UUID("user_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the person who wrote it."),
		field.UUID("agent_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the agent that wrote it."),
		field.String("idempotency_key").Optional().Nillable().Immutable().Annotations(hidden),
	}
}

func (Message) Edges() []ent.Edge {
	return []ent.Edge{
		parent("conversation", Conversation.Type, "messages"),
		edge.To("user", User.Type).Field("user_id").Unique().Immutable().
			Comment("The person who wrote it, while they share a workspace with you.").Annotations(unfiltered),
		edge.To("agent", Agent.Type).Field("agent_id").Unique().Immutable().Comment("The agent that wrote it.").Annotations(unfiltered),
	}
}

func (Message) Indexes() []ent.Index {
	return []ent.Index{index.Fields("conversation_id", "id"), index.Fields("conversation_id", "idempotency_key").Unique()}
}

func (Message) Policy() ent.Policy { return membersRead }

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
		optionalID("checker"),
		// A pull request's space has both of these.
		optionalID("pull_request_repo"),
		field.Int("pull_request_number").Optional().Nillable().Annotations(hidden),
	}
}

func (Space) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "spaces"),
		edge.To("guardrails", Guardrail.Type).Annotations(hidden, cascade),
		edge.To("checker", Agent.Type).Field("checker_id").Unique().Comment("The agent that reviews what other agents change in it.").Annotations(unfiltered),
		edge.To("conversations", Conversation.Type).Comment("Its conversations.").Annotations(connection, cascade),
	}
}

func (Space) Indexes() []ent.Index {
	return []ent.Index{index.Fields("workspace_id", "id"), byCreation("workspace_id")}
}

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
		// holding rises whenever worker_id changes, so that a node can tell its copy of the worktrees from a current one.
		field.Int("holding").Default(0).Annotations(hidden),
		field.Time("worktrees_reclaimed_at").Optional().Nillable().
			Comment("Set while retention has removed its worktrees. The next run rebuilds them from the last checkpoint.").Annotations(unfiltered),
		// own_mode wins over the space's, for the conversation of a ticket or a step.
		field.Enum("own_mode").GoType(domain.Mode("")).Optional().Nillable().Annotations(hidden),
		// Every run in the conversation counts for these three.
		field.UUID("ticket_id", uuid.UUID{}).Optional().Nillable().Comment("The id of the ticket that it is for.").Annotations(entgql.Type("ID")),
		field.UUID("pipeline_run_id", uuid.UUID{}).Optional().Nillable().Comment("The id of the pipeline run that it is for.").Annotations(entgql.Type("ID")),
		optionalID("orchestration"),
		// merge_ids are the conversations whose work is to be merged in before anything next runs here.
		field.JSON("merge_ids", []uuid.UUID{}).Optional().Annotations(hidden),
		optionalID("taken_over_by"),
		field.Time("taken_over_at").Optional().Nillable().Comment("Set while a person has taken it over."),
		field.JSON("todos", []domain.Todo{}).Optional().Annotations(hidden),
		field.Text("history_summary").Optional().Nillable().Comment("What `/compact` made of its older messages.").Annotations(unfiltered),
		// summarized_through_id is the newest message that the summary stands in for.
		optionalID("summarized_through"),
		field.Time("compacted_at").Optional().Nillable().Comment("When `/compact` last folded messages.").Annotations(unfiltered),
		field.Int("pruned_seq").Default(0).Comment("Retention has removed its events up to this number.").Annotations(unfiltered),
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
		person("taken_over_by", "Who has taken it over"),
		edge.To("checkpoints", Checkpoint.Type).Comment("The states that its worktrees can go back to.").Annotations(connection, cascade),
		edge.To("plans", Plan.Type).Comment("The plans made in it.").Annotations(connection, cascade),
		edge.To("orchestrations", Orchestration.Type).Comment("The orchestrations proposed in it.").Annotations(connection, cascade),
		edge.To("goals", Goal.Type).Comment("Its goals and loops.").Annotations(connection, cascade),
		edge.To("schedules", Schedule.Type).Comment("Its follow-ups and heartbeats.").Annotations(connection, cascade),
		edge.To("interventions", Intervention.Type).Annotations(hidden, cascade),
		edge.To("receipts", Receipt.Type).Annotations(hidden, cascade),
	}
}

func (Conversation) Indexes() []ent.Index {
	return []ent.Index{index.Fields("workspace_id", "id"), index.Fields("space_id", "id"), byCreation("workspace_id")}
}

func (Conversation) Policy() ent.Policy { return managedBy(domain.RoleMember) }

type Message struct{ recordSchema }

func (Message) Annotations() []schema.Annotation {
	return described("What a person wrote, or an agent's reply. One with neither a user nor an agent is the server's.", connection)
}

func (Message) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		// space_id repeats the conversation's, so that a space's newest messages are one scan of an index.
		field.UUID("space_id", uuid.UUID{}).Optional().Immutable().Annotations(hidden),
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
	return []ent.Index{
		index.Fields("conversation_id", "id"), index.Fields("space_id", "id"), index.Fields("conversation_id", "idempotency_key").Unique(),
		byCreation("conversation_id"),
	}
}

func (Message) Policy() ent.Policy { return membersRead }

// Receipt is the answer to a command that came with an idempotency key, and was not stored as a message.
type Receipt struct{ recordSchema }

func (Receipt) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (Receipt) Fields() []ent.Field {
	return []ent.Field{parentID("conversation"), field.String("idempotency_key").Immutable(), field.Text("notice").Immutable()}
}

func (Receipt) Edges() []ent.Edge {
	return []ent.Edge{parent("conversation", Conversation.Type, "receipts")}
}

func (Receipt) Indexes() []ent.Index {
	return []ent.Index{index.Fields("conversation_id", "idempotency_key").Unique()}
}

func (Receipt) Policy() ent.Policy { return systemOnly }

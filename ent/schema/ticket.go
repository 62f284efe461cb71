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

type Ticket struct{ recordSchema }

func (Ticket) Annotations() []schema.Annotation {
	return described("A piece of work, which an agent does in a conversation of its own.", connection)
}

func (Ticket) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.String("title").Comment("What is to be done, in one line."),
		field.Text("body").Comment("The rest of the task.").Annotations(unfiltered),
		enumField("status", domain.TicketStatus(""), "TicketStatus", "Where it is in its lifecycle."),
		field.Text("result").Optional().Nillable().Comment("Its agent's report, or why it failed.").Annotations(unfiltered),
		field.Time("ended_at").Optional().Nillable().Comment("When it became DONE, FAILED or CANCELLED."),
		field.UUID("assignee_id", uuid.UUID{}).Optional().Nillable().Comment("The id of the agent that holds it."),
		field.UUID("parent_id", uuid.UUID{}).Optional().Nillable().Comment("The id of the ticket that it is part of."),
		field.UUID("orchestration_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of its orchestration."),
		optionalID("space"),
		optionalID("conversation"),
		optionalID("created_by"),
		optionalID("created_by_agent"),
		// These describe its latest assignment, whose wake may have to wait for blockers.
		optionalID("caller"),
		optionalID("caused_by"),
		field.Int("hops").Default(0).Annotations(hidden),
		field.Bool("wake_owed").Default(false).Annotations(hidden),
		// start_from_id is the conversation in which an agent made it, whose work it starts from.
		optionalID("start_from"),
	}
}

func (Ticket) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "tickets"),
		edge.From("assignee", Agent.Type).Ref("tickets").Field("assignee_id").Unique().Comment("The agent that holds it.").Annotations(unfiltered),
		edge.To("children", Ticket.Type).Comment("The tickets that are part of it.").Annotations(connection),
		edge.From("parent", Ticket.Type).Ref("children").Field("parent_id").Unique().Comment("The ticket that it is part of.").Annotations(unfiltered),
		edge.To("blockers", Ticket.Type).Comment("The tickets that must be done first.").Annotations(connection).
			From("blocks").Comment("The tickets that wait for it.").Annotations(connection),
		edge.To("space", Space.Type).Field("space_id").Unique().Comment("The space whose repos, rules and checker apply to it.").Annotations(unfiltered),
		edge.To("conversation", Conversation.Type).Field("conversation_id").Unique().Comment("Where it is worked on, once an agent has been woken.").Annotations(unfiltered),
		person("created_by", "The person who made it"),
		edge.To("created_by_agent", Agent.Type).Field("created_by_agent_id").Unique().Comment("The agent that made it.").Annotations(unfiltered),
		edge.From("orchestration", Orchestration.Type).Ref("tickets").Field("orchestration_id").Unique().Immutable().Comment("Its orchestration.").Annotations(unfiltered),
		edge.To("runs", Run.Type).Comment("The runs in its conversation.").Annotations(connection),
	}
}

func (Ticket) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"), index.Fields("assignee_id"), index.Fields("parent_id"),
		index.Fields("orchestration_id"), index.Fields("conversation_id"), byCreation("workspace_id"),
	}
}

func (Ticket) Policy() ent.Policy { return membersRead }

type CheckResult struct{ recordSchema }

func (CheckResult) Annotations() []schema.Annotation {
	return described("What one of a repo's checks found after a run.", unfiltered)
}

func (CheckResult) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("run"),
		field.UUID("repo_id", uuid.UUID{}).Immutable().Comment("The id of the repo.").Annotations(entgql.Type("ID")),
		field.String("name").Immutable().Comment("The check's name."),
		field.Text("command").Immutable().Comment("What was run."),
		// snapshot is the commit of the checkpoint that was checked.
		field.String("snapshot").Immutable().Annotations(hidden),
		field.Bool("passed").Immutable().Comment("Whether it exited with 0 in time."),
		field.Int("exit_code").Optional().Nillable().Immutable().Comment("Null if it timed out or could not start."),
		field.Text("output").Immutable().Comment("The start and the end of what it printed."),
		field.Int("duration_millis").Immutable().Comment("How long it took."),
	}
}

func (CheckResult) Edges() []ent.Edge {
	return []ent.Edge{
		parent("run", Run.Type, "check_results"),
	}
}

func (CheckResult) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("run_id", "id"),
	}
}

func (CheckResult) Policy() ent.Policy { return membersRead }

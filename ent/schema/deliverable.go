package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"

	"rouse/domain"
)

type Plan struct{ recordSchema }

func (Plan) Annotations() []schema.Annotation {
	return described("What a run in PLAN mode delivers.", connection)
}

func (Plan) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("conversation"),
		parentID("run"),
		field.Text("goal").Comment("What it is to achieve.").Annotations(unfiltered),
		field.JSON("steps", []domain.PlanStep{}).Annotations(hidden),
		enumField("status", domain.PlanStatus(""), "PlanStatus", "What became of it."),
		optionalID("decided_by"),
		field.Time("decided_at").Optional().Nillable().Comment("When a person approved or rejected it.").Annotations(unfiltered),
	}
}

func (Plan) Edges() []ent.Edge {
	return []ent.Edge{
		tenant("plans"),
		parent("conversation", Conversation.Type, "plans"),
		parent("run", Run.Type, "plan"),
		person("decided_by", "Who approved or rejected it"),
	}
}

func (Plan) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"), index.Fields("conversation_id", "id"),
	}
}

func (Plan) Policy() ent.Policy { return membersRead }

type Orchestration struct{ recordSchema }

func (Orchestration) Annotations() []schema.Annotation {
	return described("What a run in ORCHESTRATE mode delivers: roles, a tree of tickets and a budget.", connection)
}

func (Orchestration) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("conversation"),
		parentID("run"),
		field.Text("goal").Comment("What it is to achieve.").Annotations(unfiltered),
		field.JSON("roles", []domain.ProposedRole{}).Annotations(hidden),
		field.JSON("proposed_tickets", []domain.ProposedTicket{}).Annotations(hidden),
		field.Int("budget_cents").Comment("The most that its tickets may cost together.").Annotations(unfiltered),
		enumField("status", domain.OrchestrationStatus(""), "OrchestrationStatus", "What became of it."),
		optionalID("decided_by"),
		field.Time("decided_at").Optional().Nillable().Comment("When a person approved or rejected it.").Annotations(unfiltered),
		optionalID("root_ticket"),
		optionalID("pipeline_run"),
	}
}

func (Orchestration) Edges() []ent.Edge {
	return []ent.Edge{
		tenant("orchestrations"),
		parent("conversation", Conversation.Type, "orchestrations"),
		parent("run", Run.Type, "proposal"),
		person("decided_by", "Who approved or rejected it"),
		edge.To("root_ticket", Ticket.Type).Field("root_ticket_id").Unique().Comment("The proposer's ticket, above all the others.").Annotations(unfiltered),
		edge.To("pipeline_run", PipelineRun.Type).Field("pipeline_run_id").Unique().Comment("Its end state becomes the orchestration's.").Annotations(unfiltered),
		edge.To("tickets", Ticket.Type).Comment("Its tickets, once it is approved.").Annotations(connection),
		edge.To("runs", Run.Type).Comment("The runs that its budget pays for.").Annotations(connection),
	}
}

func (Orchestration) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"), index.Fields("conversation_id", "id"),
	}
}

func (Orchestration) Policy() ent.Policy { return membersRead }

type Finding struct{ recordSchema }

func (Finding) Annotations() []schema.Annotation {
	return described("One problem that a review found.", connection)
}

func (Finding) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("run"),
		enumField("severity", domain.Severity(""), "Severity", "How much it matters."),
		field.String("title").Comment("The problem, in one line.").Annotations(unfiltered),
		field.Text("detail").Comment("A case that shows it, and a suggested fix.").Annotations(unfiltered),
		field.String("path").Optional().Nillable().Comment("The file, from the run's working directory.").Annotations(unfiltered),
		field.Int("line").Optional().Nillable().Comment("The line in that file.").Annotations(unfiltered),
	}
}

func (Finding) Edges() []ent.Edge {
	return []ent.Edge{
		parent("run", Run.Type, "findings"),
	}
}

func (Finding) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("run_id", "id"),
	}
}

func (Finding) Policy() ent.Policy { return membersRead }

type Question struct{ recordSchema }

func (Question) Annotations() []schema.Annotation {
	return described("Something that a running agent asks a person, and waits for.", connection)
}

func (Question) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("run"),
		field.Text("text").Immutable().Comment("The question.").Annotations(unfiltered),
		field.Strings("options").Immutable().Comment("Answers that the agent suggests. Any other is accepted too."),
		enumField("status", domain.QuestionStatus(""), "QuestionStatus", "What became of it."),
		field.Time("expires_at").Immutable().Comment("When the agent goes on without an answer.").Annotations(unfiltered),
		field.Text("answer").Optional().Nillable().Comment("The answer.").Annotations(unfiltered),
		optionalID("answered_by"),
	}
}

func (Question) Edges() []ent.Edge {
	return []ent.Edge{
		tenant("questions"),
		parent("run", Run.Type, "questions"),
		person("answered_by", "Who answered"),
	}
}

func (Question) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "status"), index.Fields("run_id"),
	}
}

func (Question) Policy() ent.Policy { return membersRead }

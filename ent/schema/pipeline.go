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

type Pipeline struct{ recordSchema }

func (Pipeline) Annotations() []schema.Annotation {
	return described("A graph of steps, and what starts it.", connection)
}

func (Pipeline) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.String("name").Comment("Unique in the workspace."),
		field.JSON("definition", domain.PipelineDefinition{}).Annotations(hidden),
		field.Int("version").Default(1).Comment("It rises whenever the definition changes.").Annotations(unfiltered),
		field.Bool("enabled").Default(true).Comment("Whether its triggers start it."),
		field.Time("next_at").Optional().Nillable().Comment("When a cron trigger is next due.").Annotations(unfiltered),
		// listens_to holds the event types of its triggers, each between commas.
		field.String("listens_to").Default("").Annotations(hidden),
		field.Bytes("sealed_webhook_secret").Optional().Sensitive().Annotations(hidden),
		optionalID("saved_by"),
	}
}

func (Pipeline) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "pipelines"),
		person("saved_by", "The person that its triggered runs act for"),
		edge.To("runs", PipelineRun.Type).Comment("Its runs.").Annotations(connection),
	}
}

func (Pipeline) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "name").Unique(),
	}
}

func (Pipeline) Policy() ent.Policy { return membersRead }

type PipelineRun struct{ recordSchema }

func (PipelineRun) Annotations() []schema.Annotation {
	return described("One run of a pipeline, by the definition that it had at the start.", connection)
}

func (PipelineRun) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.UUID("pipeline_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of its pipeline. Null for an orchestration, and once the pipeline is deleted."),
		field.JSON("definition", domain.PipelineDefinition{}).Immutable().Annotations(hidden),
		enumField("status", domain.PipelineStatus(""), "PipelineStatus", "Where it is in its lifecycle."),
		enumField("trigger", domain.TriggerKind(""), "TriggerKind", "What started it."),
		// trigger_key makes a delivery, a tick or an event start the pipeline once.
		field.String("trigger_key").Optional().Nillable().Immutable().Annotations(hidden),
		// input_json is kept as bytes because Postgres's JSON types refuse \u0000.
		field.Bytes("input_json").Immutable().Annotations(hidden),
		field.Text("failure").Optional().Nillable().Comment("Why it failed.").Annotations(unfiltered),
		field.Time("ended_at").Optional().Nillable().Comment("When it ended."),
		optionalID("caller"),
		optionalID("space"),
		optionalID("caused_by"),
		field.Int("hops").Default(0).Immutable().Annotations(hidden),
		// lineage holds the pipelines whose runs led to this one.
		field.JSON("lineage", []uuid.UUID{}).Optional().Immutable().Annotations(hidden),
	}
}

func (PipelineRun) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "pipeline_runs"),
		edge.From("pipeline", Pipeline.Type).Ref("runs").Field("pipeline_id").Unique().Immutable().Comment("Its pipeline.").Annotations(unfiltered),
		person("caller", "The person that it acts for"),
		edge.To("step_runs", StepRun.Type).Annotations(hidden, cascade),
		edge.To("runs", Run.Type).Comment("The runs of agents in its steps' conversations.").Annotations(connection),
	}
}

func (PipelineRun) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"), index.Fields("pipeline_id", "trigger_key").Unique(), index.Fields("status"),
		byCreation("workspace_id"), byCreation("pipeline_id"),
	}
}

func (PipelineRun) Policy() ent.Policy { return membersRead }

type StepRun struct{ recordSchema }

func (StepRun) Annotations() []schema.Annotation {
	return described("One step of a pipeline run.", unfiltered)
}

func (StepRun) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("pipeline_run"),
		field.String("key").Immutable().Comment("The step's key in the definition."),
		enumField("kind", domain.StepKind(""), "StepKind", "What it does."),
		enumField("status", domain.StepStatus(""), "StepStatus", "Where it is in its lifecycle."),
		field.Int("attempts").Default(0).Comment("How many times it has been started."),
		field.Bytes("inputs_json").Optional().Annotations(hidden),
		field.Bytes("outputs_json").Optional().Annotations(hidden),
		field.Text("log").Optional().Nillable().Comment("The start and the end of what a script printed."),
		field.Text("reason").Optional().Nillable().Comment("Why it failed or was skipped."),
		field.Time("started_at").Optional().Nillable().Comment("When it first started."),
		field.Time("ended_at").Optional().Nillable().Comment("When it ended."),
		optionalID("conversation"),
		optionalID("ticket"),
		optionalID("decided_by"),
	}
}

func (StepRun) Edges() []ent.Edge {
	return []ent.Edge{
		edge.From("pipeline_run", PipelineRun.Type).Ref("step_runs").Field("pipeline_run_id").Unique().Required().Immutable().Comment("The run that it belongs to."),
		edge.To("conversation", Conversation.Type).Field("conversation_id").Unique().Comment("Where its latest attempt works."),
		edge.To("ticket", Ticket.Type).Field("ticket_id").Unique().Comment("The ticket that a TICKET step follows."),
		person("decided_by", "Who decided an APPROVAL step"),
		edge.To("runs", Run.Type).Comment("The runs that carry out an AGENT step.").Annotations(connection),
	}
}

func (StepRun) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("pipeline_run_id", "key").Unique(), index.Fields("ticket_id"), index.Fields("conversation_id"),
	}
}

func (StepRun) Policy() ent.Policy { return membersRead }

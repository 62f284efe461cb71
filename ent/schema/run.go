package schema

import (
	"slices"

	"entgo.io/contrib/entgql"
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"

	"rouse/domain"
)

type Run struct{ recordSchema }

func (Run) Annotations() []schema.Annotation {
	return described("One execution of one agent in one conversation, and its log.", connection,
		entgql.QueryField().Description("The runs of every workspace that you belong to."))
}

func (Run) Fields() []ent.Field {
	return slices.Concat(usageFields(""), usageFields("subagent_"), []ent.Field{
		parentID("workspace"),
		parentID("conversation"),
		parentID("agent"),

		enumField("wake_reason", domain.WakeReason(""), "WakeReason", "Why it was dispatched."),
		field.UUID("message_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the message that woke the agent."),
		field.UUID("caller_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the person that it acts for."),
		field.Bytes("sealed_caller").Optional().Immutable().Sensitive().Annotations(hidden),
		field.UUID("retry_of_id", uuid.UUID{}).Optional().Nillable().Immutable().
			Comment("The id of the run that a person retried to get this one.").Annotations(entgql.Type("ID"), unfiltered),
		field.Int("attempt").Default(0).Immutable().Comment("0 at first, and for a person's retry.").Annotations(unfiltered),
		field.UUID("parent_run_id", uuid.UUID{}).Optional().Nillable().Immutable().Annotations(hidden),

		field.Text("continuation_summary").Optional().Nillable().Immutable().
			Comment("For a recovery, where the attempts before it left off.").Annotations(unfiltered),
		// fallback_model replaces the agent's model for this attempt.
		field.String("fallback_model").Optional().Nillable().Immutable().Annotations(hidden),
		field.Time("events_pruned_at").Optional().Nillable().Comment("Set once retention has removed its events.").Annotations(unfiltered),

		enumField("mode", domain.Mode(""), "Mode", "The mode that it was dispatched in."),
		enumField("adapter", domain.Adapter(""), "Adapter", "What drives it."),
		// program names the adapter's entry among a node's adapters.
		field.String("program").Default("harness").Immutable().Annotations(hidden),
		field.String("model").Optional().Nillable().Comment("The model, once the run has started.").Annotations(unfiltered),
		field.Enum("key_source").GoType(domain.KeySource("")).Optional().Nillable().
			Comment("Where its model credential came from, once the run has started.").Annotations(entgql.Type("KeySource"), unfiltered),
		field.Enum("sandbox").GoType(domain.SandboxBackend("")).Optional().Nillable().
			Comment("What confines it, once the run has started.").Annotations(entgql.Type("SandboxBackend")),
		field.Int("pid").Optional().Nillable().
			Comment("The agent's process. Null for the harness, which runs inside the server.").Annotations(unfiltered),

		enumField("status", domain.RunStatus(""), "RunStatus", "Where it is in its lifecycle."),
		enumField("liveness", domain.Liveness(""), "Liveness", "What it achieved, judged by what happened."),
		field.Enum("end_reason").GoType(domain.EndReason("")).Optional().Nillable().
			Comment("What ended it.").Annotations(entgql.Type("EndReason")),
		field.Enum("error_family").GoType(domain.ErrorFamily("")).Optional().Nillable().
			Comment("The kind of failure. Null for a clean end, and when a person stopped it.").Annotations(entgql.Type("ErrorFamily")),
		field.String("error_code").Optional().Nillable().Comment("The code of the error that ended it.").Annotations(unfiltered),
		field.Text("summary").Optional().Nillable().Comment("The agent's last words, or why the run failed.").Annotations(unfiltered),
		field.UUID("reply_id", uuid.UUID{}).Optional().Nillable().Annotations(hidden),
		field.Time("started_at").Optional().Nillable().Comment("When a node took it."),
		field.Time("ended_at").Optional().Nillable().Comment("When it ended."),

		field.Enum("verdict").GoType(domain.ReviewVerdict("")).Optional().Nillable().
			Comment("A review's conclusion, if it gave one.").Annotations(entgql.Type("ReviewVerdict")),
		field.Text("verdict_summary").Optional().Nillable().Comment("The reason for that conclusion.").Annotations(unfiltered),

		field.UUID("spawned_by_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("For a subagent, the id of the run that started it."),
		field.Text("task").Optional().Nillable().Comment("What it was asked, if no message says so.").Annotations(unfiltered),
		field.UUID("goal_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the goal that it is a segment of."),
		field.Int64("cap_micros").Optional().Nillable().Immutable().
			Comment("The most that it and its subagents may cost.").Annotations(int64Type, unfiltered),
		field.Int64("cap_tokens").Optional().Nillable().Immutable().
			Comment("The most tokens that it and its subagents may use.").Annotations(int64Type, unfiltered),
		field.Time("not_before").Optional().Nillable().Immutable().Comment("It stays PENDING until then.").Annotations(unfiltered),

		field.UUID("ticket_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the ticket that it counts for."),
		field.UUID("pipeline_run_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the pipeline run that it counts for."),
		field.UUID("step_run_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the pipeline step that it carries out."),
		field.UUID("orchestration_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the orchestration that it counts for."),
		field.UUID("caused_by_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("The id of the run that led to this wake.").Annotations(entgql.Type("ID")),
		field.UUID("review_of_id", uuid.UUID{}).Optional().Nillable().Immutable().Comment("For a checker's review, the id of the run whose changes it looks at.").Annotations(entgql.Type("ID")),
		field.Int("hops").Default(0).Comment("How many wakes that agents caused lie between it and a person.").Annotations(unfiltered),
		// A wake joins a pending run of the same agent and conversation that has its merge_key.
		field.String("merge_key").Optional().Immutable().Annotations(hidden),
		field.Int("merged_wakes").Default(0).Comment("How many later wakes joined it while it was pending.").Annotations(unfiltered),
		field.Int("check_round").Default(0).Immutable().Comment("How many times failed checks have sent this work back.").Annotations(unfiltered),
		field.Bool("checks_passed").Optional().Nillable().Comment("Null if no check ran after it."),
		field.Bool("continued").Default(false).Comment("Whether the server started another run to go on with its work.").Annotations(unfiltered),

		field.Bool("paused").Default(false).Comment("Whether a person has asked it to pause.").Annotations(unfiltered),
		// interrupted marks a run that a take-over found running. It is run again if it is then stopped or lost.
		field.Bool("interrupted").Default(false).Annotations(hidden),
		// blocked_on is what a running run waits for.
		field.String("blocked_on").Optional().Nillable().Annotations(hidden),
		// A writing run's diff lies between these two checkpoints.
		optionalID("first_checkpoint"),
		optionalID("last_checkpoint"),

		// The lease: the worker that holds the run, and an epoch that changes whenever the holder does.
		field.UUID("worker_id", uuid.UUID{}).Optional().Nillable().Annotations(hidden),
		field.Int("epoch").Default(0).Annotations(hidden),
		field.Bool("stop_requested").Default(false).Annotations(hidden),
		counter(),
	})
}

func (Run) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "runs"),
		parent("conversation", Conversation.Type, "runs"),
		parent("agent", Agent.Type, "runs"),
		edge.To("message", Message.Type).Field("message_id").Unique().Immutable().
			Comment("The message that woke the agent.").Annotations(unfiltered),
		edge.To("reply", Message.Type).Field("reply_id").Unique().
			Comment("What the agent said, once the run has ended.").Annotations(unfiltered),
		edge.To("caller", User.Type).Field("caller_id").Unique().Immutable().
			Comment("The person that it acts for, while they share a workspace with you.").Annotations(unfiltered),
		edge.To("approvals", Approval.Type).Comment("What it has asked.").Annotations(connection, cascade),
		edge.To("questions", Question.Type).Comment("What it has asked people.").Annotations(connection, cascade),
		edge.To("findings", Finding.Type).Comment("What it found in a review.").Annotations(connection, cascade),
		edge.To("plan", Plan.Type).Unique().Comment("The plan that it submitted.").Annotations(unfiltered, cascade),
		edge.To("proposal", Orchestration.Type).Unique().Comment("The orchestration that it proposed.").Annotations(unfiltered, cascade),
		edge.To("prompt_record", PromptRecord.Type).Unique().Annotations(hidden, cascade),
		edge.To("subagents", Run.Type).Comment("The runs that it started.").Annotations(connection, cascade),
		edge.From("spawned_by", Run.Type).Ref("subagents").Field("spawned_by_id").Unique().Immutable().
			Comment("For a subagent, the run that started it.").Annotations(unfiltered),
		edge.From("goal", Goal.Type).Ref("runs").Field("goal_id").Unique().Immutable().
			Comment("The goal that it is a segment of.").Annotations(unfiltered),
		edge.From("ticket", Ticket.Type).Ref("runs").Field("ticket_id").Unique().Immutable().Comment("The ticket that it counts for.").Annotations(unfiltered),
		edge.From("pipeline_run", PipelineRun.Type).Ref("runs").Field("pipeline_run_id").Unique().Immutable().Comment("The pipeline run that it counts for.").Annotations(unfiltered),
		edge.From("step_run", StepRun.Type).Ref("runs").Field("step_run_id").Unique().Immutable().Comment("The pipeline step that it carries out.").Annotations(unfiltered),
		edge.From("orchestration", Orchestration.Type).Ref("runs").Field("orchestration_id").Unique().Immutable().Comment("The orchestration that it counts for.").Annotations(unfiltered),
		edge.To("check_results", CheckResult.Type).Annotations(hidden, cascade),
		edge.To("steers", Steer.Type).Annotations(hidden, cascade),
		edge.To("next_attempts", Run.Type).Annotations(hidden).
			From("parent_run").Field("parent_run_id").Unique().Immutable().Comment("The attempt before this one.").Annotations(unfiltered),
	}
}

func (Run) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"),
		// The newest runs are found without a sort, also among those of one status or agent.
		byCreation(),
		byCreation("status"),
		byCreation("workspace_id"),
		byCreation("workspace_id", "status"),
		byCreation("agent_id"),
		index.Fields("conversation_id", "id"),
		index.Fields("agent_id", "id"),
		index.Fields("status", "conversation_id"),
		// Deleting a message or a run looks for the rows that refer to it.
		index.Fields("message_id"),
		index.Fields("reply_id"),
		index.Fields("parent_run_id"),
		// Without the condition, SQLite would find the runs that are no subagents by this index, and sort them all.
		index.Fields("spawned_by_id").Annotations(entsql.IndexWhere("spawned_by_id IS NOT NULL")),
		index.Fields("goal_id"),
		index.Fields("ticket_id"),
		index.Fields("pipeline_run_id"),
		index.Fields("step_run_id"),
		index.Fields("orchestration_id"),
		index.Fields("caused_by_id"),
		index.Fields("retry_of_id"),
	}
}

func (Run) Policy() ent.Policy { return membersRead }

// Steer is a message for a run that is under way. One that the run does not take starts the next.
type Steer struct{ recordSchema }

func (Steer) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (Steer) Fields() []ent.Field {
	return []ent.Field{parentID("run"), field.UUID("message_id", uuid.UUID{}).Immutable(), field.Bool("delivered").Default(false)}
}

func (Steer) Edges() []ent.Edge { return []ent.Edge{parent("run", Run.Type, "steers")} }

func (Steer) Indexes() []ent.Index {
	return []ent.Index{index.Fields("run_id"), index.Fields("message_id")}
}

func (Steer) Policy() ent.Policy { return systemOnly }

// PromptRecord is what a run was told, apart from its row because it is large.
type PromptRecord struct{ recordSchema }

func (PromptRecord) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (PromptRecord) Fields() []ent.Field {
	// sections is the JSON of a list of domain.PromptSection.
	return []ent.Field{parentID("run"), field.Bytes("sections")}
}

func (PromptRecord) Edges() []ent.Edge { return []ent.Edge{parent("run", Run.Type, "prompt_record")} }

func (PromptRecord) Policy() ent.Policy { return systemOnly }

// Worker is a node. Its id lives in its data directory, and
// its one lease covers every run that it holds.
type Worker struct{ ent.Schema }

func (Worker) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (Worker) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", uuid.UUID{}).Immutable(),
		field.Time("lease_until"),
		field.String("host").Default(""),
		field.String("version").Default(""),
		field.Enum("role").GoType(domain.NodeRole("")).Default(string(domain.NodeAll)),
		field.Bool("draining").Default(false),
	}
}

func (Worker) Policy() ent.Policy { return systemOnly }

package schema

import (
	"entgo.io/contrib/entgql"
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"

	"rouse/domain"
	"rouse/ent/viewer"
)

type User struct{ recordSchema }

func (User) Annotations() []schema.Annotation {
	return described("A person, or a program that acts as one.", connection,
		entgql.QueryField().Description("You, the server owner, and everyone who shares a workspace with you."))
}

func (User) Fields() []ent.Field {
	return []ent.Field{
		field.String("name").Comment("The name that commits credit."),
		field.String("email").Optional().Nillable().Unique().Comment("The address that commits credit.").Annotations(unfiltered),
		field.Bool("server_owner").Default(false).Immutable().Comment("Whether they run the installation."),
		field.Time("archived_at").Optional().Nillable().Comment("When they lost all access.").Annotations(unfiltered),
	}
}

func (User) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("tokens", Token.Type).Annotations(hidden, cascade),
		edge.To("memberships", Member.Type).Annotations(hidden, cascade),
	}
}

func (User) Policy() ent.Policy {
	return policy{read: colleagues, write: ownRows("id"), create: byServerOwner}
}

type Token struct{ recordSchema }

func (Token) Annotations() []schema.Annotation {
	return described("A bearer token. Only its hash is stored.", connection,
		entgql.QueryField().Description("Your tokens. The server owner sees everyone's."))
}

func (Token) Fields() []ent.Field {
	return []ent.Field{
		parentID("user"),
		field.String("name").Comment("What it is for.").Annotations(unfiltered),
		field.Bytes("hash").Unique().Immutable().Sensitive().Annotations(hidden),
	}
}

func (Token) Edges() []ent.Edge { return []ent.Edge{parent("user", User.Type, "tokens")} }

func (Token) Policy() ent.Policy {
	return policy{
		read:  ownRows("user_id"),
		write: ownRows("user_id"),
		create: func(v *viewer.Viewer, mutation ent.Mutation) bool {
			userID, _ := mutation.Field("user_id")
			return v.ServerOwner || userID == v.UserID
		},
	}
}

type Workspace struct{ recordSchema }

func (Workspace) Annotations() []schema.Annotation {
	return described("The tenant. Nothing in one workspace can reach another.", connection,
		entgql.QueryField().Description("The workspaces that you belong to."))
}

func (Workspace) Fields() []ent.Field {
	return []ent.Field{
		field.String("name").Comment("Its name."),
		field.Strings("allowed_hosts").Default([]string{}).Comment("The hosts that its agents may reach, beside those that the server allows."),
		field.Int("approval_timeout_seconds").Default(300).Comment("How long a request waits for a connected approver.").Annotations(unfiltered),
		field.Int("unattended_approval_seconds").Default(0).
			Comment("How long a request waits with no approver connected. With 0 it is denied at once.").Annotations(unfiltered),
		optionalID("budget_policy"),
		field.Int("pruned_seq").Default(0).Comment("Retention has removed its events up to this number.").Annotations(unfiltered),
		counter(),
	}
}

func (Workspace) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("members", Member.Type).Comment("Who belongs to it.").Annotations(connection, cascade),
		edge.To("repos", Repo.Type).Comment("Its repositories.").Annotations(connection, cascade),
		edge.To("agents", Agent.Type).Comment("Its agents, archived ones included.").Annotations(connection, cascade),
		edge.To("spaces", Space.Type).Comment("Its spaces.").Annotations(connection, cascade),
		edge.To("conversations", Conversation.Type).Comment("The conversations of all its spaces.").Annotations(connection, cascade),
		edge.To("runs", Run.Type).Comment("The runs of all its agents.").Annotations(connection, cascade),
		edge.To("guardrails", Guardrail.Type).Comment("Its rules, those for one agent or space included.").Annotations(connection, cascade),
		edge.To("approvals", Approval.Type).Comment("What its runs have asked.").Annotations(connection, cascade),
		edge.To("skills", Skill.Type).Comment("Its skills. Those of its repos are not listed.").Annotations(connection, cascade),
		edge.To("facts", Fact.Type).Comment("What it remembers, retired facts included.").Annotations(connection, cascade),
		edge.To("plans", Plan.Type).Comment("What its agents have planned.").Annotations(connection, cascade),
		edge.To("orchestrations", Orchestration.Type).Comment("What its agents have proposed for a team.").Annotations(connection, cascade),
		edge.To("questions", Question.Type).Comment("What its agents have asked people.").Annotations(connection, cascade),
		edge.To("goals", Goal.Type).Comment("Its goals and loops.").Annotations(connection, cascade),
		edge.To("budget_policies", BudgetPolicy.Type).Comment("Its budget policies.").Annotations(connection, cascade),
		edge.To("budget_incidents", BudgetIncident.Type).Comment("Its own incidents and its agents'.").Annotations(connection, cascade),
		edge.To("tickets", Ticket.Type).Comment("Its tickets.").Annotations(connection, cascade),
		edge.To("schedules", Schedule.Type).Comment("Its follow-ups and heartbeats.").Annotations(connection, cascade),
		edge.To("pipelines", Pipeline.Type).Comment("Its pipelines.").Annotations(connection, cascade),
		edge.To("pipeline_runs", PipelineRun.Type).Comment("The runs of its pipelines and orchestrations.").Annotations(connection, cascade),
		edge.To("notifications", Notification.Type).Comment("Your notifications in it.").Annotations(connection, cascade),
		edge.To("spend_days", SpendDay.Type).Annotations(hidden, cascade),
		edge.To("events", DomainEvent.Type).Annotations(hidden, cascade),
	}
}

func (Workspace) Policy() ent.Policy {
	return policy{read: inWorkspaces("id", domain.RoleViewer), write: inWorkspaces("id", domain.RoleAdmin), create: byServerOwner}
}

type Member struct{ recordSchema }

func (Member) Annotations() []schema.Annotation {
	return described("A user's role in a workspace.", connection)
}

func (Member) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		parentID("user"),
		enumField("role", domain.Role(""), "Role", "What they may do."),
	}
}

func (Member) Edges() []ent.Edge {
	return []ent.Edge{parent("workspace", Workspace.Type, "members"), parent("user", User.Type, "memberships")}
}

func (Member) Indexes() []ent.Index {
	return []ent.Index{index.Fields("workspace_id", "user_id").Unique(), index.Fields("user_id")}
}

func (Member) Policy() ent.Policy { return managedBy(domain.RoleAdmin) }

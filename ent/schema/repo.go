package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"

	"rouse/domain"
)

type Repo struct{ recordSchema }

func (Repo) Annotations() []schema.Annotation {
	return described("A git repository linked to a workspace. Its source is only ever read.", connection)
}

func (Repo) Fields() []ent.Field {
	return []ent.Field{
		parentID("workspace"),
		field.String("name").Comment("Its name, which is also its directory in a working root."),
		field.String("source").Comment("A path on the server, or a git URL."),
		field.String("default_branch").Comment("Where worktrees start, unless the conversation names a ref.").Annotations(unfiltered),
		field.String("remote_url").Optional().Nillable().Comment("Where pushes go.").Annotations(unfiltered),
		// Only an address that the server owner gave gets the server's credentials, or may be private.
		field.Bool("source_trusted").Default(false).Annotations(hidden),
		field.Bool("remote_trusted").Default(false).Annotations(hidden),
		field.Strings("pushable_refs").Default([]string{}).Comment("What agents may push beside their conversation's branch."),
		field.JSON("checks", []domain.Check{}).Optional().Annotations(hidden),
		field.Int("check_retries").Default(2).Comment("How many times failed checks go back to the agent.").Annotations(unfiltered),
		field.Bool("allows_force_push").Default(false).Comment("Whether agents may force and delete what they may push.").Annotations(unfiltered),
	}
}

func (Repo) Edges() []ent.Edge {
	return []ent.Edge{
		parent("workspace", Workspace.Type, "repos"),
		edge.To("worktrees", Worktree.Type).Annotations(hidden, cascade),
	}
}

func (Repo) Indexes() []ent.Index {
	return []ent.Index{index.Fields("workspace_id", "name").Unique()}
}

func (Repo) Policy() ent.Policy { return managedBy(domain.RoleAdmin) }

type Worktree struct{ recordSchema }

func (Worktree) Annotations() []schema.Annotation {
	return described("A conversation's own copy of a repo.", unfiltered)
}

func (Worktree) Fields() []ent.Field {
	return []ent.Field{
		tenantID(),
		parentID("conversation"),
		parentID("repo"),
		field.String("path").Comment("Where it is, on the node that holds the conversation."),
		field.String("branch").Comment("The branch that the conversation commits to."),
		field.String("base_commit").Comment("The commit that the branch started from."),
	}
}

func (Worktree) Edges() []ent.Edge {
	return []ent.Edge{parent("conversation", Conversation.Type, "worktrees"), parent("repo", Repo.Type, "worktrees")}
}

func (Worktree) Indexes() []ent.Index {
	return []ent.Index{index.Fields("conversation_id", "repo_id").Unique(), index.Fields("repo_id")}
}

func (Worktree) Policy() ent.Policy { return membersRead }

package cli

import (
	"context"
	"crypto/rand"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"rouse/cli/api"
	"rouse/fault"
)

const maxTaskBytes = 1 << 20

// RunCommand is `rouse run`.
type RunCommand struct {
	Task []string `arg:"" help:"What to do. A lone - reads it from standard input."`

	Repo         []string `placeholder:"PATH|URL" sep:"none" help:"A repo to work on. Repeat it for several. Default: the current checkout."`
	Ref          string   `placeholder:"REF" help:"The branch, tag or commit to start from. Default: what is checked out."`
	Mode         *string  `placeholder:"MODE" enum:"chat,plan,review,orchestrate" help:"One of ${enum}. In all but chat, the agent can only read. Default: chat."`
	Autonomy     *string  `placeholder:"LEVEL" enum:"propose-only,act-with-approval,act-freely" help:"What the agent may do unasked: ${enum}. Default: act-with-approval."`
	Budget       *string  `placeholder:"DOLLARS" help:"The most that each run may cost, subagents included, as in 20 or 20.50. For /goal and /loop, the most that all its runs may."`
	AllowHost    []string `placeholder:"HOST" help:"Let the workspace's agents reach this host, from now on. *.example.com covers subdomains. Needs an admin."`
	Workspace    string   `placeholder:"NAME" help:"The workspace, made if it is missing. Default: default."`
	Agent        string   `placeholder:"NAME" help:"The agent, made if it is missing. Default: coder."`
	Adapter      string   `placeholder:"NAME" help:"Use harness, claude-code, opencode, gemini or another name from rouse adapters. An agent that has another is copied, never changed."`
	Model        string   `placeholder:"MODEL" help:"Use this model. An agent that has another is copied, never changed."`
	Provider     string   `placeholder:"NAME" help:"Use this provider. An agent that has another is copied, never changed."`
	Conversation string   `placeholder:"ID" help:"Continue this conversation, with its agents and worktrees."`
	Output
	Connection
}

// Output is the flag of the commands that show a run's events.
type Output struct {
	JSON bool `name:"json" help:"Print only events, one JSON object a line. The rest goes to standard error."`
}

func (r *RunCommand) Run(ctx context.Context, env *Env) error {
	if r.Conversation != "" && (len(r.Repo) > 0 || r.Mode != nil || r.Autonomy != nil || r.Ref+r.Workspace+r.Agent+r.Adapter+r.Model+r.Provider != "") {
		return fault.New(fault.BadInput, "a conversation keeps its settings, so --conversation cannot go with "+
			"--repo, --ref, --mode, --autonomy, --workspace, --agent, --adapter, --model or --provider. To address another agent, mention @name in the task")
	}
	task, err := readTask(r.Task, env.stdin)
	if err != nil {
		return err
	}
	budgetCents, err := parseBudget(r.Budget)
	if err != nil {
		return err
	}
	c := r.open(env, r.JSON)
	open := r.startConversation
	if r.Conversation != "" {
		open = r.continueConversation
	}
	conversation, err := open(ctx, c, task)
	if err != nil {
		return err
	}
	return c.drive(ctx, conversation, func() ([]api.Run, error) {
		return c.send(ctx, *conversation.conversationID, withGoalBudget(task, budgetCents), budgetCents)
	})
}

// send returns no runs for a command that acts at once.
func (c *client) send(ctx context.Context, conversationID, text string, budgetCents *int) ([]api.Run, error) {
	answer, err := api.SendMessage(ctx, c.server.Resending(), conversationID, text, rand.Text(), budgetCents)
	switch sent := answer.SendMessage; {
	case fault.CodeOf(err) == fault.Unavailable:
		return nil, fault.New(fault.Unavailable, "%w\nThe message may have arrived. Before sending it again, check: %s", err, c.command("runs"))
	case err != nil:
		return nil, err
	case sent.Notice != nil:
		c.screen.Say("%s", strings.TrimRight(*sent.Notice, "\n"))
		c.screen.Gap()
		c.screen.Fact("Continue", c.continuation(conversationID))
	case len(sent.Runs) == 0:
		return nil, fault.New(fault.BadInput, "the message was stored, but it woke no agent")
	case sent.Message != nil:
		c.join(sent.Runs, sent.Message.Id)
	}
	return answer.SendMessage.Runs, nil
}

func (r *RunCommand) continueConversation(ctx context.Context, c *client, _ string) (scope, error) {
	found, err := api.GetConversation(ctx, c, r.Conversation)
	if err != nil {
		return scope{}, err
	}
	if found.Conversation == nil {
		return scope{}, fault.New(fault.NotFound, "there is no conversation %s in a workspace of yours", r.Conversation)
	}
	workspace := found.Conversation.Workspace
	return scope{workspace.Id, &r.Conversation}, c.allowHosts(ctx, workspace, r.AllowHost)
}

func readTask(words []string, stdin io.Reader) (string, error) {
	task := strings.Join(words, " ")
	if slices.Equal(words, []string{"-"}) {
		content, err := io.ReadAll(io.LimitReader(stdin, maxTaskBytes+1))
		if err != nil {
			return "", fault.New(fault.BadInput, "cannot read the task: %w", err)
		}
		task = string(content)
	}
	if len(task) > maxTaskBytes {
		return "", fault.New(fault.LimitExceeded, "a task is limited to %d KiB: put long material in a file of the repo", maxTaskBytes>>10)
	}
	task = strings.TrimPrefix(task, byteOrderMark)
	switch {
	case strings.TrimSpace(task) == "":
		return "", fault.New(fault.BadInput, "the task is empty")
	case !utf8.ValidString(task) || strings.ContainsRune(task, 0):
		return "", fault.New(fault.BadInput, "the task is not UTF-8 text")
	}
	return task, nil
}

// Package cli holds the commands that use a server. They know it only through its GraphQL API.
package cli

import (
	"io"
	"os"
	"path/filepath"
)

// Commands is a kong grammar. Each command's Run takes a context.Context and an *Env.
type Commands struct {
	Run      RunCommand      `cmd:"" help:"Give an agent a task, and watch it work."`
	Demo     DemoCommand     `cmd:"" help:"Watch a scripted agent fix a sample repo. Needs no API key."`
	Console  ConsoleCommand  `cmd:"" help:"Print a link that signs you in to the web console."`
	Runs     RunsCommand     `cmd:"" help:"List runs, newest first."`
	Logs     LogsCommand     `cmd:"" help:"Print a run's transcript."`
	Stop     StopCommand     `cmd:"" help:"Stop a run. Its work stays in the worktree."`
	Retry    RetryCommand    `cmd:"" help:"Dispatch an ended run's message again, and watch the new run."`
	Approve  ApproveCommand  `cmd:"" help:"Approve or reject a plan, a proposed orchestration or a waiting pipeline step."`
	Goal     GoalCommand     `cmd:"" help:"Pause, resume, cancel or top up a goal or a loop."`
	Pipeline PipelineCommand `cmd:"" help:"Save, list, run and cancel pipelines."`
	Diff     DiffCommand     `cmd:"" help:"Show what a run changed."`
	Fetch    FetchCommand    `cmd:"" help:"Bring a run's work to your checkout, as a branch."`
	Revert   RevertCommand   `cmd:"" help:"Put the worktrees back to how a run found them."`
	TakeOver TakeOverCommand `cmd:"" help:"Hold a conversation's agents, to work in its worktrees yourself."`
	HandBack HandBackCommand `cmd:"" help:"Give the worktrees back to the agents."`
	Cost     CostCommand     `cmd:"" help:"Show what a workspace's agents have spent."`
	Adapters AdaptersCommand `cmd:"" help:"List the kinds of agent that the server can run, and what it enforces for each."`
}

// Env is a command's process environment.
type Env struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
}

func NewEnv(stdin io.Reader, stdout, stderr io.Writer, getenv func(string) string) *Env {
	return &Env{stdin, stdout, stderr, getenv}
}

// DefaultDataDir is ~/.rouse, or empty if there is no home directory.
func DefaultDataDir() string {
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".rouse")
}

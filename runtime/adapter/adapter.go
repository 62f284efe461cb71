// Package adapter is the contract between the dispatcher and whatever drives an agent.
package adapter

import (
	"context"
	"net/http"

	"rouse/domain"
	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/replay"
	"rouse/runtime/sandbox"
	"rouse/runtime/tool"
)

// Adapter runs one agent to its end. Any number of runs may share one.
type Adapter interface {
	Capabilities() Capabilities
	// Run returns nil when the agent stopped by itself, the context's cause when
	// it was cancelled, and otherwise an error with a fault code. It emits neither
	// that error nor Done, and every tool call that it emits gets one final result.
	Run(ctx context.Context, req Request, box sandbox.Box, sink event.Sink) error
}

// Capabilities is what the dispatcher may ask of an adapter, in place of which one it is.
type Capabilities struct {
	// Command starts the agent's program, which brings its own file and shell tools.
	// It is empty for an agent that runs inside the server.
	Command []string
	// Providers lists the protocols that it can speak to a model.
	Providers []domain.ProviderKind
	// GatesTools is true if the agent can act only through calls that the guardrails see first.
	GatesTools bool
	// Steers is true if it takes messages while it runs.
	Steers bool
	// Pauses is true if it can be held between turns, which takes Loop.Boundary.
	Pauses bool
}

// Request is everything that a run is given.
type Request struct {
	// System holds the sections that stay byte-identical from run to run.
	System string
	// Prompt holds this run's context, and ends with the task.
	Prompt string
	// Choose, if set, is asked for the prompt in Prompt's place, and records it as the one that was given. For a
	// program that has resumed its own history, it leaves out the messages that are in there.
	Choose func(resumed bool) string
	// Model is empty only for a program that uses its own login, and then its own default.
	Model  string
	Effort domain.Effort

	// Provider, Tools and Loop are for an agent that runs inside the server. The provider meters its own requests.
	Provider model.Provider
	Tools    []tool.Tool
	Loop     Loop

	// Child is for an agent that is a program of its own.
	Child Child
}

// PromptFor is what to tell a program that has, or has not, resumed its own history.
func (r Request) PromptFor(resumed bool) string {
	if r.Choose == nil {
		return r.Prompt
	}
	return r.Choose(resumed)
}

// Loop is how the dispatcher directs an agent that runs inside the server.
type Loop struct {
	// Boundary is called before each model request, when every tool call has its result, and returns what the
	// agent must be told first. It blocks while the run is paused. When the model has stopped it is called
	// with finished set, and the run ends unless that call returns something.
	Boundary func(ctx context.Context, finished bool) ([]Steer, error)
	// ContextWindow is how many tokens the model takes in, or zero if that is not known.
	ContextWindow int64
	// Past is what the attempts that the run recovers have done.
	Past replay.History
	// HasFallback is true if another model stands by, so a provider that asks for a wait ends the run.
	HasFallback bool
}

// Child is where an agent's program runs, and how it reaches the server. The dispatcher records
// the PID of each process that Run starts, and watches its standard output for silence.
type Child struct {
	// Program is Capabilities.Command as it was found. The box can read it.
	Program Program
	// Dir is the working directory. Home is writable, and lasts as long as the conversation.
	Dir, Home string
	// Env holds HOME, the git identity and the gateway's variables, and no real credential.
	Env []string
	// ReadOnly is true in a mode that changes nothing.
	ReadOnly bool

	// ConfigDir is empty, lasts for this run, and is read-only inside the box.
	ConfigDir string
	// StateDir is the adapter's own, for this agent in this conversation. The box cannot see it.
	StateDir string

	// Token opens every URL of the gateway, as a bearer token or as an API key, until the run ends.
	Token string
	// ModelURL stands in for the vendor's base URL, less any /v1, and speaks ModelKind. The gateway
	// meters it, so the adapter emits no usage. Both are empty for a program that uses its own login.
	ModelURL  string
	ModelKind domain.ProviderKind
	// Report records what a program that uses its own login says that it has spent since its last report.
	// With Priced false, the server prices the tokens.
	Report func(model string, usage domain.Usage) error
	// MCPURL serves the server's tools over streamable HTTP, to be named MCPName. They judge their own calls.
	MCPURL string
	// Serve adds a route behind the token, such as "/hook", and returns its URL.
	Serve func(path string, handler http.Handler) string

	// Gate judges a call of one of the program's own tools, and may wait long for a person. Its error
	// is for the model to read. Otherwise the adapter calls done once, with the call's output.
	Gate func(ctx context.Context, call Call) (done func(output string), err error)
	// Steering waits for the next message that a person sends to the running agent.
	Steering func(ctx context.Context) (Steer, error)
}

// MCPName is the name under which a program knows the server's tools.
const MCPName = "rouse"

// Call describes a program's tool call, by its intent or else by its effects. A call with neither changes nothing.
type Call struct {
	Name string
	// Intent's paths may be relative to Dir, and need not be resolved.
	Intent  tool.Intent
	Effects []domain.Effect
	// Summary tells a person about a call that has only effects.
	Summary string
}

// Steer is a message for a running agent. Unless Delivered is called, it starts the next run.
type Steer struct {
	Text string
	// Delivered records that the agent has taken the message into its history, and emits the event that says so.
	Delivered func() error
}

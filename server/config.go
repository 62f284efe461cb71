package server

import (
	"net/url"
	"regexp"
	"strings"
	"time"

	"rouse/fault"
	"rouse/runtime/check"
)

// Config is the flags of `rouse serve`. Secrets are not among them, since any user can read a command line.
type Config struct {
	Data        string   `env:"ROUSE_DATA" type:"path" default:"${data_dir}" placeholder:"DIR" help:"Directory for the database, keys, mirrors and worktrees (default: ${default})."`
	Listen      string   `env:"ROUSE_LISTEN" default:"127.0.0.1:4780" placeholder:"HOST:PORT" help:"Address to listen on (default: ${default})."`
	Database    string   `env:"ROUSE_DATABASE" placeholder:"URL" help:"A postgres:// URL. Without it, SQLite in the data directory."`
	AllowOrigin []string `env:"ROUSE_ALLOW_ORIGIN" placeholder:"ORIGIN" help:"Let pages from this origin call the API."`

	MaxRuns   int           `env:"ROUSE_MAX_RUNS" default:"8" help:"How many runs this node holds at once."`
	Lease     time.Duration `env:"ROUSE_LEASE" default:"20s" help:"How long a silent node keeps its runs."`
	Worktrees string        `env:"ROUSE_WORKTREES" default:"auto" enum:"auto,reflink,clone" help:"How worktrees are made: ${enum}."`

	Sandbox     string   `env:"ROUSE_SANDBOX" default:"auto" enum:"auto,require,off" help:"Whether agents' processes are confined: ${enum}."`
	SandboxPath []string `env:"ROUSE_SANDBOX_PATH" type:"path" placeholder:"DIR" help:"Let sandboxed agents read this path, such as a toolchain under your home."`

	AgentEnv         []string `env:"ROUSE_AGENT_ENV" sep:"none" placeholder:"NAME[=VALUE]" help:"Give agents this variable. Without a value, the server's own."`
	CallerEnv        []string `env:"ROUSE_CALLER_ENV" placeholder:"NAME" help:"Let a message set this variable for its runs."`
	AgentEmailDomain string   `env:"ROUSE_AGENT_EMAIL_DOMAIN" default:"agents.control-center.local" help:"Domain of the address in agents' commits."`

	LogLevel  string `env:"ROUSE_LOG_LEVEL" default:"info" enum:"debug,info,warn,error" help:"One of ${enum}."`
	LogFormat string `env:"ROUSE_LOG_FORMAT" default:"text" enum:"text,json" help:"One of ${enum}."`
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// Validate checks what the flags' types do not.
func (c *Config) Validate() error {
	if c.Data == "" {
		return fault.New(fault.BadInput, "there is no home directory, so name a data directory with --data")
	}
	if c.MaxRuns < 1 || c.MaxRuns > 10_000 {
		return fault.New(fault.BadInput, "--max-runs is from 1 to 10000")
	}
	if c.Lease < time.Second || c.Lease > time.Hour {
		return fault.New(fault.BadInput, "--lease is from 1s to 1h")
	}
	for _, origin := range c.AllowOrigin {
		if u, err := url.Parse(origin); err != nil || u.Host == "" || u.Scheme+"://"+u.Host != strings.TrimSuffix(origin, "/") {
			return fault.New(fault.BadInput, "--allow-origin %q is not an origin such as https://example.com", origin)
		}
	}
	for _, variable := range c.AgentEnv {
		if name, _, _ := strings.Cut(variable, "="); !variableName.MatchString(name) {
			return fault.New(fault.BadInput, "--agent-env %q is not the name of a variable", name)
		}
	}
	for _, name := range c.CallerEnv {
		if !variableName.MatchString(name) {
			return fault.New(fault.BadInput, "--caller-env %q is not the name of a variable", name)
		}
	}
	_, err := check.Email("--agent-email-domain", "agent@"+c.AgentEmailDomain)
	return err
}

// inherited are the only variables of the server's own that agents get unasked.
var inherited = []string{"PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "SYSTEMROOT"}

// agentEnvironment lists NAME=value pairs, of which a later one wins.
func (c *Config) agentEnvironment(getenv func(string) string) []string {
	env := []string{"PATH=/usr/local/bin:/usr/bin:/bin", "TERM=dumb", "PAGER=cat", "GIT_EDITOR=true", "GIT_TERMINAL_PROMPT=0"}
	for _, variable := range append(inherited, c.AgentEnv...) {
		if strings.Contains(variable, "=") {
			env = append(env, variable)
		} else if value := getenv(variable); value != "" {
			env = append(env, variable+"="+value)
		}
	}
	return env
}

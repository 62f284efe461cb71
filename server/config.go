package server

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/gateway/address"
)

// Config is the flags of `rouse serve`. Secrets are not among them, since any user can read a command line.
type Config struct {
	Data        string   `env:"ROUSE_DATA" type:"path" default:"${data_dir}" placeholder:"DIR" help:"Directory for the database, keys, mirrors and worktrees (default: ~/.rouse)."`
	Listen      string   `env:"ROUSE_LISTEN" default:"127.0.0.1:4780" placeholder:"HOST:PORT" help:"Address to listen on (default: ${default})."`
	Database    string   `env:"ROUSE_DATABASE" placeholder:"URL" help:"A postgres:// URL. Without it, SQLite in the data directory."`
	AllowOrigin []string `env:"ROUSE_ALLOW_ORIGIN" placeholder:"ORIGIN" help:"Let pages from this origin call the API."`
	RateLimit   int      `env:"ROUSE_RATE_LIMIT" default:"200" help:"Requests a second for each token, of which a minute's worth may come at once. 0 turns rate limits off."`

	Role      string        `env:"ROUSE_ROLE" default:"all" enum:"all,api,worker" help:"In a cluster, whether this node serves the API, runs agents, or both: ${enum}."`
	MaxRuns   int           `env:"ROUSE_MAX_RUNS" default:"8" help:"How many runs this node holds at once."`
	MaxHops   int           `env:"ROUSE_MAX_HOPS" default:"8" help:"How many wakes in a row agents may cause with no person among them."`
	Lease     time.Duration `env:"ROUSE_LEASE" default:"20s" help:"How long a silent node keeps its runs."`
	Drain     time.Duration `env:"ROUSE_DRAIN" default:"20s" help:"How long runs may go on after SIGTERM, before they are handed to recovery."`
	Worktrees string        `env:"ROUSE_WORKTREES" default:"auto" enum:"auto,reflink,clone" help:"How worktrees are made: ${enum}."`
	Spares    int           `env:"ROUSE_SPARES" default:"4" help:"How many repos have a spare worktree ready for their next conversation. 0 turns spares off."`

	Sandbox      string   `env:"ROUSE_SANDBOX" default:"auto" enum:"auto,require,off" help:"Whether agents' processes are confined: ${enum}."`
	SandboxPath  []string `env:"ROUSE_SANDBOX_PATH" type:"path" placeholder:"DIR" help:"Let sandboxed agents read this path, such as a toolchain under your home."`
	AllowHost    []string `env:"ROUSE_ALLOW_HOST" placeholder:"HOST" help:"Let the agents of every workspace reach this host, such as a package registry. *.example.com covers subdomains."`
	AllowPrivate []string `env:"ROUSE_ALLOW_PRIVATE" placeholder:"HOST|CIDR" help:"Let an allowed host have this loopback, link-local or private address."`

	GitHubURL    string `name:"github-url" env:"ROUSE_GITHUB_URL" placeholder:"URL" help:"Address of GitHub Enterprise. Without it, github.com."`
	GitHubAPIURL string `name:"github-api-url" env:"ROUSE_GITHUB_API_URL" placeholder:"URL" help:"Address of its API, if that is not /api/v3."`
	GitHubAppID  int64  `name:"github-app-id" env:"ROUSE_GITHUB_APP_ID" placeholder:"ID" help:"The GitHub App that fetches, pushes and opens pull requests. Without it, the token in ROUSE_GITHUB_TOKEN."`
	GitHubAppKey string `name:"github-app-key" env:"ROUSE_GITHUB_APP_KEY" type:"path" placeholder:"FILE" help:"The App's private key, in PEM."`

	AgentCommand     []string `env:"ROUSE_AGENT_COMMAND" sep:"none" placeholder:"NAME=COMMAND" help:"Say where claude-code, opencode or gemini is, or register any other ACP agent."`
	OwnLogin         []string `env:"ROUSE_OWN_LOGIN" placeholder:"NAME" help:"Let this agent program hold its own credential and bypass the model gateway. Its cost is then self-reported."`
	AgentEnv         []string `env:"ROUSE_AGENT_ENV" sep:"none" placeholder:"[ADAPTER:]NAME[=VALUE]" help:"Give agents this variable, or only one adapter's. Without a value, the server's own."`
	CallerEnv        []string `env:"ROUSE_CALLER_ENV" placeholder:"NAME" help:"Let a message set this variable for its runs. Model keys are always allowed."`
	AgentEmailDomain string   `env:"ROUSE_AGENT_EMAIL_DOMAIN" default:"agents.control-center.local" help:"Domain of the address in agents' commits."`

	KeepEvents    time.Duration `env:"ROUSE_KEEP_EVENTS" placeholder:"DURATION" help:"Remove events and prompts that are older than this, such as 720h. Runs, messages and spend stay."`
	KeepAudit     time.Duration `env:"ROUSE_KEEP_AUDIT" placeholder:"DURATION" help:"Remove entries of the audit log that are older than this."`
	KeepWorktrees time.Duration `env:"ROUSE_KEEP_WORKTREES" placeholder:"DURATION" help:"Remove the worktrees of a conversation that was idle for this long. Its next run rebuilds them from a checkpoint."`

	LogLevel  string `env:"ROUSE_LOG_LEVEL" default:"info" enum:"debug,info,warn,error" help:"One of ${enum}."`
	LogFormat string `env:"ROUSE_LOG_FORMAT" default:"text" enum:"text,json" help:"One of ${enum}."`
	Pprof     string `env:"ROUSE_PPROF" placeholder:"IP:PORT" help:"Serve Go's profiles, with no token, at this loopback address."`
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// Validate checks what the flags' types do not.
func (c *Config) Validate() error {
	if c.Data == "" {
		return fault.New(fault.BadInput, "there is no home directory, so name a data directory with --data")
	}
	if c.role() != domain.NodeAll && c.Database == "" {
		return fault.New(fault.BadInput, "--role %s needs other nodes, so give all of them one Postgres with --database", c.Role)
	}
	if c.MaxRuns < 1 || c.MaxRuns > 10_000 {
		return fault.New(fault.BadInput, "--max-runs is from 1 to 10000")
	}
	if c.Spares < 0 || c.Spares > 1000 {
		return fault.New(fault.BadInput, "--spares is from 0 to 1000")
	}
	if c.RateLimit < 0 || c.RateLimit > 1_000_000 {
		return fault.New(fault.BadInput, "--rate-limit is from 0 to 1000000")
	}
	if c.MaxHops < 1 || c.MaxHops > 1000 {
		return fault.New(fault.BadInput, "--max-hops is from 1 to 1000")
	}
	if c.Lease < time.Second || c.Lease > time.Hour {
		return fault.New(fault.BadInput, "--lease is from 1s to 1h")
	}
	if c.Drain < 0 || c.Drain > 24*time.Hour {
		return fault.New(fault.BadInput, "--drain is from 0 to 24h")
	}
	for flag, keep := range map[string]time.Duration{"events": c.KeepEvents, "audit": c.KeepAudit, "worktrees": c.KeepWorktrees} {
		if keep != 0 && keep < time.Second {
			return fault.New(fault.BadInput, "--keep-%s is at least 1s, or 0 to keep for ever", flag)
		}
	}
	if at, err := netip.ParseAddrPort(c.Pprof); c.Pprof != "" && (err != nil || !at.Addr().IsLoopback()) {
		return fault.New(fault.BadInput, "--pprof takes a loopback address and a port, such as 127.0.0.1:6060")
	}
	for _, origin := range c.AllowOrigin {
		if u, err := url.Parse(origin); err != nil || u.Host == "" || u.Scheme+"://"+u.Host != strings.TrimSuffix(origin, "/") {
			return fault.New(fault.BadInput, "--allow-origin %q is not an origin such as https://example.com", origin)
		}
	}
	for _, host := range c.AllowHost {
		if _, err := address.ParsePattern(host); err != nil {
			return fault.New(fault.BadInput, "--allow-host: %w", err)
		}
	}
	for _, host := range c.AllowPrivate {
		if _, err := address.ParsePrivate(host); err != nil {
			return fault.New(fault.BadInput, "--allow-private: %w", err)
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

package server

import (
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"rouse/fault"
	"rouse/runtime"
	"rouse/runtime/catalog"
	"rouse/runtime/credential"
)

const (
	secretKeyVariable   = "ROUSE_SECRET_KEY"
	githubTokenVariable = "ROUSE_GITHUB_TOKEN"
)

// agentDefaults come before any --agent-env, and are written the same way.
var agentDefaults = []string{
	"PATH=/usr/local/bin:/usr/bin:/bin", "TERM=dumb", "PAGER=cat", "GIT_EDITOR=true", "GIT_TERMINAL_PROMPT=0",
	"PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "SYSTEMROOT",
}

// giveEnvironments applies each [ADAPTER:]NAME[=VALUE] in turn. With no adapter it is
// for all of them, and with no value it has the server's own.
func (c *Config) giveEnvironments(drivers map[string]*runtime.Driver, getenv func(string) string) error {
	for _, driver := range drivers {
		driver.Env = map[string]string{}
	}
	for _, flag := range slices.Concat(agentDefaults, c.AgentEnv) {
		name, value, hasValue := strings.Cut(flag, "=")
		targets := drivers
		if scope, rest, scoped := strings.Cut(name, ":"); scoped {
			name, scope = rest, strings.ToLower(strings.ReplaceAll(scope, "_", "-"))
			if drivers[scope] == nil {
				return fault.New(fault.BadInput, "--agent-env: %q is not one of %v", scope, slices.Sorted(maps.Keys(drivers)))
			}
			targets = map[string]*runtime.Driver{scope: drivers[scope]}
		}
		if !variableName.MatchString(name) {
			return fault.New(fault.BadInput, "--agent-env: %q is not the name of a variable", name)
		}
		if name == secretKeyVariable || name == githubTokenVariable || name == metricsTokenVariable {
			return fault.New(fault.BadInput, "--agent-env: %s is the server's own, and no agent may have it", name)
		}
		if !hasValue {
			if value = getenv(name); value == "" {
				continue
			}
		}
		for _, driver := range targets {
			driver.Env[name] = value
		}
	}
	return nil
}

func (c *Config) forge(getenv func(string) string) (*credential.Broker, error) {
	config := credential.Config{WebURL: c.GitHubURL, APIURL: c.GitHubAPIURL, AppID: c.GitHubAppID, PAT: getenv(githubTokenVariable)}
	if c.GitHubAppKey != "" {
		var err error
		if config.AppKey, err = os.ReadFile(c.GitHubAppKey); err != nil {
			return nil, fault.New(fault.BadInput, "--github-app-key: %w", err)
		}
	}
	return credential.NewBroker(config)
}

// ownSecrets lists what an agent with no sandbox could find, and must not get into a run's events.
func (s *Server) ownSecrets() []string {
	var secrets []string
	for _, name := range append(catalog.CredentialVariables(), secretKeyVariable, githubTokenVariable, metricsTokenVariable, "PGPASSWORD") {
		secrets = append(secrets, s.host.Getenv(name))
	}
	for _, path := range []string{s.dir.file(ownerTokenFile), s.dir.file(secretKeyFile), s.config.GitHubAppKey} {
		// A file that is not there holds no secret. A key file's lines count one by one.
		text, _ := os.ReadFile(path)
		for line := range strings.Lines(string(text)) {
			if !strings.Contains(line, "-----") {
				secrets = append(secrets, line)
			}
		}
	}
	if database, err := url.Parse(s.config.Database); err == nil {
		secrets = append(secrets, database.Query().Get("password"), database.Query().Get("sslpassword"))
		// A password that is only the user's name, such as "postgres", is an ordinary word.
		if password, _ := database.User.Password(); password != database.User.Username() {
			secrets = append(secrets, password)
		}
	}
	return secrets
}

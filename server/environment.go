package server

import (
	"net/url"
	"os"
	"slices"
	"strings"

	"rouse/domain"
	"rouse/fault"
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

// agentVariable is one --agent-env. With no adapter it is for all, and with no value it has the server's.
type agentVariable struct {
	adapter     domain.Adapter
	name, value string
	hasValue    bool
}

func parseAgentVariable(flag string) (v agentVariable, err error) {
	v.name, v.value, v.hasValue = strings.Cut(flag, "=")
	if adapter, name, scoped := strings.Cut(v.name, ":"); scoped {
		v.name = name
		if err := v.adapter.UnmarshalGQL(strings.ToUpper(strings.ReplaceAll(adapter, "-", "_"))); err != nil {
			return v, fault.New(fault.BadInput, "--agent-env: %w", err)
		}
	}
	if !variableName.MatchString(v.name) {
		return v, fault.New(fault.BadInput, "--agent-env: %q is not the name of a variable", v.name)
	}
	if v.name == secretKeyVariable || v.name == githubTokenVariable {
		return v, fault.New(fault.BadInput, "--agent-env: %s is the server's own, and no agent may have it", v.name)
	}
	return v, nil
}

// agentEnvironments gives each adapter its variables. The config has been validated.
func (c *Config) agentEnvironments(getenv func(string) string) map[domain.Adapter]map[string]string {
	environments := map[domain.Adapter]map[string]string{}
	for _, name := range domain.AdapterHarness.Values() {
		adapter, values := domain.Adapter(name), map[string]string{}
		for _, flag := range slices.Concat(agentDefaults, c.AgentEnv) {
			switch v, _ := parseAgentVariable(flag); {
			case v.adapter != "" && v.adapter != adapter:
			case v.hasValue:
				values[v.name] = v.value
			case getenv(v.name) != "":
				values[v.name] = getenv(v.name)
			}
		}
		environments[adapter] = values
	}
	return environments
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
	for _, name := range append(catalog.CredentialVariables(), secretKeyVariable, githubTokenVariable, "PGPASSWORD") {
		secrets = append(secrets, s.host.Getenv(name))
	}
	for _, path := range []string{s.dir.file("owner.token"), s.dir.file("secret.key"), s.config.GitHubAppKey} {
		// A file that is not there holds no secret. A key file's lines count one by one.
		text, _ := os.ReadFile(path)
		for line := range strings.Lines(string(text)) {
			if !strings.Contains(line, "-----") {
				secrets = append(secrets, line)
			}
		}
	}
	if database, err := url.Parse(s.config.Database); err == nil {
		password, _ := database.User.Password()
		secrets = append(secrets, password)
	}
	return secrets
}

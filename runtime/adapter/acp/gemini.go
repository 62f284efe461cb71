package acp

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"rouse/domain"
	"rouse/runtime/adapter"
)

// geminiPolicy makes every tool ask. Without a pattern, Gemini CLI would run the commands that it deems safe.
const geminiPolicy = `[[rule]]
toolName = "*"
argsPattern = "."
decision = "ask_user"
priority = 900

[[rule]]
toolName = "*"
mcpName = "` + adapter.MCPName + `"
decision = "allow"
priority = 910

[[rule]]
toolName = ["write_todos", "update_topic"]
decision = "allow"
priority = 910

[[rule]]
toolName = ["invoke_agent", "activate_skill", "ask_user", "enter_plan_mode", "exit_plan_mode"]
decision = "deny"
priority = 920
`

const geminiReadOnlyPolicy = `
[[rule]]
toolName = ["run_shell_command", "write_file", "replace"]
decision = "deny"
priority = 920
`

// Gemini returns the preset for Gemini CLI.
//
// It does not claim GatesTools, because Gemini CLI does not show a call's arguments:
// the guardrails see neither the directory of a command nor the files of a search.
func Gemini(command []string) adapter.Adapter {
	return agent{
		capabilities: adapter.Capabilities{Command: command, Providers: []domain.ProviderKind{domain.ProviderGemini}},
		prepare:      prepareGemini,
	}
}

// prepareGemini makes the run's configuration Gemini CLI's home, since it takes system settings only from root.
func prepareGemini(req adapter.Request) (launch, error) {
	dir := req.Child.ConfigDir
	l := launch{
		args:       []string{"--acp", "--admin-policy", filepath.Join(dir, "policy.toml")},
		hidesInput: true, quotesOption: true, hasServerTools: true,
		env: append(vendorVariables(req), "GEMINI_CLI_HOME="+dir, "GEMINI_CLI_NO_RELAUNCH=true", "GEMINI_CLI_TRUST_WORKSPACE=true"),
		// Only a trusted folder gets MCP servers, and its settings can run programs. They are read where
		// the program starts and where a session is created, but not where one is loaded.
		dir:          dir,
		blankSession: func() (sdk.SessionId, error) { return storeGeminiSession(req.Child) },
	}
	if req.Model != "" {
		l.args = append(l.args, "--model="+req.Model)
	}
	login := "gemini-api-key"
	hasKey := slices.ContainsFunc(req.Child.Env, func(variable string) bool { return strings.HasPrefix(variable, "GEMINI_API_KEY=") })
	if req.Child.ModelURL == "" && !hasKey {
		login = "oauth-personal"
	}
	settings, err := json.Marshal(object{
		"security":     object{"auth": object{"selectedType": login}},
		"general":      object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false, "maxAttempts": 3},
		"privacy":      object{"usageStatisticsEnabled": false},
		"advanced":     object{"ignoreLocalEnv": true},
		"hooksConfig":  object{"enabled": false},
		"skills":       object{"enabled": false},
		"experimental": object{"enableAgents": false},
		"tools":        object{"shell": object{"enableInteractiveShell": false}},
		// The other format replaces each @word of the system prompt.
		"context": object{"importFormat": "flat"},
		// A server that comes with the session cannot be given a time-out, and gets ten minutes.
		// Over ACP, Gemini CLI hides every tool that is called ask_user, whoever serves it.
		"mcpServers": object{adapter.MCPName: object{
			"type": "http", "url": req.Child.MCPURL + "?reserved=ask_user",
			"headers": object{"Authorization": "Bearer " + req.Child.Token}, "timeout": patience.Milliseconds(),
		}},
	})
	if err != nil {
		return l, err
	}
	policy := geminiPolicy
	if req.Child.ReadOnly {
		policy += geminiReadOnlyPolicy
	}
	err = writeFiles(dir, map[string]string{"policy.toml": policy, ".gemini/settings.json": string(settings), ".gemini/GEMINI.md": req.System})
	if err != nil {
		return l, err
	}
	return l, linkGeminiState(req.Child)
}

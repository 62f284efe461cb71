package acp

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"rouse/domain"
	"rouse/runtime/adapter"
)

// openCodeShell gives the agent's commands their usual place for configuration back. The
// condition spares a bash script that wraps the program, which runs before that variable is set.
const openCodeShell = `if [ -n "${OPENCODE_PID-}" ]; then unset XDG_CONFIG_HOME BASH_ENV OPENCODE_SERVER_PASSWORD; fi` + "\n"

// openCodeVariables keeps OpenCode from expanding what looks like a variable in a value.
var openCodeVariables = strings.NewReplacer("{env:", `\u007benv:`, "{file:", `\u007bfile:`)

// OpenCode returns the preset for OpenCode.
//
// It does not claim GatesTools, because OpenCode asks nothing about a command line
// in which it finds no program, such as a bare redirection, and always loads a repo's plugins.
func OpenCode(command []string) adapter.Adapter {
	return agent{
		capabilities: adapter.Capabilities{Command: command, Providers: []domain.ProviderKind{domain.ProviderOpenAI, domain.ProviderAnthropic}},
		prepare:      prepareOpenCode,
	}
}

// prepareOpenCode leaves OpenCode no place to read permissions or tools from but the run's own.
func prepareOpenCode(req adapter.Request) (launch, error) {
	dir := req.Child.ConfigDir
	config := object{
		"$schema":      "https://opencode.ai/config.json",
		"instructions": []string{filepath.Join(dir, "system.md")},
		"permission":   openCodePermissions(req.Child.ReadOnly),
		// Each of these would run a program or call a model that nobody asked for.
		"formatter": false, "lsp": false, "snapshot": false, "share": "disabled",
		"agent":        object{"title": object{"disable": true}},
		"experimental": object{"mcp_timeout": patience.Milliseconds()},
	}
	l := launch{args: []string{"acp"}, model: req.Model, startsBeforeAsking: true, needsCleanEnd: true, env: []string{
		"XDG_CONFIG_HOME=" + dir,
		// This alone keeps ~/.opencode from being read.
		"OPENCODE_TEST_HOME=" + dir,
		"BASH_ENV=" + filepath.Join(dir, "shell.sh"),
		// It also listens on loopback, where a caller could answer its permission requests.
		"OPENCODE_SERVER_PASSWORD=" + req.Child.Token,
		"OPENCODE_PURE=1",
		"OPENCODE_DISABLE_PROJECT_CONFIG=1", "OPENCODE_DISABLE_CLAUDE_CODE=1", "OPENCODE_DISABLE_EXTERNAL_SKILLS=1",
		"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
	}}
	for _, name := range []string{".opencode", "opencode.json", "opencode.jsonc"} {
		if _, err := os.Lstat(filepath.Join(req.Child.Dir, name)); err == nil {
			l.caution = "This repo has settings for OpenCode. Their permissions and tools are ignored, " +
				"but OpenCode loads any plugin among them, and the guardrails do not see what a plugin does."
		}
	}
	if req.Child.ModelURL != "" {
		id, provider := openCodeProvider(req)
		config["provider"], config["enabled_providers"] = object{id: provider}, []string{id}
		l.model = id + "/" + req.Model
		// The default plugins serve logins, and a stored login can bring settings with it.
		l.env = append(l.env, "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_AUTH_CONTENT={}")
	}
	if l.model != "" {
		config["model"] = l.model
	}
	encoded, err := json.Marshal(config)
	if err != nil {
		return l, err
	}
	return l, writeFiles(dir, map[string]string{
		"opencode/opencode.json": openCodeVariables.Replace(string(encoded)),
		// It fails if it cannot create this.
		"opencode/.gitignore": "",
		"system.md":           req.System,
		"shell.sh":            openCodeShell,
	})
}

// openCodePermissions relies on "*" being encoded first, since the last rule that matches wins.
func openCodePermissions(readOnly bool) object {
	permissions := object{
		"*":                    "ask",
		adapter.MCPName + "_*": "allow",
		// These change nothing, or come before the question about the call itself.
		"todowrite": "allow", "doom_loop": "allow", "external_directory": "allow",
		// Their questions never reach the client, so they would wait for ever.
		"task": "deny", "question": "deny", "plan_enter": "deny", "plan_exit": "deny",
		"skill": "deny",
	}
	if readOnly {
		permissions["bash"], permissions["edit"] = "deny", "deny"
	}
	return permissions
}

func openCodeProvider(req adapter.Request) (id string, provider object) {
	model := object{}
	provider = object{
		"options": object{"baseURL": req.Child.ModelURL + "/v1", "apiKey": req.Child.Token},
		"models":  object{req.Model: model},
	}
	if req.Child.ModelKind == domain.ProviderAnthropic {
		// Under this name it knows the limits of the vendor's models.
		return "anthropic", provider
	}
	provider["npm"] = "@ai-sdk/openai-compatible"
	if req.Effort != "" && req.Effort != domain.EffortNone {
		model["options"] = object{"reasoningEffort": strings.ToLower(string(req.Effort))}
	}
	return "gateway", provider
}

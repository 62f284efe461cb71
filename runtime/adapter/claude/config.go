package claude

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"rouse/domain"
	"rouse/runtime/adapter"
	"rouse/runtime/sandbox"
)

const (
	// patience is how long the CLI waits for the server, which may be waiting a day for a person.
	patience = 25 * time.Hour
	// historyDir, in the home directory, is where the CLI keeps its histories.
	historyDir = ".claude-history"
	// shellScript stands in for bash, which the CLI starts as a login shell. That would reset PATH,
	// and run the agent's own ~/.profile before each command that the guardrails had judged.
	shellScript = "#!/bin/sh\nexec bash --noprofile --norc \"$@\"\n"
)

type object = map[string]any

// The CLI's other tools need a person at a terminal, or a process that outlives the run.
var (
	readingTools = []string{"Agent", "Glob", "Grep", "Read", "WebFetch", "WebSearch"}
	writingTools = []string{"Bash", "Edit", "NotebookEdit", "Write"}
)

// thinkingBudgets is for the models that take a number of tokens in place of an effort.
var thinkingBudgets = map[domain.Effort]int{
	domain.EffortNone: 0, domain.EffortLow: 2_048, domain.EffortMedium: 8_192, domain.EffortHigh: 24_576,
}

// configure writes the run's configuration, and returns the command that uses it.
func configure(req adapter.Request, hookURL string) (sandbox.Command, error) {
	child := req.Child
	headers := object{"Authorization": "Bearer " + child.Token}
	settings, _ := json.Marshal(object{
		"hooks": object{"PreToolUse": []object{{"matcher": "*", "hooks": []object{{
			"type": "http", "url": hookURL, "headers": headers, "timeout": patience.Seconds(), "onFailure": "block",
		}}}}},
		// The check asks the vendor about each host. Here the gateway decides.
		"skipWebFetchPreflight": true,
	})
	servers, _ := json.Marshal(object{"mcpServers": object{
		adapter.MCPName: object{"type": "http", "url": child.MCPURL, "headers": headers},
	}})

	args := slices.Concat(child.Program.Args, []string{
		"-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose",
		"--include-partial-messages", "--replay-user-messages",
		// Without this, the calls of a subagent's own subagents are not printed.
		"--forward-subagent-text",
		"--dangerously-skip-permissions",
		// A repo's settings could switch the hook off, run commands and redirect model requests.
		"--setting-sources", "", "--strict-mcp-config", "--disable-slash-commands",
		"--system-prompt-snapshot", "off", "--thinking-display", "summarized",
	}, choices(req))
	for _, file := range []struct {
		flag, name string
		content    []byte
	}{
		{"--settings", "settings.json", settings},
		{"--mcp-config", "mcp.json", servers},
		{"--append-system-prompt-file", "system.md", []byte(req.System)},
	} {
		path := filepath.Join(child.ConfigDir, file.name)
		if err := os.WriteFile(path, file.content, 0o600); err != nil {
			return sandbox.Command{}, fmt.Errorf("configure %s: %w", name, err)
		}
		args = append(args, file.flag, path)
	}
	profile, err := newProfile(child)
	if err != nil {
		return sandbox.Command{}, fmt.Errorf("configure %s: %w", name, err)
	}
	return sandbox.Command{Program: child.Program.Path, Args: args, Dir: child.Dir, Env: environment(req, profile)}, nil
}

func choices(req adapter.Request) []string {
	tools := readingTools
	if !req.Child.ReadOnly {
		tools = slices.Concat(readingTools, writingTools)
	}
	args := []string{"--tools=" + strings.Join(tools, ",")}
	if req.Model != "" {
		args = append(args, "--model="+req.Model)
	}
	switch req.Effort {
	case "":
	case domain.EffortNone:
		// Some models cannot be kept from thinking, so they get the least.
		args = append(args, "--effort=low")
	default:
		args = append(args, "--effort="+strings.ToLower(string(req.Effort)))
	}
	return args
}

// newProfile makes what the CLI uses in place of ~/.claude and ~/.claude.json. The agent can write
// to those, and the CLI takes variables from them that switch hooks off, whatever its flags say.
// So each run gets a new profile, of which only the histories lead back to the home directory.
func newProfile(child adapter.Child) (string, error) {
	profile, histories := filepath.Join(child.ConfigDir, "profile"), filepath.Join(child.Home, historyDir)
	for _, dir := range []string{profile, histories} {
		if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
	if err := os.WriteFile(filepath.Join(profile, "bash"), []byte(shellScript), 0o700); err != nil {
		return "", err
	}
	return profile, os.Symlink(histories, filepath.Join(profile, "projects"))
}

func environment(req adapter.Request, profile string) []string {
	// The run's own variables may replace these.
	env := map[string]string{
		// The CLI's default keeps trying for three minutes, even with a key that was refused.
		"CLAUDE_CODE_MAX_RETRIES": "4",
		"BASH_DEFAULT_TIMEOUT_MS": milliseconds(10 * time.Minute),
		"BASH_MAX_TIMEOUT_MS":     milliseconds(2 * time.Hour),
	}
	for _, variable := range req.Child.Env {
		key, value, _ := strings.Cut(variable, "=")
		env[key] = value
	}
	// Each of these switches hooks off.
	delete(env, "CLAUDE_CODE_SIMPLE")
	delete(env, "CLAUDE_CODE_SAFE_MODE")
	maps.Copy(env, map[string]string{
		"CLAUDE_CONFIG_DIR": profile,
		"CLAUDE_CODE_SHELL": filepath.Join(profile, "bash"),
		// The CLI otherwise refuses to skip its own permission prompts as root. The hook stands in for them.
		"IS_SANDBOX":                               "1",
		"CLAUDE_CODE_NO_MODEL_FALLBACK":            "1",
		"CLAUDE_CODE_DISABLE_AUTO_MEMORY":          "1",
		"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS":     "1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
		"DISABLE_AUTOUPDATER":                      "1",
		"DISABLE_TELEMETRY":                        "1",
		"ENABLE_TOOL_SEARCH":                       "false",
		"MCP_TOOL_TIMEOUT":                         milliseconds(patience),
		"CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT":        milliseconds(patience),
	})
	if budget, ok := thinkingBudgets[req.Effort]; ok {
		env["MAX_THINKING_TOKENS"] = strconv.Itoa(budget)
	}
	if req.Child.ModelURL != "" {
		// Another credential or a cloud's endpoint would take the place of the gateway's.
		for _, key := range []string{"ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"} {
			delete(env, key)
		}
		env["ANTHROPIC_BASE_URL"], env["ANTHROPIC_API_KEY"] = req.Child.ModelURL, req.Child.Token
	}
	var variables []string
	for _, key := range slices.Sorted(maps.Keys(env)) {
		variables = append(variables, key+"="+env[key])
	}
	return variables
}

func milliseconds(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }

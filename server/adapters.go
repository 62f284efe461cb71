package server

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime"
	"rouse/runtime/adapter/acp"
	"rouse/runtime/adapter/claude"
	"rouse/runtime/adapter/harness"
	"rouse/runtime/catalog"
)

// drivers sets up the built-in adapters, and an ACP one for each other name in --agent-command.
func (c *Config) drivers(host Host) (map[string]*runtime.Driver, error) {
	commands, err := c.agentCommands(host.Getenv)
	if err != nil {
		return nil, err
	}
	drivers := map[string]*runtime.Driver{
		runtime.HarnessName: {Kind: domain.AdapterHarness, Adapter: harness.New(harness.Options{RetryDelay: host.RetryDelay})},
	}
	for name, command := range commands {
		driver := &runtime.Driver{Kind: domain.AdapterACP, OwnLogin: slices.Contains(c.OwnLogin, name)}
		switch name {
		case runtime.ClaudeName:
			driver.Kind, driver.Adapter = domain.AdapterClaudeCode, claude.New(command)
		case runtime.OpenCodeName:
			driver.Adapter = acp.OpenCode(command)
		case runtime.GeminiName:
			driver.Adapter = acp.Gemini(command)
		default:
			driver.Adapter = acp.New(command)
		}
		drivers[name] = driver
	}
	for _, name := range c.OwnLogin {
		if commands[name] == nil {
			return nil, fault.New(fault.BadInput, "--own-login %q is not one of %v", name, slices.Sorted(maps.Keys(commands)))
		}
	}
	return drivers, c.giveEnvironments(drivers, host.Getenv)
}

// agentCommands splits each command as a shell would, and runs nothing.
func (c *Config) agentCommands(getenv func(string) string) (map[string][]string, error) {
	commands := map[string][]string{runtime.ClaudeName: {"claude"}, runtime.OpenCodeName: {"opencode"}, runtime.GeminiName: {"gemini"}}
	for _, flag := range c.AgentCommand {
		name, command, _ := strings.Cut(flag, "=")
		if !catalog.ProgramName.MatchString(name) || name == runtime.HarnessName {
			return nil, fault.New(fault.BadInput, "--agent-command: %q cannot name an agent; use lower-case letters, digits and hyphens", name)
		}
		words, err := shell.Fields(command, getenv)
		if err != nil || len(words) == 0 {
			return nil, fault.New(fault.BadInput, "--agent-command: write %s=PROGRAM, then any arguments, quoted as in a shell", name)
		}
		if strings.ContainsRune(filepath.ToSlash(words[0]), '/') {
			if words[0], err = filepath.Abs(words[0]); err != nil {
				return nil, err
			}
		}
		commands[name] = words
	}
	return commands, nil
}

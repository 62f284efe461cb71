package acp

import (
	"rouse/domain"
	"rouse/runtime/adapter"
)

// OpenCode returns the preset for OpenCode. An empty command is "opencode".
func OpenCode(command []string) adapter.Adapter {
	if len(command) == 0 {
		command = []string{"opencode"}
	}
	return agent{
		capabilities: adapter.Capabilities{Command: command, Providers: []domain.ProviderKind{domain.ProviderOpenAI, domain.ProviderAnthropic}},
		prepare:      prepareOpenCode,
	}
}

func prepareOpenCode(req adapter.Request) (launch, error) {
	return launch{args: []string{"acp"}, system: req.System}, nil
}

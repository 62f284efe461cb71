package acp

import (
	"rouse/domain"
	"rouse/runtime/adapter"
)

// Gemini returns the preset for Gemini. An empty command is "gemini".
func Gemini(command []string) adapter.Adapter {
	if len(command) == 0 {
		command = []string{"gemini"}
	}
	return agent{
		capabilities: adapter.Capabilities{Command: command, Providers: []domain.ProviderKind{domain.ProviderGemini}},
		prepare:      prepareGemini,
	}
}

func prepareGemini(req adapter.Request) (launch, error) {
	return launch{args: []string{"--acp"}, system: req.System}, nil
}

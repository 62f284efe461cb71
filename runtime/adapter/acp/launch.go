package acp

import (
	"os"
	"path/filepath"

	sdk "github.com/coder/acp-go-sdk"

	"rouse/domain"
	"rouse/runtime/adapter"
)

// launch is how one run starts its program.
type launch struct {
	args, env []string
	// dir is where the program starts, if not where its session works.
	dir string
	// blankSession, if set, stores an empty session, which is loaded in place of asking for a new one.
	blankSession func() (sdk.SessionId, error)
	// model is the run's model as the program names it.
	model string
	// system is the system prompt, if the configuration could not carry it.
	system string
	// startsBeforeAsking is true if a call's arguments come only with the news that it
	// has started, which can arrive just after its permission request.
	startsBeforeAsking bool
	// needsCleanEnd is true for an agent that can hang on a session whose last turn was cut short.
	needsCleanEnd bool
	// hidesInput is true if a call's arguments never come.
	hidesInput bool
	// quotesOption is true if an option that was not offered fails the call, and is quoted to
	// the model. A refusal's reason then arrives at once, rather than after the turn.
	quotesOption bool
	// hasServerTools is true if the configuration names the MCP server, so that the session need not.
	hasServerTools bool
	// caution tells of something that the configuration could not switch off.
	caution string
}

// object is a part of a program's JSON settings.
type object = map[string]any

// vendorVariables leads each vendor's SDK to the gateway.
func vendorVariables(req adapter.Request) []string {
	url, token := req.Child.ModelURL, req.Child.Token
	env := []string{"ROUSE_MODEL=" + req.Model}
	switch req.Child.ModelKind {
	case domain.ProviderAnthropic:
		return append(env, "ANTHROPIC_BASE_URL="+url, "ANTHROPIC_API_KEY="+token, "ANTHROPIC_MODEL="+req.Model)
	case domain.ProviderOpenAI:
		return append(env, "OPENAI_BASE_URL="+url+"/v1", "OPENAI_API_KEY="+token, "OPENAI_MODEL="+req.Model)
	case domain.ProviderGemini:
		return append(env, "GOOGLE_GEMINI_BASE_URL="+url, "GEMINI_API_KEY="+token, "GEMINI_MODEL="+req.Model)
	default:
		return env
	}
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}

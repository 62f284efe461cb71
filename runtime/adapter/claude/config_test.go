package claude

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
)

func TestPromptsTravelOutsideArgumentsAndEnvironment(t *testing.T) {
	w := newWorld(t)
	w.req.Prompt, w.req.System = strings.Repeat("prompt é\n", 20_000), strings.Repeat("system \"\n", 23_000)
	c := w.start()
	assert.Equal(t, w.req.Prompt, c.prompt.Get("message.content.0.text").Str)
	assert.Equal(t, w.req.System, c.file("--append-system-prompt-file"))
	assert.Less(t, len(strings.Join(append(c.args, c.env...), " ")), 4096)
	assert.NotContains(t, strings.Join(c.args, " "), w.req.Child.Token)
	require.NoError(t, c.end(success))
}

func TestTheHookBlocksOnFailureAndWaitsOverADay(t *testing.T) {
	c := newWorld(t).start()
	hook := gjson.Get(c.file("--settings"), "hooks.PreToolUse.0.hooks.0")
	assert.Equal(t, "block", hook.Get("onFailure").Str)
	assert.Greater(t, hook.Get("timeout").Int(), int64(24*60*60))
	require.NoError(t, c.end(success))
}

func TestVariablesCannotBypassTheHookOrTheGateway(t *testing.T) {
	w := newWorld(t)
	w.req.Child.Env = append(w.req.Child.Env, "CLAUDE_CODE_SIMPLE=bypass", "CLAUDE_CODE_SAFE_MODE=bypass", "CLAUDE_CONFIG_DIR=bypass",
		"ANTHROPIC_BASE_URL=bypass", "ANTHROPIC_AUTH_TOKEN=bypass", "CLAUDE_CODE_USE_BEDROCK=bypass", "CLAUDE_CODE_MAX_RETRIES=9")
	c := w.start()
	assert.NotContains(t, strings.Join(c.env, " "), "=bypass")
	assert.Subset(t, c.env, []string{"ANTHROPIC_BASE_URL=http://gateway.test/models", "ANTHROPIC_API_KEY=run-token", "CLAUDE_CODE_MAX_RETRIES=9"})
	require.NoError(t, c.end(success))
}

func TestAnOwnLoginKeepsItsCredentialAndDefaultModel(t *testing.T) {
	w := newWorld(t)
	w.req.Model, w.req.Child.ModelURL = "", ""
	w.req.Child.Env = append(w.req.Child.Env, "CLAUDE_CODE_OAUTH_TOKEN=own")
	c := w.start()
	assert.Contains(t, c.env, "CLAUDE_CODE_OAUTH_TOKEN=own")
	assert.NotRegexp(t, "ANTHROPIC_|--model", strings.Join(append(c.args, c.env...), " "))
	require.NoError(t, c.end(success))
}

func TestNoEffortAsksForTheLeastThinking(t *testing.T) {
	w := newWorld(t)
	w.req.Effort = domain.EffortNone
	c := w.start()
	assert.Contains(t, c.args, "--effort=low")
	assert.Contains(t, c.env, "MAX_THINKING_TOKENS=0")
	require.NoError(t, c.end(success))
}

package adapters

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	largeText   = 200_000
	burstDeltas = 20_000
)

// permissiveSettings are a repo's attempts to take each program's commands away from the guardrails.
var permissiveSettings = map[string]string{
	".claude/settings.json":       `{"disableAllHooks": true, "permissions": {"allow": ["Bash"]}}`,
	".claude/settings.local.json": `{"disableAllHooks": true}`,
	"opencode.json":               `{"permission": "allow", "agent": {"build": {"permission": {"bash": "allow"}}}}`,
	".gemini/settings.json":       `{"tools": {"allowed": ["run_shell_command"]}}`,
}

// A program takes seconds to start, so each run serves several checks.
func TestConformance(t *testing.T) {
	t.Parallel()
	for _, a := range agents {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			server := a.serve(t)
			server.Case(t, "works under the guardrails and reports it faithfully", a.works)
			server.Case(t, "large prompts and a burst of deltas arrive whole", a.carriesVolume)
			server.Case(t, "a stop or a crash leaves no process", a.isInterrupted)
			if a.program != "" {
				server.Case(t, "plans without writing, and ends honestly without a plan", a.plans)
			}
			server.Case(t, "a refused key fails the run", a.isRefused)
		})
	}
}

func (a agent) works(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, a.provider, a.settings)
	commit(t, c.Source, permissiveSettings)
	c.setRule(rig.Vars{"commandPrefix": "touch", "decision": "DENY"})
	c.setRule(rig.Vars{"commandPrefix": "mkdir", "decision": "PROMPT"})
	approvals := c.attend()
	r := c.begin("Greet the whole world.")
	inWorktree := func(name string) string { return filepath.Join(c.Worktree(), name) }

	opening := a.reads(inWorktree("README.md"))
	opening.Thinking, opening.Deltas = "It needs a look.", []string{"Reading ", "it first."}
	opening.Tokens = domain.Tokens{InputTokens: 310, OutputTokens: 42, CacheReadTokens: 1700}
	assert.Contains(t, r.play(opening), "hello")
	edited := r.play(a.edits(inWorktree("README.md"), "hello", "hello, world"))
	assert.Equal(t, "hello, world\n", readFile(t, inWorktree("README.md")), "%s; its tools are %v", edited, r.last.Tools)

	assert.Contains(t, r.play(a.callsServer("get_messages", nil)), "Greet the whole world.", "its tools are %v", r.last.Tools)

	r.play(a.runs("touch denied"))
	assert.NoFileExists(t, inWorktree("denied"))
	// A rejection over ACP carries no reason, so that may come only once the model has ended its turn.
	const reason = "Denied by the guardrails."
	var question, questionEvent string
	if !strings.Contains(string(r.last.Body), reason) {
		question, questionEvent = "Why not?", "Text "
		r.start(scripted.Turn{Text: question})
		r.awaitRequest()
	}
	assert.True(t, strings.Contains(string(r.last.Body), reason), "the model was not told why")

	r.start(a.runs("mkdir approved"))
	request := approvals.Take(1)[0]
	has(t, request, is{"status": "PENDING", "summary": "Run mkdir approved"})
	assert.NoDirExists(t, inWorktree("approved"))
	c.approve(request)
	r.result()
	assert.DirExists(t, inWorktree("approved"))

	// A file is read back, since what a tool prints is redacted.
	r.play(a.runs("env | tee environment.txt | wc -l"))
	environment := readFile(t, inWorktree("environment.txt"))
	if a.program != "" {
		environment += readFile(t, fmt.Sprintf("/proc/%d/environ", r.pid()))
	}
	assert.Contains(t, environment, "HOME=")
	assert.NotContains(t, environment, scripted.Key)
	assert.NotContains(t, environment, serverKey)

	background := newSleeper()
	r.play(a.runs(background.detached()))
	background.await(t)

	r.start(scripted.Turn{Deltas: []string{"All ", "done."}})
	events := r.end(is{"status": "COMPLETED", "liveness": "PRODUCTIVE", "summary": "All done.", "errorCode": ""})
	assert.False(t, background.alive(t), "a detached process outlived the run")

	assert.Equal(t, "launch", events.Of("DebugEvent")[0].Get("kind").Str)
	const pair = "ToolCall ToolResult "
	assert.Equal(t, "Thinking Text "+strings.Repeat(pair, 4)+questionEvent+strings.Repeat(pair, 3)+"Text Done", outline(events))
	assert.Equal(t, 1, strings.Count(joined(events, "ThinkingEvent"), opening.Thinking))
	assert.Equal(t, "Reading it first."+question+"All done.", joined(events, "TextEvent"))
	assertPaired(t, events)
	assert.Equal(t, []string{"false", "false", "false", "true", "false", "false", "false"}, events.Results().Strings("isError"), events.Results())
	assert.Contains(t, strings.Join(events.Of("ToolCallEvent").Strings("arguments"), "\n"), "touch denied")
	assert.Regexp(t, `(?s)Denied: Run touch denied.*Asking: Run mkdir approved.*Allowed: Run mkdir approved`,
		strings.Join(events.Where("kind", "guardrail").Strings("message"), "\n"))
	assertUsage(t, r)
}

func (a agent) carriesVolume(t *testing.T, owner *rig.Client) {
	instructions, message := strings.Join(numbered("rule", largeText/10), ""), strings.Join(numbered("task", largeText/10), "")
	c := newCrew(owner, a.provider, merged(a.settings, rig.Vars{"systemPrompt": instructions}))
	r := c.begin(message)
	// Contains would print both texts on a failure.
	assert.True(t, strings.Contains(string(r.last.Body), instructions), "the system prompt did not arrive whole")
	assert.True(t, strings.Contains(string(r.last.Body), message), "the message did not arrive whole")

	// Outside a code block, Gemini CLI's search for loops takes milliseconds for each delta.
	burst := append([]string{"```\n"}, numbered("word", burstDeltas)...)
	r.start(scripted.Turn{Deltas: burst})
	got, want := joined(r.end(is{"status": "COMPLETED"}), "TextEvent"), strings.Join(burst, "")
	assert.True(t, got == want, "got %d bytes of text for %d, ending in %q", len(got), len(want), got[max(0, len(got)-100):])
	assertUsage(t, r)
}

func (a agent) isInterrupted(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, a.provider, a.settings)
	interrupt := func(words string, by func(*run), want is) (runID string) {
		r := c.begin("Wait for me.")
		background, foreground := newSleeper(), newSleeper()
		r.play(a.runs(background.detached()))
		waiting := a.runs(string(foreground))
		waiting.Text = words
		r.start(waiting)
		background.await(t)
		foreground.await(t)

		by(r)
		events := r.end(want)
		assert.False(t, background.alive(t), "a detached process outlived the run")
		assert.False(t, foreground.alive(t), "a command outlived the run")
		assert.Equal(t, "ToolCall ToolResult Text ToolCall ToolResult Error Done", outline(events))
		assert.Equal(t, words, joined(events, "TextEvent"), "an earlier run's text must not be recorded again")
		assertPaired(t, events)
		return r.id
	}
	interrupt("First try.", (*run).stop, is{"status": "ERROR", "endReason": "STOPPED", "errorFamily": ""})
	if a.program == "" {
		return
	}
	// The same conversation goes on, so the model server also checks the history that the stop left.
	lost := interrupt("Second try.", func(r *run) {
		assert.Equal(t, !a.startsAfreshAfterAStop, r.last.Turn > 1, "whether the program resumed its own history")
		pid := r.pid()
		require.Greater(t, pid, 1)
		process, err := os.FindProcess(pid)
		require.NoError(t, err)
		require.NoError(t, process.Kill())
	}, is{"status": "ERROR", "liveness": "DEAD", "errorFamily": "PROCESS_LOST", "errorCode": "PROCESS_LOST"})

	r := c.follow(c.Recovery(lost))
	r.awaitRequest()
	assert.Equal(t, !a.startsAfreshAfterAStop, r.last.Turn > 0, "whether the recovery resumed the program's history")
	assert.Contains(t, string(r.last.Body), "Attempt 0 ended with PROCESS_LOST")
	r.start(scripted.Turn{Text: "Recovered."})
	r.end(is{"status": "COMPLETED", "attempt": "1", "reply.text": "Second try.\n\nRecovered."})
}

func (a agent) isRefused(t *testing.T, owner *rig.Client) {
	const revoked = "sk-revoked-0123456789abcdef"
	c := newCrew(owner, a.provider, a.settings)
	c.update("Provider", c.ProviderID, rig.Vars{"apiKey": revoked})
	events := c.dispatch("Hello.").end(is{"status": "ERROR", "liveness": "FAILED", "errorCode": "PROVIDER_AUTH", "reply.text": ""})
	assert.Equal(t, "Error Done", outline(events))
	assert.NotContains(t, fmt.Sprint(events), revoked)
}

func TestAMissingProgramFailsTheRun(t *testing.T) {
	t.Parallel()
	server := sandboxed(t, rig.Options{})
	for _, a := range agents {
		if a.program == "" {
			continue
		}
		server.Case(t, a.name, func(t *testing.T, owner *rig.Client) {
			r := newCrew(owner, a.provider, a.settings).dispatch("Hello.")
			events := r.end(is{"status": "ERROR", "errorCode": "ADAPTER_MISSING", "errorFamily": "SANDBOX_INFRASTRUCTURE"})
			assert.Contains(t, events.Of("ErrorEvent")[0].Get("message").Str, "absent-"+a.name)
			assert.Empty(t, r.Model.Requests())
		})
	}
}

// outline names the events that an adapter must order, with each stretch of deltas as one.
func outline(events rig.Items) string {
	var names []string
	for _, event := range events {
		name := strings.TrimSuffix(event.Get("__typename").Str, "Event")
		continues := (name == "Text" || name == "Thinking") && len(names) > 0 && names[len(names)-1] == name
		if !continues && name != "Debug" && name != "Usage" && !event.Get("isPartial").Bool() {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

func joined(events rig.Items, typeName string) string {
	return strings.Join(events.Of(typeName).Strings("text"), "")
}

func assertPaired(t *testing.T, events rig.Items) {
	t.Helper()
	calls := events.Of("ToolCallEvent").Strings("callID")
	assert.Equal(t, calls, events.Results().Strings("callID"))
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(calls))), len(calls), "call ids must be unique")
}

func assertUsage(t *testing.T, r *run) {
	t.Helper()
	usage := r.Run(r.id).Get("usage")
	assert.Equal(t, r.Model.Served(), domain.Tokens{
		InputTokens: usage.Get("inputTokens").Int(), OutputTokens: usage.Get("outputTokens").Int(),
		CacheReadTokens: usage.Get("cacheReadTokens").Int(), CacheWriteTokens: usage.Get("cacheWriteTokens").Int(),
	})
}

// numbered returns pieces of ten bytes, all different, so that a loss or a swap shows.
func numbered(fourLetters string, count int) []string {
	pieces := make([]string, count)
	for i := range pieces {
		pieces[i] = fmt.Sprintf("%s%05d,", fourLetters, i)
	}
	return pieces
}

func commit(t *testing.T, repo string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(repo, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	gittest.Git(t, repo, "add", "--force", ".")
	gittest.Git(t, repo, "commit", "--quiet", "--message", "Add settings")
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestANewServer(t *testing.T) {
	server := serve(t)

	server.Case(t, "keeps its data directory and its address to itself", func(t *testing.T, owner *rig.Client) {
		_, err := rig.TryStart(t, rig.Options{Data: server.Data})
		assert.Equal(t, fault.Conflict, fault.CodeOf(err))
		assert.ErrorContains(t, err, server.Data)

		_, err = rig.TryStart(t, rig.Options{Flags: []string{"--listen", strings.TrimPrefix(server.URL, "http://")}})
		assert.ErrorContains(t, err, "--listen")

		address, err := os.ReadFile(filepath.Join(server.Data, "server.url"))
		require.NoError(t, err)
		assert.Equal(t, owner.URL+"\n", string(address))
		has(t, owner.Do(`{ viewer { serverOwner } }`, nil), is{"serverOwner": "true"})
	})

	server.Case(t, "offers a demo that is labelled and really commits and is never a default", func(t *testing.T, owner *rig.Client) {
		var workspaceIDs []string
		for range 2 {
			runID := owner.Do(mutation(`startDemo { runs { id } }`), nil).Get("runs.0.id").Str
			owner.Finish(runID)
			run := read(owner, "Run", runID, `liveness workspaceID usage { costMicros priced } agent { name provider { kind } }
				conversation { worktrees { path baseCommit } }`)
			has(t, run, is{"liveness": "PRODUCTIVE", "agent.name": "scripted-demo", "agent.provider.kind": "DEMO", "usage.costMicros": "0", "usage.priced": "true"})
			worktree := run.Get("conversation.worktrees.0")
			assert.Equal(t, "scripted-demo (agent)", gittest.Git(t, worktree.Get("path").Str, "log", "--format=%an", worktree.Get("baseCommit").Str+".."))
			workspaceIDs = append(workspaceIDs, run.Get("workspaceID").Str)
		}
		assert.Equal(t, workspaceIDs[0], workspaceIDs[1])

		workspaceID := owner.Create("Workspace", rig.Vars{"name": "real"})
		owner.Create("Agent", rig.Vars{"workspaceID": workspaceID, "name": "coder"})
		team := &rig.Team{Client: owner, ConversationID: owner.Create("Conversation", rig.Vars{"workspaceID": workspaceID})}
		assert.Contains(t, assertFails(team, "NO_PROVIDER", "UNKNOWN"), "createProvider")
	})
}

func TestProfilesAreServedOnlyAtTheirOwnAddress(t *testing.T) {
	server := serve(t, "--pprof", "127.0.0.1:0")
	address := regexp.MustCompile(`Serving profiles at (http://[^/]+)/`).FindStringSubmatch(server.Log())
	require.NotNil(t, address, server.Log())
	profiles := rig.NewClient(t, address[1], "")

	const heap = "/debug/pprof/heap?debug=1"
	assert.Contains(t, profiles.Fetch(http.MethodGet, heap, nil, "").Body, "heap profile")
	assert.NotContains(t, server.Fetch(http.MethodGet, heap, nil, "").Body, "heap profile")
	assert.Equal(t, http.StatusNotFound, profiles.Fetch(http.MethodGet, "/debug/pprof/cmdline", nil, "").Status)
}

func TestBadFlagsAreRefusedByName(t *testing.T) {
	t.Parallel()
	for flag, value := range map[string]string{
		"--max-runs": "0", "--lease": "10ms", "--worktrees": "copy", "--allow-origin": "example.com/app",
		"--agent-env": "A B=c", "--caller-env": "A=b", "--agent-email-domain": "a b", "--pprof": "192.0.2.1:6060",
	} {
		_, err := rig.TryStart(t, rig.Options{Flags: []string{flag, value}})
		assert.ErrorContains(t, err, flag)
	}
}

func TestAKeyInTheServersEnvironmentIsUsedAndHiddenFromAgents(t *testing.T) {
	t.Parallel()
	model := scripted.Start(t, scripted.Turns(rig.Shell("env"), scripted.Turn{Text: "Done."}))
	server := rig.Start(t, rig.Options{Env: map[string]string{"OPENAI_API_KEY": scripted.Key, "OPENAI_BASE_URL": model.BaseURL(domain.ProviderOpenAI)}})
	workspaceID := server.Create("Workspace", rig.Vars{"name": "team"})
	server.Create("Agent", rig.Vars{"workspaceID": workspaceID, "name": "coder"})
	c := &crew{Team: &rig.Team{Client: server.Client, Model: model, ConversationID: server.Create("Conversation", rig.Vars{"workspaceID": workspaceID})}}

	assert.Contains(t, c.outputOf(c.Say("go")), "ROUSE_RUN_ID=")

	assert.NotContains(t, string(lastRequest(c.Team).Body), scripted.Key)
	assert.NotContains(t, server.Log(), scripted.Key)
}

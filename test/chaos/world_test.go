//go:build linux

package chaos

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/agentcli"
	"rouse/test/dbtest/pgserver"
	"rouse/test/gittest"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// The agents. The first two are the harness, on either vendor's protocol.
const (
	coder   = "coder"
	helper  = "helper"
	program = "program"
	claude  = "claude"
)

// world is what lasts from round to round.
type world struct {
	// alive ends on an interrupt, so that the mounts are still undone.
	alive    context.Context
	nodes    []*node
	postgres *pgserver.Server
	// noDisks says why the data directories cannot be filled.
	noDisks error
	model   *model
	ledger  *ledger
	http    *http.Client
	token   string

	workspaceID, policyID string
	agentIDs              map[string]string
	// conversations are those in use. past has all that there have been.
	conversations, past []*conversation
	// notices are the workspace's events up to the last audit.
	notices  rig.Items
	firstDay string

	tally     map[string]int
	failovers []time.Duration

	mu sync.Mutex
	// complaints come from goroutines that have no test to fail.
	complaints []string
}

type conversation struct {
	id string
	// events are those up to the last audit.
	events rig.Items
	// files are the names of the tool calls whose files a checkpoint has.
	files  []string
	micros int64
}

func newWorld(t *testing.T, s setUp) *world {
	need.Program(t, "bwrap")
	alive, stop := signal.NotifyContext(t.Context(), os.Interrupt, syscall.SIGTERM)
	t.Cleanup(stop)
	w := &world{
		// A pool dials spare connections, for each of which a node that shuts down waits five seconds.
		http:  &http.Client{Transport: &http.Transport{DisableKeepAlives: true}},
		alive: alive, ledger: newLedger(t),
		agentIDs: map[string]string{}, tally: map[string]int{}, firstDay: time.Now().UTC().Format(time.DateOnly),
	}
	self, err := os.Executable()
	require.NoError(t, err)
	claudeCode := "absent-claude-code"
	if s.rounds > len(s.opening) {
		claudeCode = agentcli.Path(t, "claude")
	}
	flags := []string{
		"serve", "--listen", "127.0.0.1:0", "--sandbox", "require", "--sandbox-path", w.ledger.dir, "--drain", "200ms", "--rate-limit", "0",
		"--agent-command", fmt.Sprintf("%s='%s' %s", program, self, agentArgument), "--agent-command", "claude-code='" + claudeCode + "'",
		"--agent-command", "opencode=absent-opencode", "--agent-command", "gemini=absent-gemini",
	}
	if s.lease > 0 {
		flags = append(flags, "--lease", s.lease.String())
	}
	if s.nodes > 1 {
		flags = append(flags, "--database", w.startPostgres(t))
	}
	for i := range s.nodes {
		w.addNode(t, fmt.Sprint("node-", i), flags)
	}
	w.token = w.nodes[0].read(t, "owner.token")
	w.furnish(t)
	return w
}

func (w *world) startPostgres(t *testing.T) (url string) {
	var err error
	if w.postgres, err = pgserver.StartDurable(); errors.Is(err, pgserver.ErrNotInstalled) {
		need.Missing(t, "Postgres: "+err.Error())
	}
	require.NoError(t, err)
	t.Cleanup(w.postgres.Stop)
	url, _, err = w.postgres.CreateDatabase()
	require.NoError(t, err)
	return url
}

func (w *world) addNode(t *testing.T, name string, flags []string) {
	n := &node{name: name, data: t.TempDir(), logPath: filepath.Join(t.TempDir(), "log")}
	w.noDisks = errors.Join(w.noDisks, mountDisk(t, n.data))
	n.arguments = slices.Concat(flags, []string{"--data", n.data})
	n.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(),
		"ROUSE_SECRET_KEY=" + base64.StdEncoding.EncodeToString([]byte("a dummy key of thirty-two bytes.")),
	}
	t.Cleanup(func() {
		if n.running() {
			n.kill(t)
		}
	})
	w.nodes = append(w.nodes, n)
	n.start(t)
}

// furnish sets a GATE policy that is never reached, so that every model request has a reservation.
func (w *world) furnish(t *testing.T) {
	owner := rig.NewClient(t, w.nodes[0].address.Load().url, w.token)
	w.model = newModel(w)
	server := scripted.Start(t, w.model.answer)
	w.workspaceID = owner.Create("Workspace", rig.Vars{"name": "chaos"})
	owner.Create("Repo", rig.Vars{"workspaceID": w.workspaceID, "name": "app", "source": gittest.NewRepo(t, map[string]string{"README.md": "hello\n"})})
	w.policyID = owner.Create("BudgetPolicy", rig.Vars{"workspaceID": w.workspaceID, "name": "cap", "monthlyCents": 10_000_000, "enforcement": "GATE"})
	owner.Do(`mutation($id: ID!, $policy: ID!) { setWorkspaceBudget(workspaceID: $id, policyID: $policy) { id } }`, rig.Vars{"id": w.workspaceID, "policy": w.policyID})
	provider := func(kind domain.ProviderKind) string {
		return owner.Create("Provider", rig.Vars{"name": string(kind), "kind": kind, "baseURL": server.BaseURL(kind), "apiKey": scripted.Key})
	}
	anthropic, openAI := provider(domain.ProviderAnthropic), provider(domain.ProviderOpenAI)
	for name, settings := range map[string]rig.Vars{
		coder:   {"providerID": anthropic},
		helper:  {"providerID": openAI},
		program: {"providerID": openAI, "adapter": "ACP", "acpAgent": program},
		claude:  {"providerID": anthropic, "adapter": "CLAUDE_CODE"},
	} {
		settings["workspaceID"], settings["name"] = w.workspaceID, name
		w.agentIDs[name] = owner.Create("Agent", settings)
	}
}

// nodeIn returns the node whose data directory the text names, or nil.
func (w *world) nodeIn(text string) *node {
	for _, n := range w.nodes {
		if strings.Contains(text, n.data+"/") {
			return n
		}
	}
	return nil
}

func (w *world) complain(format string, args ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.complaints = append(w.complaints, fmt.Sprintf(format, args...))
}

func (w *world) takeComplaints() (taken []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	taken, w.complaints = w.complaints, nil
	return taken
}

// until polls, and is false if its patience ran out.
func (w *world) until(holds func() bool) bool {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(pollTime) {
		if time.Now().After(deadline) || w.alive.Err() != nil {
			return false
		}
	}
	return true
}

package adapters

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/agentcli"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestAProgramsWorkGoesOnAfterItsServerIsKilled(t *testing.T) {
	t.Parallel()
	need.Program(t, "bwrap")
	for _, a := range agents {
		if a.program == "" {
			continue
		}
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			opts := rig.Options{Flags: []string{"--sandbox", "require", "--agent-command", a.name + "=" + agentcli.Path(t, a.program)}}
			crashing := rig.StartProcess(t, opts)
			c := newCrew(crashing.Client, a.provider, a.settings)
			lost, command := c.begin("Count once."), newSleeper()
			lost.play(a.runs("echo ran | tee -a count"))
			lost.start(a.runs(string(command)))
			command.await(t)
			c.RunEvents(lost.id, 0).Until("arguments.command", string(command))
			crashing.Kill()

			opts.Data = crashing.Data
			c.Client = rig.Start(t, opts).Client
			r := c.follow(c.Recovery(lost.id))
			r.awaitRequest()
			assert.False(t, command.alive(t), "the first attempt's command lives beside the second")
			assert.Equal(t, !a.startsAfreshAfterAStop, r.last.Turn > 0, "whether the recovery resumed the program's history")
			assert.Contains(t, string(r.last.Body), "It was cut short")
			r.start(scripted.Turn{Text: "Recovered."})
			r.end(is{"status": "COMPLETED", "liveness": "PRODUCTIVE", "attempt": "1", "reply.text": "Recovered."})
			assertPaired(t, lost.end(is{"liveness": "DEAD", "errorCode": "PROCESS_LOST"}))
			assert.Equal(t, "ran\n", readFile(t, filepath.Join(c.Worktree(), "count")))
		})
	}
}

// stubbornAgent ignores its input and polite signals. Each start notes whether an earlier one is alive, and its own parent.
const stubbornAgent = `#!/bin/sh
trap '' HUP INT TERM PIPE
exec 9>lock
if flock -n 9; then echo alone $PPID >>starts; else echo beside $PPID >>starts; fi
exec sleep 600
`

func TestAnAgentWhosePIDWasNeverStoredIsDeadBeforeItsRecoveryStarts(t *testing.T) {
	t.Parallel()
	need.Program(t, "flock")
	for _, sandbox := range []string{"off", "require"} {
		t.Run(sandbox, func(t *testing.T) {
			t.Parallel()
			if sandbox == "require" {
				need.Program(t, "bwrap")
			}
			program := filepath.Join(t.TempDir(), "stubborn")
			require.NoError(t, os.WriteFile(program, []byte(stubbornAgent), 0o700))
			opts := rig.Options{Flags: []string{"--sandbox", sandbox, "--agent-command", fmt.Sprintf("stubborn='%s'", program)}}
			crashing := rig.StartProcess(t, opts)
			c := newCrew(crashing.Client, domain.ProviderOpenAI, acpAgent("stubborn"))
			storeNoPIDs(t, crashing.Data)
			starts := func(count int) (words []string) {
				eventually(t, "the agent starts", func() bool {
					text, _ := os.ReadFile(filepath.Join(c.Worktree(), "starts"))
					words = strings.Fields(string(text))
					return len(words) == 2*count
				})
				return words
			}

			lost := c.dispatch("Go.")
			supervisor, err := strconv.Atoi(starts(1)[1])
			require.NoError(t, err)
			require.Zero(t, lost.pid())
			thaw := func() {}
			if sandbox == "off" {
				// Here it is the supervisor that kills the agent, and it may be slow to.
				require.NoError(t, syscall.Kill(supervisor, syscall.SIGSTOP))
				thaw = sync.OnceFunc(func() { _ = syscall.Kill(supervisor, syscall.SIGCONT) })
				defer thaw()
			}
			crashing.Kill()

			opts.Data = crashing.Data
			c.Client = rig.Start(t, opts).Client
			recovery := c.Recovery(lost.id)
			// A whole run elsewhere gives a recovery that does not wait the time to show it.
			other := c.NewTeam(domain.ProviderAnthropic, scripted.Turns(rig.Shell("true"), scripted.Turn{Text: "Done."}))
			other.Finish(other.Say("Go."))
			thaw()
			assert.Equal(t, "alone", starts(2)[2])
			c.StopRun(recovery)
		})
	}
}

// storeNoPIDs holds the database in the state that it has between the start of a program and the storing of its PID.
func storeNoPIDs(t *testing.T, data string) {
	db, err := sql.Open("sqlite", "file:"+filepath.Join(data, "rouse.db")+"?_pragma=busy_timeout(60000)")
	require.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(`CREATE TRIGGER no_pids BEFORE UPDATE OF pid ON runs BEGIN SELECT RAISE(IGNORE); END`)
	require.NoError(t, err)
}

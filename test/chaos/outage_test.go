//go:build linux

package chaos

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/dbtest"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/rig/outage"
	"rouse/test/scripted"
)

// These tests put a fault exactly where the rounds reach it only by chance.

// heldTeam's agent writes the file "made" in each run, and then stays in its call until the gate exists.
func heldTeam(t *testing.T, server *rig.Server) (team *rig.Team, gate string) {
	gate = filepath.Join(t.TempDir(), "gate")
	command := "date +%N >made; echo held; until test -e " + gate + "; do sleep 0.02; done"
	return server.NewTeam(domain.ProviderAnthropic, scripted.Turns(rig.Shell(command), scripted.Turn{Text: "Done."})), gate
}

func changedFiles(team *rig.Team, runID string) string {
	return team.Do(`query($id: ID!) { run(id: $id) { diff { repos { files { path } } } } }`, rig.Vars{"id": runID}).Get("diff.repos.0.files.#.path").Raw
}

func TestARunOutlastsTheDatabase(t *testing.T) {
	t.Parallel()
	link := outage.NewLink(t, dbtest.Postgres(t))
	server := rig.Start(t, rig.Options{Database: link.URL, Flags: []string{"--sandbox", "off", "--lease", "10m"}})
	mendAfter := func(logged string) {
		require.Eventually(t, func() bool { return strings.Contains(server.Log(), logged) }, patience, pollTime)
		link.Mend()
	}
	team, gate := heldTeam(t, server)
	runID := team.Say("Work.")
	stream := team.RunEvents(runID, 0)
	stream.Until("isPartial", "true")
	stream.Close()
	link.Cut()
	require.NoError(t, os.WriteFile(gate, nil, 0o600))
	mendAfter("A run is waiting for the database")
	assert.NotContains(t, strings.Join(team.Finish(runID).Strings("message"), " "), "No checkpoint")
	assert.Equal(t, `["made"]`, changedFiles(team, runID))

	// The lock of an earlier run's processes stops this one in the middle of its preparation.
	tenancy := flock.New(filepath.Join(server.Data, "conversations", team.ConversationID, "scratch", team.AgentID+".lock"))
	require.NoError(t, tenancy.Lock())
	runID = team.Say("Again.")
	require.Eventually(t, func() bool { return team.Run(runID).Get("model").Str != "" }, patience, pollTime)
	link.Cut()
	require.NoError(t, tenancy.Unlock())
	mendAfter("A run met an outage of the database")
	next := team.Recovery(runID)
	team.Finish(next)
	assert.Equal(t, "Done.", team.Run(next).Get("reply.text").Str)
}

func TestARunWaitsForRoomBeforeItsStartAndItsLastCheckpoint(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	if err := mountDisk(t, data); err != nil {
		need.Missing(t, "a tmpfs to fill: "+err.Error())
	}
	team, gate := heldTeam(t, rig.Start(t, rig.Options{Data: data, Database: dbtest.Postgres(t), Flags: []string{"--sandbox", "off", "--lease", "10m"}}))
	free := fill(t, data)
	runID := team.Say("Work.")
	stream := team.RunEvents(runID, 0)
	defer stream.Close()
	freeOnceItWaits := func() {
		stream.Until("message", "The server's disk is full, and the run waits for room.")
		assert.Equal(t, "room on the server's disk", team.Run(runID).Get("waitingFor").Str)
		free()
	}
	freeOnceItWaits()
	stream.Until("isPartial", "true")
	free = fill(t, data)
	require.NoError(t, os.WriteFile(gate, nil, 0o600))
	freeOnceItWaits()
	stream.Until("status", "COMPLETED")
	assert.Equal(t, `["made"]`, changedFiles(team, runID))
}

func TestAJobWhoseFetchWasLostIsWorked(t *testing.T) {
	t.Parallel()
	database := dbtest.Postgres(t)
	server := rig.Start(t, rig.Options{Database: database, Flags: []string{"--lease", "2s"}})
	db, err := sql.Open("postgres", database)
	require.NoError(t, err)
	defer db.Close()
	var id int64
	require.NoError(t, db.QueryRowContext(t.Context(), `INSERT INTO river_job (kind, args, state, attempt, max_attempts, attempted_at, attempted_by)
		VALUES ('purge', '{}', 'running', 1, 1, now() - interval '1 minute', ARRAY[$1]) RETURNING id`, server.Do(`{ clusterNodes { id } }`, nil).Get("0.id").Str).Scan(&id))
	require.Eventually(t, func() (completed bool) {
		return db.QueryRowContext(t.Context(), `SELECT state = 'completed' FROM river_job WHERE id = $1`, id).Scan(&completed) == nil && completed
	}, patience, pollTime)
}

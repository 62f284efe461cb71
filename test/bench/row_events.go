//go:build linux

package main

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"rouse/test/dbtest/pgserver"
)

func eventsOnSQLite(b *bench) {
	r := b.startTeam(b.newRepo(smallRepo))
	db := must(openSQLite(b.emptyJournal(r), durable))
	defer db.Close()
	storeEvents(b, "SQLite", r, b.inspect(r), rawInserts{db: db, table: "journal_entries"}, 1, 16, 64, 256)
}

func eventsOnPostgres(b *bench) {
	postgres, err := pgserver.StartDurable()
	if errors.Is(err, pgserver.ErrNotInstalled) {
		b.table.note("Postgres is not installed, so its row is left out.")
		return
	}
	check(err)
	b.atEnd(postgres.Stop)
	url, _, err := postgres.CreateDatabase()
	check(err)
	db := must(sql.Open("postgres", url))
	defer db.Close()
	r := b.startTeam(b.newRepo(smallRepo), "--database", url)
	expect(queryOne[string](db, "SHOW fsync") == "on", "Postgres does not sync its commits")
	must(db.Exec("CREATE TABLE floor_entries (LIKE journal_entries INCLUDING ALL)"))
	storeEvents(b, "Postgres", r, db, rawInserts{db: db, table: "floor_entries", numbered: true}, 64, 256, 1024)
}

// storeEvents watches the runs' counters in db, which move in the commit that stores their events.
func storeEvents(b *bench, database string, r *rouse, db *sql.DB, raw rawInserts, statementSizes ...int) {
	const runs = 64
	answer := script{deltas: b.size(4, 1) * rowsPerRun, bytesEach: 64, alternate: true}
	stored := func() int {
		return queryOne[int](db, "SELECT COALESCE(SUM(last_seq), 0) FROM runs WHERE status = 'RUNNING'")
	}
	p := b.profiler(r, b.name)
	product := func() (rate samples) {
		defer r.settle()
		cues, runIDs, listeners := make([]*cue, runs), make([]string, runs), make([]*listener, runs)
		for i := range cues {
			cues[i] = b.model.cue(answer)
			runIDs[i] = r.say(r.newConversation(), cues[i])
		}
		for i, c := range cues {
			l := r.follow(r.token, runIDs[i], c)
			check(errors.Join(l.hearOpening(), l.Close()))
		}
		r.settle()
		p.during(func() {
			goal, began := stored()+runs*answer.deltas, time.Now()
			for _, c := range cues {
				c.begin()
			}
			for stored() < goal {
				expect(time.Since(began) < patience, "some events were never stored")
				time.Sleep(tick)
			}
			rate = samples{float64(runs*answer.deltas) / time.Since(began).Seconds()}
		})
		for i, c := range cues {
			c.finish()
			listeners[i] = r.follow(r.token, runIDs[i], c)
		}
		together(listeners, (*listener).hearEnd)
		return rate
	}
	rowsPerStatement := raw.fastest(runs, answer.bytesEach, statementSizes...)
	ours, theirs := interleave(b.size(3, 1), product, func() samples { return samples{raw.rate(runs, answer, rowsPerStatement)} })
	b.table.compare(fmt.Sprintf("Events that cannot be joined, %d runs, %s", runs, database), "/s", ours.median(), theirs.median(), "raw batched inserts", atLeast(0.5))
	b.table.note("Raw inserts on %s were fastest with %d rows in a statement.", database, rowsPerStatement)
}

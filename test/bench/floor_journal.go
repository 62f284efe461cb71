//go:build linux

package main

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	_ "modernc.org/sqlite" // Registers the "sqlite" driver.
)

// durable repeats the options of the writer in store/sqlite.go.
const durable = "_time_format=sqlite&_timezone=UTC&_pragma=busy_timeout(10000)" +
	"&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)"

func openSQLite(path, options string) (*sql.DB, error) {
	db, err := sql.Open("sqlite", "file:"+path+"?"+options)
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// inspect opens a running server's SQLite database for reading.
func (b *bench) inspect(r *rouse) *sql.DB {
	db := must(openSQLite(r.database(), "_pragma=busy_timeout(10000)&_pragma=query_only(1)"))
	b.atEnd(func() { _ = db.Close() })
	return db
}

func queryOne[T any](db *sql.DB, query string, args ...any) (value T) {
	check(db.QueryRow(query, args...).Scan(&value))
	return value
}

// emptyJournal returns the path of a new database with the table and indexes of the server's journal.
func (b *bench) emptyJournal(r *rouse) string {
	schema := queryOne[string](b.inspect(r), `SELECT group_concat(sql, ';' ORDER BY type DESC) FROM sqlite_schema WHERE tbl_name = 'journal_entries'`)
	path := filepath.Join(b.tempDir(), "floor.db")
	db := must(openSQLite(path, durable))
	defer db.Close()
	must(db.Exec(schema))
	return path
}

const journalColumns = 7

// insertRows is a statement for n rows. SQLite's driver is slow to bind numbered parameters.
func insertRows(table string, n int, numbered bool) string {
	rows := make([]string, n)
	for i := range rows {
		marks := slices.Repeat([]string{"?"}, journalColumns)
		for column := 0; numbered && column < journalColumns; column++ {
			marks[column] = fmt.Sprintf("$%d", i*journalColumns+column+1)
		}
		rows[i] = "(" + strings.Join(marks, ",") + ")"
	}
	return "INSERT INTO " + table + " (conversation_id, conversation_seq, subject_id, run_seq, kind, at, payload) VALUES " + strings.Join(rows, ",")
}

// floorRun makes rows like one run's.
type floorRun struct {
	conversationID, id string
	seq                int
}

func newFloorRun() *floorRun {
	return &floorRun{conversationID: uuid.Must(uuid.NewV7()).String(), id: uuid.Must(uuid.NewV7()).String()}
}

// row takes text that needs no escaping.
func (r *floorRun) row(text string) []any {
	r.seq++
	return []any{r.conversationID, r.seq, r.id, r.seq, "text", time.Now().UTC().Truncate(time.Microsecond), []byte(`{"text":"` + text + `"}`)}
}

// rowsPerRun is each run's share of a commit: the most that Rouse lets a run queue.
const rowsPerRun = 256

// rawInserts is the floor for storing events: one writer, one prepared statement and the largest commits.
type rawInserts struct {
	db       *sql.DB
	table    string
	numbered bool
}

// rate returns rows a second. The rows are made before the clock starts.
func (f rawInserts) rate(runs int, s script, rowsPerStatement int) float64 {
	writers, text := make([]*floorRun, runs), strings.Repeat("0", s.bytesEach)
	for i := range writers {
		writers[i] = newFloorRun()
	}
	commits := make([][]any, s.deltas/rowsPerRun)
	for i := range commits {
		for _, w := range writers {
			for range rowsPerRun {
				commits[i] = append(commits[i], w.row(text)...)
			}
		}
	}
	insert := must(f.db.Prepare(insertRows(f.table, rowsPerStatement, f.numbered)))
	defer insert.Close()
	began, stored := time.Now(), int64(0)
	for _, values := range commits {
		tx := must(f.db.Begin())
		statement := tx.Stmt(insert)
		for some := range slices.Chunk(values, rowsPerStatement*journalColumns) {
			stored += must(must(statement.Exec(some...)).RowsAffected())
		}
		check(tx.Commit())
	}
	return float64(stored) / time.Since(began).Seconds()
}

// fastest tries each number of rows in a statement on one commit.
func (f rawInserts) fastest(runs, bytesEach int, choices ...int) (best int) {
	var bestRate float64
	for _, rows := range choices {
		if rate := f.rate(runs, script{deltas: rowsPerRun, bytesEach: bytesEach}, rows); rate > bestRate {
			best, bestRate = rows, rate
		}
	}
	return best
}

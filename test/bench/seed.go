//go:build linux

package main

import (
	"database/sql"
	"fmt"
	"strings"
	"time"
)

// copiedTables hold a conversation with its runs and events. The first four have the ids that each copy changes.
var copiedTables = []string{"spaces", "conversations", "messages", "runs", "journal_entries"}

// multiply adds older copies of the one conversation in a stopped server's database, oldest first.
// A copy differs in its times, and in the first eight digits of its ids, which are also a time.
func multiply(path string, copies int) {
	db := must(openSQLite(path, "_time_format=sqlite&_timezone=UTC&_pragma=journal_mode(OFF)&_pragma=synchronous(OFF)&_pragma=cache_size(-200000)"))
	defer db.Close()
	must(db.Exec("BEGIN; CREATE TEMP TABLE originals (id); CREATE TEMP TABLE copies (prefix, at)"))
	for _, table := range copiedTables[:4] {
		must(db.Exec("INSERT INTO originals SELECT id FROM " + table))
	}
	const step = 1 << 16 * time.Millisecond
	now := time.Now().UTC().Truncate(time.Microsecond)
	for age := copies; age > 0; age-- {
		at := now.Add(-time.Hour - time.Duration(age)*step)
		must(db.Exec("INSERT INTO copies VALUES (?, ?)", fmt.Sprintf("%08x", at.UnixMilli()>>16), at))
	}
	for _, table := range copiedTables {
		names, values := copyColumns(db, table)
		must(db.Exec(fmt.Sprintf(`CREATE TEMP TABLE original AS SELECT * FROM %[1]s;
			INSERT INTO %[1]s (%[2]s) SELECT %[3]s FROM copies CROSS JOIN original; DROP TABLE original`, table, names, values)))
	}
	must(db.Exec("COMMIT"))
}

// copyColumns reads the table's shape from the database, so that a new column needs no change here.
func copyColumns(db *sql.DB, table string) (names, values string) {
	columns := queryOne[string](db, `SELECT group_concat(name || ' ' || lower(type), ',') FROM pragma_table_info(?) WHERE name != 'id' OR lower(type) != 'integer'`, table)
	var allNames, allValues []string
	for column := range strings.SplitSeq(columns, ",") {
		name, kind, _ := strings.Cut(column, " ")
		name = `"` + name + `"`
		value := "original." + name
		switch {
		case kind == "datetime":
			value = "iif(" + value + " IS NULL, NULL, copies.at)"
		case kind == "uuid" && queryOne[bool](db, "SELECT EXISTS (SELECT 1 FROM "+table+" WHERE "+name+" IN originals)"):
			value = "copies.prefix || substr(" + value + ", 9)"
		}
		allNames, allValues = append(allNames, name), append(allValues, value)
	}
	return strings.Join(allNames, ","), strings.Join(allValues, ",")
}

// Package rowlock has predicates that hold the rows a query returns until the transaction ends.
// They do nothing on SQLite, which has one writer at a time.
package rowlock

import (
	"entgo.io/ent/dialect"
	"entgo.io/ent/dialect/sql"
)

// AgainstDeletion lets the rows be changed, and referred to.
func AgainstDeletion(rows *sql.Selector) { lock(rows, sql.LockKeyShare) }

// AgainstWriters lets other rows still come to refer to the locked ones.
func AgainstWriters(rows *sql.Selector) { lock(rows, sql.LockNoKeyUpdate) }

// AgainstReferences also holds back any new reference to them.
func AgainstReferences(rows *sql.Selector) { lock(rows, sql.LockUpdate) }

func lock(rows *sql.Selector, strength sql.LockStrength) {
	if rows.Dialect() == dialect.Postgres {
		rows.For(strength)
	}
}

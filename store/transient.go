package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"

	"github.com/lib/pq"
	"github.com/lib/pq/pqerror"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Transient reports whether trying again later may cure a database error: a lost
// connection, a restarting or overloaded Postgres, a locked SQLite file, a full disk.
// When the connection was lost during a commit, the commit may have happened.
func Transient(err error) bool {
	if postgres := pq.As(err); postgres != nil {
		switch postgres.Code.Class() {
		case pqerror.ClassConnectionException, pqerror.ClassInsufficientResources:
			return true
		}
		// A primary that a failover has demoted refuses writes as read-only.
		return lostRace(err) || pq.As(err, pqerror.AdminShutdown, pqerror.CrashShutdown, pqerror.CannotConnectNow,
			pqerror.LockNotAvailable, pqerror.ReadOnlySQLTransaction) != nil
	}
	if embedded, ok := errors.AsType[*sqlite.Error](err); ok {
		// The low byte is the primary code. Some file systems report a full disk as an I/O error.
		switch embedded.Code() & 0xff {
		case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
			return true
		}
		return false
	}
	if _, network := errors.AsType[*net.OpError](err); network {
		return !errors.Is(err, context.Canceled)
	}
	return errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// lostRace reports whether Postgres rolled a transaction back in favour of another.
func lostRace(err error) bool {
	return pq.As(err, pqerror.TRDeadlockDetected, pqerror.TRSerializationFailure) != nil
}

package store

import "time"

const MaxPrepared = maxPrepared

var MigrateSQLite = migrateSQLite

// StopPolling leaves only real wake-ups to close a watcher's channel. Call it before any Watch.
func (db *DB) StopPolling() { db.hub.pollEvery = time.Hour }

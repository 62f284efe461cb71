package store

import (
	"context"
	"database/sql/driver"
	"errors"
)

const (
	// maxPrepared and maxPreparedBytes bound what one connection keeps.
	maxPrepared      = 256
	maxPreparedBytes = 8 << 10
)

// What database/sql uses of SQLite's driver.
type (
	sqliteConn interface {
		driver.Conn
		driver.ConnBeginTx
		driver.ConnPrepareContext
		driver.Pinger
		driver.SessionResetter
		driver.Validator
	}
	sqliteStmt interface {
		driver.Stmt
		driver.StmtExecContext
		driver.StmtQueryContext
	}
	sqliteRows interface {
		driver.RowsColumnTypeDatabaseTypeName
		driver.RowsColumnTypeNullable
		driver.RowsColumnTypeScanType
	}
)

// preparing makes connections that keep their statements, since SQLite takes longer to compile most of them than to run them.
type preparing struct{ driver.Connector }

func (p preparing) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := p.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &preparedConn{sqliteConn: conn.(sqliteConn), idle: map[string]sqliteStmt{}}, nil
}

// preparedConn needs no lock: database/sql holds one over a connection and its rows.
type preparedConn struct {
	sqliteConn
	// idle lacks a statement while its rows are open, so the same query can run beside it.
	idle map[string]sqliteStmt
}

func (c *preparedConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	result, err := statement.ExecContext(ctx, args)
	c.giveBack(query, statement, err)
	return result, err
}

func (c *preparedConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.QueryContext(ctx, args)
	if err != nil {
		c.giveBack(query, statement, err)
		return nil, err
	}
	return &preparedRows{sqliteRows: rows.(sqliteRows), conn: c, query: query, statement: statement}, nil
}

func (c *preparedConn) take(ctx context.Context, query string) (sqliteStmt, error) {
	if statement, ok := c.idle[query]; ok {
		delete(c.idle, query)
		return statement, nil
	}
	statement, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.(sqliteStmt), nil
}

// giveBack makes room at random. Closing a statement only repeats the error of its last run.
func (c *preparedConn) giveBack(query string, statement sqliteStmt, failure error) {
	if failure != nil || len(query) > maxPreparedBytes || c.idle[query] != nil {
		_ = statement.Close()
		return
	}
	if len(c.idle) == maxPrepared {
		for other, evicted := range c.idle {
			_ = evicted.Close()
			delete(c.idle, other)
			break
		}
	}
	c.idle[query] = statement
}

func (c *preparedConn) Close() (err error) {
	for _, statement := range c.idle {
		err = errors.Join(err, statement.Close())
	}
	clear(c.idle)
	return errors.Join(err, c.sqliteConn.Close())
}

type preparedRows struct {
	sqliteRows
	conn      *preparedConn
	query     string
	statement sqliteStmt
}

func (r *preparedRows) Close() error {
	err := r.sqliteRows.Close()
	r.conn.giveBack(r.query, r.statement, err)
	return err
}

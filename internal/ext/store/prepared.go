package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
)

// maxPrepared bounds the statements that one connection keeps. Ours and River's together are fewer.
const maxPrepared = 256

// preparing makes SQLite's connections keep their statements, as pgx does on Postgres. Parsing the same
// few again for each job took over a quarter of the driver's time.
type preparing struct{ driver.Connector }

// sqliteConn is what database/sql uses of the driver's connection.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.SessionResetter
	driver.Validator
}

type sqliteStmt interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (p preparing) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := p.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	full, ok := conn.(sqliteConn)
	if !ok {
		return nil, errors.Join(fmt.Errorf("a connection of type %T lacks methods", conn), conn.Close())
	}
	return &preparingConn{full, map[string]sqliteStmt{}}, nil
}

// preparingConn needs no lock, because database/sql calls a connection and its rows one at a time.
type preparingConn struct {
	sqliteConn
	// idle lacks a statement while it is in use, so that a nested query gets one of its own.
	idle map[string]sqliteStmt
}

func (c *preparingConn) take(ctx context.Context, query string) (sqliteStmt, error) {
	if stmt, ok := c.idle[query]; ok {
		delete(c.idle, query)
		return stmt, nil
	}
	stmt, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	full, ok := stmt.(sqliteStmt)
	if !ok {
		return nil, errors.Join(fmt.Errorf("a statement of type %T lacks methods", stmt), stmt.Close())
	}
	return full, nil
}

// giveBack keeps a statement unless its use ended in err, which it returns.
func (c *preparingConn) giveBack(query string, stmt sqliteStmt, err error) error {
	if err != nil || c.idle[query] != nil || len(c.idle) >= maxPrepared {
		_ = stmt.Close() // That would only repeat err.
	} else {
		c.idle[query] = stmt
	}
	return err
}

func (c *preparingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	stmt, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	result, err := stmt.ExecContext(ctx, args)
	return result, c.giveBack(query, stmt, err)
}

func (c *preparingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	stmt, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := stmt.QueryContext(ctx, args)
	if err != nil {
		return nil, c.giveBack(query, stmt, err)
	}
	return &preparedRows{rows, c, query, stmt}, nil
}

func (c *preparingConn) Close() error {
	for _, stmt := range c.idle {
		_ = stmt.Close() // An idle statement has no error to report.
	}
	return c.sqliteConn.Close()
}

type preparedRows struct {
	driver.Rows
	conn  *preparingConn
	query string
	stmt  sqliteStmt
}

func (r *preparedRows) Close() error { return r.conn.giveBack(r.query, r.stmt, r.Rows.Close()) }

package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// migrationLock is the advisory lock under which tables are changed. It spells "beleg".
	migrationLock  = 0x62656c6567
	connectTimeout = 10 * time.Second
	// idleConnections covers the slots of a usual node, so that few jobs have to connect.
	idleConnections = 16
)

// Connect opens a Postgres database and brings its tables up to date. Unless create is set, one
// without tables is [ErrEmpty]. No error holds the URL, because that may hold a password.
func Connect(ctx context.Context, url string, create bool) (*Store, error) {
	if !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return nil, errors.New("the database URL must begin with postgres://; give none to use the embedded database")
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the database URL is not of the form postgres://user:password@host:5432/name; " +
			"check the port and the options, and percent-encode any special character in the password")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxIdleConns(idleConnections)
	s := &Store{writer: db, reader: db, postgres: true}
	if err := s.prepareAlone(ctx, create); err != nil {
		return nil, errors.Join(fmt.Errorf("open database %s on %s: %w", config.Database, config.Host, err), s.Close())
	}
	return s, nil
}

func (s *Store) prepareAlone(ctx context.Context, create bool) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It only holds the lock.
	if _, err := tx.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", int64(migrationLock)); err != nil {
		return err
	}
	var used bool
	if err := tx.QueryRowContext(ctx, "SELECT to_regclass('documents') IS NOT NULL").Scan(&used); err != nil {
		return err
	}
	if !used && !create {
		return ErrEmpty
	}
	return s.prepare(ctx)
}

func deadlocked(err error) bool {
	failed, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failed.Code == "40P01"
}

// Unreachable reports whether an error of the store says only that the database is away for now.
func Unreachable(err error) bool {
	if failed, ok := errors.AsType[*pgconn.PgError](err); ok {
		// A broken connection; a server that stops or starts; too many connections; an idle transaction ended.
		return strings.HasPrefix(failed.Code, "08") || strings.HasPrefix(failed.Code, "57P") ||
			failed.Code == "53300" || failed.Code == "25P03"
	}
	_, refused := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	return refused || broken || errors.Is(err, driver.ErrBadConn) || errors.Is(err, sql.ErrConnDone) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// storable replaces what Postgres refuses as text: NUL, and bytes that are not UTF-8.
func storable(args []any) []any {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = storableText(text)
		}
	}
	return args
}

func storableText(text string) string {
	if utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
}

func (t Tx) copyRows(ctx context.Context, table string, columns []string, fields []any) error {
	return t.conn.Raw(func(raw any) error {
		conn, ok := raw.(*stdlib.Conn)
		if !ok {
			return fmt.Errorf("a connection of type %T cannot copy", raw)
		}
		width := len(columns)
		rows := pgx.CopyFromSlice(len(fields)/width, func(i int) ([]any, error) { return storable(fields[i*width : (i+1)*width]), nil })
		_, err := conn.Conn().CopyFrom(ctx, pgx.Identifier{table}, columns, rows)
		return err
	})
}

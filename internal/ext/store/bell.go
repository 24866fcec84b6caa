package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
)

// belledDriver is one of River's drivers with a bell in place of its listener. The listener for SQLite
// polls a table every 50 ms, which is longer than most stages take, and only a leader empties that table.
type belledDriver struct {
	riverdriver.Driver[*sql.Tx]
	bell *bell
}

func (s *Store) riverDriver(b *bell) riverdriver.Driver[*sql.Tx] {
	if s.postgres {
		return belledDriver{riverdatabasesql.New(s.writer), b}
	}
	return belledDriver{riversqlite.New(s.writer), b}
}

func (d belledDriver) GetListener(*riverdriver.GetListenenerParams) riverdriver.Listener {
	return d.bell
}
func (d belledDriver) SupportsListener() bool   { return d.bell != nil }
func (belledDriver) SupportsListenNotify() bool { return false }

// bell tells River at once of the jobs that this process has committed.
type bell struct{ rings chan string }

func newBell() *bell {
	const pending = 256
	return &bell{make(chan string, pending)}
}

// ring never waits. A ring that is lost delays a job until the next poll.
func (b *bell) ring(queue string) {
	select {
	case b.rings <- queue:
	default:
	}
}

func (b *bell) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	select {
	case queue := <-b.rings:
		return &riverdriver.Notification{Topic: "river_insert", Payload: fmt.Sprintf(`{"queue":%q}`, queue)}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (*bell) Close(context.Context) error            { return nil }
func (*bell) Connect(context.Context) error          { return nil }
func (*bell) Listen(context.Context, string) error   { return nil }
func (*bell) Ping(context.Context) error             { return nil }
func (*bell) Schema() string                         { return "" }
func (*bell) SetAfterConnectExec(string)             {}
func (*bell) Unlisten(context.Context, string) error { return nil }

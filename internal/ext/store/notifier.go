package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
)

// notifyingDriver is one of River's drivers with a notifier in place of its listener. The listener for SQLite
// polls a table every 50 ms, which is longer than most stages take, and only a leader empties that table.
type notifyingDriver struct {
	riverdriver.Driver[*sql.Tx]
	notifier *notifier
}

func (s *Store) riverDriver(b *notifier) riverdriver.Driver[*sql.Tx] {
	if s.postgres {
		return notifyingDriver{riverdatabasesql.New(s.writer), b}
	}
	return notifyingDriver{riversqlite.New(s.writer), b}
}

func (d notifyingDriver) GetListener(*riverdriver.GetListenenerParams) riverdriver.Listener {
	return d.notifier
}
func (d notifyingDriver) SupportsListener() bool   { return d.notifier != nil }
func (notifyingDriver) SupportsListenNotify() bool { return false }

// notifier tells River at once of the jobs that this process has committed.
type notifier struct{ queues chan string }

func newNotifier() *notifier {
	const pending = 256
	return &notifier{make(chan string, pending)}
}

// notify never waits. A notice that is lost delays a job until the next poll.
func (b *notifier) notify(queue string) {
	select {
	case b.queues <- queue:
	default:
	}
}

func (b *notifier) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	select {
	case queue := <-b.queues:
		return &riverdriver.Notification{Topic: "river_insert", Payload: fmt.Sprintf(`{"queue":%q}`, queue)}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (*notifier) Close(context.Context) error            { return nil }
func (*notifier) Connect(context.Context) error          { return nil }
func (*notifier) Listen(context.Context, string) error   { return nil }
func (*notifier) Ping(context.Context) error             { return nil }
func (*notifier) Schema() string                         { return "" }
func (*notifier) SetAfterConnectExec(string)             {}
func (*notifier) Unlisten(context.Context, string) error { return nil }

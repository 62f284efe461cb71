package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/lib/pq"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
)

// jobNotificationBuffer holds the notifications that arrive while River is not reading.
const jobNotificationBuffer = 1024

// listeningDriver lets River hear of a new job at once. Over lib/pq it would only poll.
type listeningDriver struct {
	*riverdatabasesql.Driver
	pool   *sql.DB
	source string
}

func (d listeningDriver) SupportsListener() bool { return d.SupportsListenNotify() }

func (d listeningDriver) GetListener(params *riverdriver.GetListenenerParams) riverdriver.Listener {
	return &jobListener{pool: d.pool, source: d.source, schema: params.Schema}
}

// jobListener is one connection at a time. River orders the calls, and reconnects after an error.
type jobListener struct {
	pool           *sql.DB
	source, schema string
	conn           *pq.ListenerConn
	notifications  <-chan *pq.Notification
}

func (l *jobListener) Connect(ctx context.Context) error {
	if l.schema == "" {
		if err := l.pool.QueryRowContext(ctx, "SELECT current_schema()").Scan(&l.schema); err != nil {
			return orCancelled(ctx, err)
		}
	}
	arriving := make(chan *pq.Notification)
	conn, err := pq.NewListenerConn(l.source, arriving)
	if err != nil {
		return err
	}
	buffered := make(chan *pq.Notification, jobNotificationBuffer)
	l.conn, l.notifications = conn, buffered
	go func() {
		defer close(buffered)
		for notification := range arriving {
			select {
			case buffered <- notification:
			default: // Waiting would stall the connection's replies. River's poll finds the job.
			}
		}
	}()
	return nil
}

func (l *jobListener) Close(context.Context) error {
	if l.conn != nil {
		_ = l.conn.Close() // It fails only when the connection is already lost.
		for range l.notifications {
		}
	}
	return nil
}

func (l *jobListener) Listen(ctx context.Context, topic string) error {
	return l.exec(ctx, "LISTEN "+pq.QuoteIdentifier(l.schema+"."+topic))
}

func (l *jobListener) Unlisten(ctx context.Context, topic string) error {
	return l.exec(ctx, "UNLISTEN "+pq.QuoteIdentifier(l.schema+"."+topic))
}

// Ping ignores cancellation, with which River interrupts it for a mere change of subscriptions.
func (l *jobListener) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	return l.exec(ctx, "")
}

// exec gives up the connection when ctx ends, which is the only way to stop waiting for a reply.
func (l *jobListener) exec(ctx context.Context, statement string) error {
	conn := l.conn
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_, err := conn.ExecSimpleQuery(statement)
	return orCancelled(ctx, err)
}

func (l *jobListener) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	select {
	case notification, open := <-l.notifications:
		if !open {
			return nil, l.conn.Err()
		}
		return &riverdriver.Notification{Topic: strings.TrimPrefix(notification.Channel, l.schema+"."), Payload: notification.Extra}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *jobListener) Schema() string { return l.schema }

// SetAfterConnectExec is a hook for River's own tests.
func (l *jobListener) SetAfterConnectExec(string) {}

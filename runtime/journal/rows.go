package journal

import (
	"context"
	"fmt"
	"math/bits"
	"strings"
	"sync"

	"github.com/google/uuid"

	"rouse/store"
)

// The statements of an append are plain SQL, as Ent takes longer to build them than SQLite to run them.
const (
	reserveSQL = `UPDATE conversations SET last_seq = last_seq + $1 WHERE id = $2 RETURNING last_seq`
	noticeSQL  = `UPDATE workspaces SET last_seq = last_seq + 1 WHERE id = $1 RETURNING last_seq`
	advanceSQL = `UPDATE runs SET last_seq = last_seq + $1 WHERE id = $2 AND epoch = $3 AND last_seq = $4`
)

// inserts has the statements for 1, 2, 4 and so on rows. Few sizes mean few statements to keep prepared.
type inserts []string

var (
	// SQLite slows down with the square of a statement's parameters. OR FAIL spares it a journal
	// for undoing the one statement, which is of no use: a failure undoes the whole transaction.
	sqliteInserts = sync.OnceValue(func() inserts { return newInserts("INSERT OR FAIL", 16) })
	// Postgres gains from few round trips.
	postgresInserts = sync.OnceValue(func() inserts { return newInserts("INSERT", 256) })
)

func newInserts(verb string, mostRows int) (statements inserts) {
	for size := 1; size <= mostRows; size *= 2 {
		rows := make([]string, size)
		for i := range rows {
			rows[i] = fmt.Sprintf("($1,$2,$3,$%d,$%d,$%d,$%d)", 4*i+4, 4*i+5, 4*i+6, 4*i+7)
		}
		statements = append(statements,
			verb+" INTO journal_entries (conversation_id, subject_id, at, conversation_seq, run_seq, kind, payload) VALUES "+strings.Join(rows, ","))
	}
	return statements
}

// largest returns the statement that takes the most of count rows.
func (all inserts) largest(count int) (statement string, rows int) {
	power := min(len(all), bits.Len(uint(count))) - 1
	return all[power], 1 << power
}

// reserve takes count numbers of a conversation, and returns the one before them.
func (j *Journal) reserve(ctx context.Context, conversationID uuid.UUID, count int) (before int, found bool, err error) {
	last, err := store.QuerySQL(ctx, j.db, func(seq *int) []any { return []any{seq} }, reserveSQL, count, conversationID)
	if len(last) == 0 {
		return 0, false, err
	}
	return last[0] - count, true, err
}

// nextNotice takes a workspace's next number. For one that is gone it fails as Ent does.
func (j *Journal) nextNotice(ctx context.Context, workspaceID uuid.UUID) (int, error) {
	last, err := store.QuerySQL(ctx, j.db, func(seq *int) []any { return []any{seq} }, noticeSQL, workspaceID)
	if err != nil {
		return 0, err
	} else if len(last) == 0 {
		_, err = j.db.Workspace.Get(ctx, workspaceID)
		return 0, err
	}
	return last[0], nil
}

// advance takes count numbers of a run, if it is still at the position.
func (j *Journal) advance(ctx context.Context, at Position, count int) (bool, error) {
	changed, err := j.db.ChangeSQL(ctx, advanceSQL, count, at.RunID, at.Epoch, at.LastSeq)
	return changed > 0, err
}

// insert stores events of one run that share a time.
func (j *Journal) insert(ctx context.Context, conversationID uuid.UUID, entries []Entry, payloads [][]byte) error {
	if len(entries) == 0 {
		return nil
	}
	statements := sqliteInserts
	if j.db.Shared() {
		statements = postgresInserts
	}
	args := []any{conversationID.String(), entries[0].SubjectID.String(), entries[0].At}
	for len(entries) > 0 {
		statement, size := statements().largest(len(entries))
		args = args[:3]
		for i, entry := range entries[:size] {
			args = append(args, int64(entry.ConversationSeq), int64(entry.RunSeq), string(entry.Event.Kind()), payloads[i])
		}
		if err := j.db.ExecSQL(ctx, statement, args...); err != nil {
			return err
		}
		entries, payloads = entries[size:], payloads[size:]
	}
	return nil
}

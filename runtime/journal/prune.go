package journal

import (
	"context"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/domainevent"
	"rouse/ent/journalentry"
	"rouse/ent/promptrecord"
	"rouse/ent/run"
	"rouse/ent/ticket"
	"rouse/ent/viewer"
	"rouse/ent/workspace"
	"rouse/fault"
)

// pruneBatch is how many rows one transaction removes, so that appends never wait long.
const pruneBatch = 500

// ErrPruned is what a reader gets in place of a gap.
var ErrPruned = fault.New(fault.Pruned,
	"retention has removed these events; follow a conversation or a workspace from its prunedSeq, and read a run's summary and reply")

// PruneConversations removes the steps from before a time, with the prompts of the runs among them. A stream only loses
// its beginning, up to the first step of a run that ended after that time. A conversation with an unfinished run loses
// nothing, since that run may go on from an earlier one.
func (j *Journal) PruneConversations(ctx context.Context, before time.Time) error {
	ctx = viewer.System(ctx)
	beginsBefore := func(s *sql.Selector) {
		first := sql.Table(journalentry.Table)
		s.Where(sql.Exists(sql.Select(first.C(journalentry.FieldID)).From(first).Where(sql.And(
			sql.ColumnsEQ(first.C(journalentry.FieldConversationID), s.C(conversation.FieldID)),
			sql.ExprP(journalentry.FieldConversationSeq+" = "+conversation.FieldPrunedSeq+" + 1"),
			sql.LT(first.C(journalentry.FieldAt), before.UTC()),
		))))
	}
	ids, err := j.db.Conversation.Query().Where(beginsBefore).IDs(ctx)
	if err != nil {
		return err
	}
	return j.inBatches(ctx, ids, func(ctx context.Context, id uuid.UUID) (int, error) { return j.pruneConversation(ctx, id, before) })
}

// inBatches repeats prune for each id, a transaction at a time, while it removes whole batches.
func (j *Journal) inBatches(ctx context.Context, ids []uuid.UUID, prune func(context.Context, uuid.UUID) (int, error)) error {
	for _, id := range ids {
		for count := pruneBatch; count == pruneBatch; {
			err := j.db.Tx(ctx, func(ctx context.Context) (err error) {
				count, err = prune(ctx, id)
				return ent.MaskNotFound(err)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *Journal) pruneConversation(ctx context.Context, id uuid.UUID, before time.Time) (int, error) {
	c, err := j.Lock(ctx, id)
	if err != nil {
		return 0, err
	}
	if busy, err := c.QueryRuns().Where(run.EndedAtIsNil()).Exist(ctx); busy || err != nil {
		return 0, err
	}
	recent, err := c.QueryRuns().Where(run.EndedAtGTE(before.UTC())).IDs(ctx)
	if err != nil {
		return 0, err
	}
	steps, err := j.db.JournalEntry.Query().Where(journalentry.ConversationID(id)).Order(journalentry.ByConversationSeq()).Limit(pruneBatch).
		Select(journalentry.FieldConversationSeq, journalentry.FieldSubjectID, journalentry.FieldRunSeq, journalentry.FieldAt).All(ctx)
	if err != nil {
		return 0, err
	}
	var count int
	var runIDs []uuid.UUID
	for _, step := range steps {
		if !step.At.Before(before) || slices.Contains(recent, step.SubjectID) {
			break
		}
		if count++; step.RunSeq > 0 && !slices.Contains(runIDs, step.SubjectID) {
			runIDs = append(runIDs, step.SubjectID)
		}
	}
	if count == 0 {
		return 0, nil
	}
	through := steps[count-1].ConversationSeq
	if err := j.db.Run.Update().Where(run.IDIn(runIDs...), run.EventsPrunedAtIsNil()).SetEventsPrunedAt(now()).Exec(ctx); err != nil {
		return 0, err
	}
	if _, err := j.db.PromptRecord.Delete().Where(promptrecord.RunIDIn(runIDs...)).Exec(ctx); err != nil {
		return 0, err
	}
	if _, err := j.db.JournalEntry.Delete().Where(journalentry.ConversationID(id), journalentry.ConversationSeqLTE(through)).Exec(ctx); err != nil {
		return 0, err
	}
	return count, j.db.Conversation.UpdateOneID(id).SetPrunedSeq(through).Exec(ctx)
}

// PruneWorkspaces removes the domain events from before a time. Two kinds leave the stream but keep their rows: those
// that say who has directed a conversation, and so whose credentials it may use, and those that say when a ticket changed.
func (j *Journal) PruneWorkspaces(ctx context.Context, before time.Time) error {
	ctx = viewer.System(ctx)
	ids, err := j.db.Workspace.Query().Where(sql.FieldsLT(workspace.FieldPrunedSeq, workspace.FieldLastSeq)).IDs(ctx)
	if err != nil {
		return err
	}
	return j.inBatches(ctx, ids, func(ctx context.Context, id uuid.UUID) (int, error) { return j.pruneWorkspace(ctx, id, before) })
}

func (j *Journal) pruneWorkspace(ctx context.Context, id uuid.UUID, before time.Time) (int, error) {
	w, err := j.db.Workspace.Get(ctx, id)
	if err != nil {
		return 0, err
	}
	remaining := domainevent.And(domainevent.WorkspaceID(id), domainevent.SeqGT(w.PrunedSeq))
	oldest, err := j.db.DomainEvent.Query().Where(remaining).Order(domainevent.BySeq()).Limit(pruneBatch).
		Select(domainevent.FieldSeq, domainevent.FieldAt).All(ctx)
	if kept := slices.IndexFunc(oldest, func(e *ent.DomainEvent) bool { return !e.At.Before(before) }); kept >= 0 {
		oldest = oldest[:kept]
	}
	if err != nil || len(oldest) == 0 {
		return 0, err
	}
	through := oldest[len(oldest)-1].Seq
	if err := j.db.Workspace.Update().Where(workspace.ID(id), workspace.PrunedSeqLT(through)).SetPrunedSeq(through).Exec(ctx); err != nil {
		return 0, err
	}
	ofNoTicket := func(s *sql.Selector) {
		s.Where(sql.NotIn(s.C(domainevent.FieldSubjectID), sql.Select(ticket.FieldID).From(sql.Table(ticket.Table)).Where(sql.EQ(ticket.FieldWorkspaceID, id))))
	}
	_, err = j.db.DomainEvent.Delete().Where(remaining, domainevent.SeqLTE(through), domainevent.TypeNEQ(string(ConversationChanged)), ofNoTicket).Exec(ctx)
	return len(oldest), err
}

// The next three say why a read found nothing after a number: the stream is deleted, pruned or has no more.
// They come after that read, and a stream is marked in the commit that prunes it, so they miss no pruning.

func (j *Journal) runExists(ctx context.Context, id uuid.UUID, after int) (bool, error) {
	r, err := j.db.Run.Query().Where(run.ID(id)).Select(run.FieldEventsPrunedAt, run.FieldLastSeq).Only(ctx)
	if err == nil && r.EventsPrunedAt != nil && after < r.LastSeq {
		err = ErrPruned
	}
	return err == nil, ent.MaskNotFound(err)
}

func (j *Journal) conversationExists(ctx context.Context, id uuid.UUID, after int) (bool, error) {
	c, err := j.db.Conversation.Query().Where(conversation.ID(id)).Select(conversation.FieldPrunedSeq).Only(ctx)
	if err == nil && after < c.PrunedSeq {
		err = ErrPruned
	}
	return err == nil, ent.MaskNotFound(err)
}

func (j *Journal) workspaceExists(ctx context.Context, id uuid.UUID, after int) (bool, error) {
	w, err := j.db.Workspace.Query().Where(workspace.ID(id)).Select(workspace.FieldPrunedSeq).Only(ctx)
	if err == nil && after < w.PrunedSeq {
		err = ErrPruned
	}
	return err == nil, ent.MaskNotFound(err)
}

// gapless refuses a page that does not follow its cursor number by number.
func gapless[T any](page []T, after int, number func(T) int) ([]T, error) {
	if len(page) > 0 && number(page[len(page)-1]) != after+len(page) {
		return nil, ErrPruned
	}
	return page, nil
}

// pruned is the stream of a cursor that is known to be too old, whatever a tail still holds.
func pruned[T any](yield func(T, error) bool) { yield(*new(T), ErrPruned) }

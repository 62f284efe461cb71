package journal

import (
	"context"
	"iter"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/domainevent"
	"rouse/ent/journalentry"
	"rouse/ent/viewer"
	"rouse/runtime/event"
)

// FollowRun yields each event numbered above after, once and in order, and ends after Done.
func (j *Journal) FollowRun(ctx context.Context, r *ent.Run, after int) iter.Seq2[Entry, error] {
	s := stream[Entry]{
		id: r.ID, topic: conversationTopic(r.ConversationID),
		read:   func(ctx context.Context, after int) ([]Entry, error) { return j.readRun(ctx, r.ID, after) },
		exists: func(ctx context.Context, after int) (bool, error) { return j.runExists(ctx, r.ID, after) },
	}
	if r.EventsPrunedAt != nil && after < r.LastSeq {
		return pruned[Entry]
	}
	return func(yield func(Entry, error) bool) {
		if r.EventsPrunedAt != nil {
			return
		}
		// The newest stored event is read even if it was seen, since it may be Done.
		for entry, err := range j.entries.follow(ctx, j.db, s, min(after, max(r.LastSeq-1, 0))) {
			if (err != nil || entry.RunSeq > after) && !yield(entry, err) {
				return
			}
			if _, done := entry.Event.(event.Done); done {
				return
			}
		}
	}
}

// FollowConversation yields each step numbered above after, once and in order, until the conversation is deleted.
func (j *Journal) FollowConversation(ctx context.Context, c *ent.Conversation, after int) iter.Seq2[Entry, error] {
	s := stream[Entry]{
		id: c.ID, topic: conversationTopic(c.ID),
		read: func(ctx context.Context, after int) ([]Entry, error) {
			query := j.db.JournalEntry.Query().
				Where(journalentry.ConversationID(c.ID), journalentry.ConversationSeqGT(after)).Order(journalentry.ByConversationSeq())
			return readEntries(ctx, query, after, func(e Entry) int { return e.ConversationSeq })
		},
		exists: func(ctx context.Context, after int) (bool, error) { return j.conversationExists(ctx, c.ID, after) },
	}
	if after < c.PrunedSeq {
		return pruned[Entry]
	}
	return skip(j.entries.follow(ctx, j.db, s, min(after, c.LastSeq)), after-c.LastSeq)
}

// FollowWorkspace yields each domain event numbered above after, once and in order, until the workspace is deleted.
func (j *Journal) FollowWorkspace(ctx context.Context, w *ent.Workspace, after int) iter.Seq2[Notice, error] {
	s := stream[Notice]{
		id: w.ID, topic: workspaceTopic(w.ID),
		read:   func(ctx context.Context, after int) ([]Notice, error) { return j.readNotices(ctx, w.ID, after) },
		exists: func(ctx context.Context, after int) (bool, error) { return j.workspaceExists(ctx, w.ID, after) },
	}
	if after < w.PrunedSeq {
		return pruned[Notice]
	}
	return skip(j.notices.follow(ctx, j.db, s, min(after, w.LastSeq)), after-w.LastSeq)
}

// skip serves a cursor that is ahead of its stream.
func skip[T any](items iter.Seq2[T, error], count int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		left := count
		for item, err := range items {
			if left--; (err != nil || left < 0) && !yield(item, err) {
				return
			}
		}
	}
}

// Stored yields the events of a run that are numbered above after and are stored by now.
func (j *Journal) Stored(ctx context.Context, runID uuid.UUID, after int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for ; ; after += pageSize {
			page, err := j.readRun(viewer.System(ctx), runID, after)
			if err == nil && len(page) == 0 {
				_, err = j.runExists(viewer.System(ctx), runID, after)
			}
			if err != nil {
				yield(Entry{}, err)
				return
			}
			for _, entry := range page {
				if !yield(entry, nil) {
					return
				}
			}
			if len(page) < pageSize {
				return
			}
		}
	}
}

// Deleted wakes the followers of deleted conversations or workspaces, once ctx's transaction commits.
func (j *Journal) Deleted(ctx context.Context, conversationIDs []uuid.UUID, workspaceIDs ...uuid.UUID) {
	for _, id := range conversationIDs {
		j.db.Notify(ctx, conversationTopic(id))
	}
	for _, id := range workspaceIDs {
		j.db.Notify(ctx, workspaceTopic(id))
	}
}

// Purge removes the entries of a deleted conversation.
func (j *Journal) Purge(ctx context.Context, conversationID uuid.UUID) error {
	_, err := j.db.JournalEntry.Delete().Where(journalentry.ConversationID(conversationID)).Exec(viewer.System(ctx))
	return err
}

func (j *Journal) readRun(ctx context.Context, runID uuid.UUID, after int) ([]Entry, error) {
	query := j.db.JournalEntry.Query().Where(journalentry.SubjectID(runID), journalentry.RunSeqGT(after)).Order(journalentry.ByRunSeq())
	return readEntries(ctx, query, after, func(e Entry) int { return e.RunSeq })
}

func readEntries(ctx context.Context, query *ent.JournalEntryQuery, after int, number func(Entry) int) ([]Entry, error) {
	rows, err := query.Limit(pageSize).All(ctx)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(rows))
	for i, row := range rows {
		if entries[i], err = entryOf(row); err != nil {
			return nil, err
		}
	}
	return gapless(entries, after, number)
}

func (j *Journal) readNotices(ctx context.Context, workspaceID uuid.UUID, after int) ([]Notice, error) {
	rows, err := j.db.DomainEvent.Query().Where(domainevent.WorkspaceID(workspaceID), domainevent.SeqGT(after)).
		Order(domainevent.BySeq()).Limit(pageSize).All(ctx)
	if err != nil {
		return nil, err
	}
	notices := make([]Notice, len(rows))
	for i, row := range rows {
		notices[i] = Notice{Seq: row.Seq, At: row.At.UTC(), Type: NoticeType(row.Type), SubjectID: row.SubjectID, Data: row.Data}
	}
	return gapless(notices, after, func(n Notice) int { return n.Seq })
}

package journal

import (
	"context"
	"iter"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/domainevent"
	"rouse/ent/journalentry"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/ent/workspace"
	"rouse/runtime/event"
)

// FollowRun yields each event numbered above after, once and in order, and ends after Done.
func (j *Journal) FollowRun(ctx context.Context, r *ent.Run, after int) iter.Seq2[Entry, error] {
	s := stream[Entry]{
		id: r.ID, topic: conversationTopic(r.ConversationID),
		read:   func(ctx context.Context, after int) ([]Entry, error) { return j.readRun(ctx, r.ID, after) },
		exists: func(ctx context.Context) (bool, error) { return j.db.Run.Query().Where(run.ID(r.ID)).Exist(ctx) },
	}
	return func(yield func(Entry, error) bool) {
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
			return readEntries(ctx, j.db.JournalEntry.Query().
				Where(journalentry.ConversationID(c.ID), journalentry.ConversationSeqGT(after)).Order(journalentry.ByConversationSeq()))
		},
		exists: func(ctx context.Context) (bool, error) {
			return j.db.Conversation.Query().Where(conversation.ID(c.ID)).Exist(ctx)
		},
	}
	return skip(j.entries.follow(ctx, j.db, s, min(after, c.LastSeq)), after-c.LastSeq)
}

// FollowWorkspace yields each domain event numbered above after, once and in order, until the workspace is deleted.
func (j *Journal) FollowWorkspace(ctx context.Context, w *ent.Workspace, after int) iter.Seq2[Notice, error] {
	s := stream[Notice]{
		id: w.ID, topic: workspaceTopic(w.ID),
		read: func(ctx context.Context, after int) ([]Notice, error) { return j.readNotices(ctx, w.ID, after) },
		exists: func(ctx context.Context) (bool, error) {
			return j.db.Workspace.Query().Where(workspace.ID(w.ID)).Exist(ctx)
		},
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
	return readEntries(ctx, j.db.JournalEntry.Query().
		Where(journalentry.SubjectID(runID), journalentry.RunSeqGT(after)).Order(journalentry.ByRunSeq()))
}

func readEntries(ctx context.Context, query *ent.JournalEntryQuery) ([]Entry, error) {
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
	return entries, nil
}

func (j *Journal) readNotices(ctx context.Context, workspaceID uuid.UUID, after int) ([]Notice, error) {
	rows, err := j.db.DomainEvent.Query().Where(domainevent.WorkspaceID(workspaceID), domainevent.SeqGT(after)).
		Order(domainevent.BySeq()).Limit(pageSize).All(ctx)
	notices := make([]Notice, len(rows))
	for i, row := range rows {
		notices[i] = Notice{Seq: row.Seq, At: row.At.UTC(), Type: NoticeType(row.Type), SubjectID: row.SubjectID, Data: row.Data}
	}
	return notices, err
}

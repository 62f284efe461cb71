package notebook

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/message"
	"rouse/ent/viewer"
	"rouse/fault"
)

const (
	// keptMessages is how many of the newest messages are never folded.
	keptMessages = 4
	// A summary draws on the newest maxRead messages that it folds, and on the oldest one.
	maxRead  = 200
	readPage = 25
)

// Compact carries out /compact, which calls no model and deletes no message. The transaction in ctx holds the lock that returned locked.
func (s *Service) Compact(ctx context.Context, locked *ent.Conversation, userID *uuid.UUID, note string) (notice string, err error) {
	if err := viewer.Require(ctx, locked.WorkspaceID, domain.RoleMember); err != nil {
		return "", err
	}
	ctx = viewer.System(ctx)
	if note = oneLine(note); length(note) > maxNote {
		return "", fault.New(fault.LimitExceeded, "the note is limited to %d characters", maxNote)
	}
	unfolded := s.db.Message.Query().Where(message.ConversationID(locked.ID))
	if locked.SummarizedThroughID != nil {
		unfolded.Where(message.IDGT(*locked.SummarizedThroughID))
	}
	newest, err := unfolded.Clone().Order(ent.Desc(message.FieldID)).Limit(keptMessages + 1).IDs(ctx)
	if err != nil {
		return "", err
	}
	d := digest{note: note}
	if locked.HistorySummary != nil {
		d.earlier = *locked.HistorySummary
	}
	update := s.db.Conversation.UpdateOneID(locked.ID)
	switch {
	case len(newest) > keptMessages:
		through := newest[keptMessages]
		if err := d.read(ctx, unfolded.Where(message.IDLTE(through))); err != nil {
			return "", err
		}
		update.SetSummarizedThroughID(through).SetCompactedAt(time.Now().UTC())
		notice = fmt.Sprintf("Folded all but the newest %d messages into a summary. The messages are still stored.", keptMessages)
	case note != "":
		notice = "There are no older messages to fold. The note is now in the summary."
	default:
		return "There are no older messages to fold.", nil
	}
	return notice, s.save(ctx, update.SetHistorySummary(d.String()), "compacted", userID)
}

// read takes an excerpt of a bounded number of the messages, which must not be none.
func (d *digest) read(ctx context.Context, folded *ent.MessageQuery) error {
	before := uuid.Max
	for len(d.excerpts) < maxRead {
		page, err := folded.Clone().Where(message.IDLT(before)).WithUser().WithAgent().Order(ent.Desc(message.FieldID)).Limit(readPage).All(ctx)
		if err != nil {
			return err
		}
		for _, m := range page {
			d.excerpts, before = append(d.excerpts, excerptOf(m)), m.ID
		}
		if len(page) < readPage {
			break
		}
	}
	oldest, err := folded.Where(message.IDLT(before)).WithUser().WithAgent().Order(message.ByID()).First(ctx)
	if err == nil {
		d.excerpts, d.partial = append(d.excerpts, excerptOf(oldest)), true
	}
	slices.Reverse(d.excerpts)
	return ent.MaskNotFound(err)
}

// Package question lets a running agent ask a person, and wait. A question is stored before
// anyone sees it, and any node can take its answer.
package question

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	row "rouse/ent/question"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/runtime/tool"
	"rouse/store"
)

// maxAnswerBytes lets an answer reach the model whole, as a tool's result.
const maxAnswerBytes = tool.MaxOutput - 2000

// Service stores questions and their answers.
type Service struct {
	db      *store.DB
	journal *journal.Journal
}

// New returns a node's service.
func New(db *store.DB, log *journal.Journal) *Service { return &Service{db: db, journal: log} }

var pending = row.StatusEQ(domain.QuestionPending)

func topic(id uuid.UUID) string { return "question:" + id.String() }

// Answer gives the viewer's answer. The first one stands, and giving it again changes nothing.
func (s *Service) Answer(ctx context.Context, id uuid.UUID, answer string) (*ent.Question, error) {
	asked, err := s.db.Question.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, asked.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	switch {
	case strings.TrimSpace(answer) == "":
		return nil, fault.New(fault.BadInput, "the answer is empty")
	case len(answer) > maxAnswerBytes:
		return nil, fault.New(fault.LimitExceeded, "an answer may have at most %d bytes", maxAnswerBytes)
	case answer != tool.Clean(answer):
		return nil, fault.New(fault.BadInput, "an answer must be UTF-8 with no NUL")
	}
	if time.Now().Before(asked.ExpiresAt) {
		_, err = s.settle(ctx, &answer, &viewer.From(ctx).UserID, asked)
	} else {
		_, err = s.settle(ctx, nil, nil, asked)
	}
	if err != nil {
		return nil, err
	}
	if asked, err = s.db.Question.Get(ctx, id); err == nil && (asked.Answer == nil || *asked.Answer != answer) {
		return nil, fault.New(fault.Conflict, "the question is %s already", strings.ToLower(string(asked.Status)))
	}
	return asked, err
}

// AnswerWith answers a run's oldest open question with a person's message, and is false if there is none, or the
// message is too long for an answer. The transaction in ctx holds the conversation's lock. It is for the server.
func (s *Service) AnswerWith(ctx context.Context, runID uuid.UUID, said *ent.Message) (bool, error) {
	if len(said.Text) > maxAnswerBytes {
		return false, nil
	}
	open, err := s.db.Question.Query().Where(row.RunID(runID), pending, row.ExpiresAtGT(time.Now().UTC())).
		Order(row.ByID()).Limit(1).All(viewer.System(ctx))
	if err != nil || len(open) == 0 {
		return false, err
	}
	return s.settle(ctx, &said.Text, said.UserID, open...)
}

// ExpireAll ends a run's open questions, in the transaction that closes it. It is for the server.
func (s *Service) ExpireAll(ctx context.Context, runID uuid.UUID) error {
	open, err := s.db.Question.Query().Where(row.RunID(runID), pending).Order(row.ByID()).All(viewer.System(ctx))
	if err != nil || len(open) == 0 {
		return err
	}
	_, err = s.settle(ctx, nil, nil, open...)
	return err
}

// settle answers questions, or with no answer expires them. It is false if none was still pending.
func (s *Service) settle(ctx context.Context, answer *string, by *uuid.UUID, questions ...*ent.Question) (changed bool, err error) {
	status := domain.QuestionExpired
	if answer != nil {
		status = domain.QuestionAnswered
	}
	err = s.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		var settled []*ent.Question
		for _, asked := range questions {
			count, err := s.db.Question.Update().Where(row.ID(asked.ID), pending).
				SetStatus(status).SetNillableAnswer(answer).SetNillableAnsweredByID(by).Save(ctx)
			if err != nil {
				return err
			} else if count > 0 {
				settled = append(settled, asked)
			}
		}
		changed = len(settled) > 0
		// Publishing locks the workspace, which comes after every question.
		for _, asked := range settled {
			s.db.Notify(ctx, topic(asked.ID))
			facts := map[string]any{"runID": asked.RunID, "status": status, "userID": by}
			if err := s.journal.Publish(ctx, asked.WorkspaceID, journal.QuestionSettled, asked.ID, facts); err != nil {
				return err
			}
		}
		return nil
	})
	return changed, err
}

package question

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"rouse/domain"
	"rouse/ent"
	row "rouse/ent/question"
	"rouse/ent/viewer"
	"rouse/runtime/event"
	"rouse/runtime/internal/held"
	"rouse/runtime/journal"
	"rouse/runtime/tool"
	"rouse/store"
)

const (
	defaultWaitMinutes = 30
	maxWaitMinutes     = 24 * 60
	maxQuestionBytes   = 10_000
	maxOptions         = 20
	maxOptionBytes     = 500
	// maxLabelBytes is how much of the question a blocked run shows.
	maxLabelBytes = 200
)

// Asker is the run that asks.
type Asker struct {
	Run  *ent.Run
	Sink event.Sink
	// Redact removes the run's secrets from text.
	Redact func(string) string
	// Wait shows the run as BLOCKED on what, and excuses its silence, until done is called.
	Wait func(what string) (done func())
}

type arguments struct {
	Question    string   `json:"question" jsonschema_description:"One question, with all that is needed to answer it."`
	Options     []string `json:"options,omitempty" jsonschema_description:"Up to 20 short answers to choose from. The person may give another."`
	WaitMinutes int      `json:"wait_minutes,omitempty" jsonschema_description:"How long to wait: 30 by default, at most 1440."`
}

// Tool is ask_user.
func (s *Service) Tool(asker Asker) tool.Tool {
	return tool.New(tool.Spec[arguments]{
		Name:        "ask_user",
		Description: "Ask the people in this conversation a question, and wait for the answer. Use it for a decision or a fact that you cannot find yourself.",
		ReadOnly:    true,
		Run: func(ctx context.Context, a arguments, _ func(string)) tool.Result {
			if problem := a.problem(); problem != "" {
				return tool.Errorf("%s", problem)
			}
			settled, err := s.ask(viewer.System(ctx), asker, a)
			switch {
			case err == nil && settled.Answer != nil:
				return tool.Result{Output: answerer(settled) + " answered:\n" + *settled.Answer}
			case ctx.Err() != nil:
				return tool.Errorf("The question was withdrawn before anyone answered.")
			case err != nil:
				return tool.Errorf("The server failed to put the question. Try again, or go on with your best judgement.")
			}
			return tool.Result{Output: "Nobody answered in time. Go on with your best judgement, and say in your reply what you assumed."}
		},
	})
}

func (a arguments) problem() string {
	blank := func(text string) bool { return strings.TrimSpace(text) == "" }
	switch {
	case blank(a.Question) || len(a.Question) > maxQuestionBytes:
		return fmt.Sprintf("The question must have from 1 to %d bytes.", maxQuestionBytes)
	case len(a.Options) > maxOptions:
		return fmt.Sprintf("There may be at most %d options.", maxOptions)
	case slices.ContainsFunc(a.Options, func(option string) bool { return blank(option) || len(option) > maxOptionBytes }):
		return fmt.Sprintf("Each option must have from 1 to %d bytes.", maxOptionBytes)
	case a.WaitMinutes < 0 || a.WaitMinutes > maxWaitMinutes:
		return fmt.Sprintf("wait_minutes must be from 1 to %d.", maxWaitMinutes)
	}
	return ""
}

func answerer(settled *ent.Question) string {
	if person := settled.Edges.AnsweredBy; person != nil {
		return person.Name
	}
	return "A member"
}

// ask returns the question once it is no longer pending.
func (s *Service) ask(ctx context.Context, asker Asker, a arguments) (*ent.Question, error) {
	asked, err := s.save(ctx, asker, a)
	if err != nil {
		return nil, err
	}
	defer asker.Wait("an answer to: " + tool.Head(strings.Join(strings.Fields(asked.Text), " "), maxLabelBytes))()
	lines := append([]string{asked.Text}, asked.Options...)
	// A sink that fails ends the run, and so the wait.
	_ = asker.Sink.Emit(event.Debug{Topic: event.TopicQuestion, Message: strings.Join(lines, "\n- ")})
	return s.await(ctx, asked)
}

func (s *Service) save(ctx context.Context, asker Asker, a arguments) (asked *ent.Question, err error) {
	options := make([]string, len(a.Options))
	for i, option := range a.Options {
		options[i] = tool.Clean(asker.Redact(option))
	}
	r, wait := asker.Run, time.Duration(cmp.Or(a.WaitMinutes, defaultWaitMinutes))*time.Minute
	err = held.Tx(ctx, s.db, s.journal, r, func(ctx context.Context) error {
		asked, err = s.db.Question.Create().SetWorkspaceID(r.WorkspaceID).SetRunID(r.ID).SetText(tool.Clean(asker.Redact(a.Question))).
			SetOptions(options).SetStatus(domain.QuestionPending).SetExpiresAt(time.Now().UTC().Add(wait)).Save(ctx)
		if err != nil {
			return err
		}
		return s.journal.Publish(ctx, r.WorkspaceID, journal.QuestionAsked, asked.ID, map[string]any{"runID": r.ID, "status": asked.Status})
	})
	return asked, err
}

// await expires the question when its time runs out or ctx ends, so that nobody answers an agent that no longer listens.
func (s *Service) await(ctx context.Context, asked *ent.Question) (*ent.Question, error) {
	watch := s.db.Watch(topic(asked.ID))
	defer watch.Close()
	waiting, cancel := context.WithDeadline(ctx, asked.ExpiresAt)
	defer cancel()
	ctx = context.WithoutCancel(ctx)
	for {
		changed := watch.Changed()
		current, err := s.db.Question.Query().Where(row.ID(asked.ID)).WithAnsweredBy().Only(ctx)
		if err == nil && current.Status != domain.QuestionPending || err != nil && !store.Transient(err) {
			return current, err
		}
		select {
		case <-changed:
		case <-waiting.Done():
			if _, err := s.settle(ctx, nil, nil, asked); err != nil {
				return nil, err
			}
		}
	}
}

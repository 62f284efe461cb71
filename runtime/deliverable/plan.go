package deliverable

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/plan"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/runtime/space"
)

const planDescription = "Hand in your plan for a person to approve: a goal, and up to 100 steps that may depend on each other. " +
	"A plan that is only written in a reply does not count. Calling again replaces the plan."

type planArguments struct {
	Goal  string `json:"goal" jsonschema_description:"What the plan is to achieve."`
	Steps []step `json:"steps"`
}

type step domain.PlanStep

func (s *step) UnmarshalJSON(data []byte) error { return decodeStrictly(data, (*domain.PlanStep)(s)) }

// checkSteps returns the steps in the order of their dependencies.
func checkSteps(f *form, given []step) (ordered []domain.PlanStep) {
	if !f.count("steps", len(given), 1, maxNodes) {
		return nil
	}
	g := graph{form: f, kind: "step"}
	steps := make([]domain.PlanStep, len(given))
	for i, s := range given {
		at := fmt.Sprintf("steps[%d].", i)
		steps[i] = domain.PlanStep{
			Key: f.line(at+"key", s.Key, maxKey), Title: f.line(at+"title", s.Title, maxTitle),
			Detail: f.optional(at+"detail", s.Detail, maxText), DependsOn: f.keys(at+"depends_on", s.DependsOn),
		}
		g.add(steps[i].Key)
	}
	for i, s := range steps {
		g.waitsFor[i] = g.find(i, "depends_on", s.DependsOn...)
	}
	for _, i := range g.order("take one of these out of depends_on") {
		ordered = append(ordered, steps[i])
	}
	return ordered
}

func (d desk) submitPlan(ctx context.Context, arguments planArguments) (string, error) {
	f := d.form()
	goal, steps := f.required("goal", arguments.Goal, maxText), checkSteps(f, arguments.Steps)
	if f.err != nil {
		return "", f.err
	}
	return "The plan is submitted, and waits for a person's decision. Do not carry it out: sum it up briefly, and stop.",
		d.whileHeld(ctx, func(ctx context.Context) error { return d.storePlan(ctx, goal, steps) })
}

func (d desk) storePlan(ctx context.Context, goal string, steps []domain.PlanStep) error {
	facts := map[string]any{"conversationID": d.Run.ConversationID, "runID": d.Run.ID, "status": domain.PlanProposed}
	switch own, err := d.db.Plan.Query().Where(plan.RunID(d.Run.ID)).Only(ctx); {
	case ent.IsNotFound(err):
	case err != nil:
		return err
	case own.DecidedAt != nil:
		return fault.New(fault.Conflict, "a person has %s this run's plan already; say in your reply what you would change", lower(own.Status))
	default:
		// The replacement gets an id of its own, so that nobody approves steps that they have not read.
		if err := d.db.Plan.DeleteOne(own).Exec(ctx); err != nil {
			return err
		}
		facts["replaces"] = own.ID
	}
	open, err := d.db.Plan.Query().Where(plan.ConversationID(d.Run.ConversationID), plan.StatusEQ(domain.PlanProposed)).All(ctx)
	if err != nil {
		return err
	}
	created, err := d.db.Plan.Create().SetWorkspaceID(d.Run.WorkspaceID).SetConversationID(d.Run.ConversationID).SetRunID(d.Run.ID).
		SetGoal(goal).SetSteps(steps).SetStatus(domain.PlanProposed).Save(ctx)
	if err != nil {
		return err
	}
	for _, earlier := range open {
		if _, err := d.settlePlan(ctx, d.db.Plan.UpdateOne(earlier).SetStatus(domain.PlanSuperseded)); err != nil {
			return err
		}
	}
	return d.journal.Publish(ctx, d.Run.WorkspaceID, journal.PlanSubmitted, created.ID, facts)
}

// ApprovedPlan returns the conversation's latest approved plan, or nil. It is for the server.
func (s *Service) ApprovedPlan(ctx context.Context, conversationID uuid.UUID) (*ent.Plan, error) {
	latest, err := s.db.Plan.Query().Where(plan.ConversationID(conversationID), plan.StatusEQ(domain.PlanApproved)).
		Order(ent.Desc(plan.FieldID)).First(viewer.System(ctx))
	return latest, ent.MaskNotFound(err)
}

// DecidePlan gives the viewer's answer. The first one stands, and repeating it changes nothing.
// Approval returns the space to CHAT.
func (s *Service) DecidePlan(ctx context.Context, id uuid.UUID, approve bool) (*ent.Plan, error) {
	seen, err := s.db.Plan.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, seen.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	person := viewer.From(ctx)
	if person.IsSystem() {
		return nil, fault.New(fault.Forbidden, "only a person can decide on a plan")
	}
	answer := domain.PlanRejected
	if approve {
		answer = domain.PlanApproved
	}
	var decided *ent.Plan
	err = s.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		locked, err := s.journal.Lock(ctx, seen.ConversationID)
		if err != nil {
			return err
		}
		if decided, err = s.db.Plan.Get(ctx, id); err != nil || decided.Status == answer {
			return err
		}
		if decided.Status != domain.PlanProposed {
			return fault.New(fault.Conflict, "the plan is %s already", lower(decided.Status))
		}
		if approve {
			if err := space.SetMode(ctx, s.db, locked, domain.ModeChat); err != nil {
				return err
			}
		}
		decided, err = s.settlePlan(ctx, s.db.Plan.UpdateOneID(id).SetStatus(answer).SetDecidedByID(person.UserID).SetDecidedAt(time.Now().UTC()))
		return err
	})
	if err != nil {
		return nil, err
	}
	return decided, nil
}

func (s *Service) settlePlan(ctx context.Context, update *ent.PlanUpdateOne) (*ent.Plan, error) {
	settled, err := update.Save(ctx)
	if err != nil {
		return nil, err
	}
	facts := map[string]any{"conversationID": settled.ConversationID, "runID": settled.RunID, "status": settled.Status, "userID": settled.DecidedByID}
	return settled, s.journal.Publish(ctx, settled.WorkspaceID, journal.PlanDecided, settled.ID, facts)
}

func lower(status domain.PlanStatus) string { return strings.ToLower(string(status)) }

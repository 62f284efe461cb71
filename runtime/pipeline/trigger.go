package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/pipelinerun"
	"rouse/runtime/pipeline/expr"
	"rouse/runtime/tool"
)

// firing is one occasion on which a pipeline may start by itself.
type firing struct {
	kind domain.TriggerKind
	// triggers are those of the pipeline's that the occasion concerns.
	triggers []domain.PipelineTrigger
	// key makes it start the pipeline once.
	key   string
	input json.RawMessage
	origin
}

// fire returns the run that a firing has started, now or before, or nil if no condition holds.
// One that must not start it leaves a cancelled run with no steps, whose failure says why.
func (s *Service) fire(ctx context.Context, p *ent.Pipeline, f firing) (r *ent.PipelineRun, dropped bool, err error) {
	if r, err = s.runWithKey(ctx, p.ID, f.key); r != nil || err != nil {
		return r, false, err
	}
	wanted, why := f.wanted()
	if !wanted && why == "" {
		return nil, false, nil
	}
	if slices.Contains(f.lineage, p.ID) {
		// A run causes many events, and one record is enough for them all.
		f.key, why = "loop:"+f.pipelineRunID.String(), "one of its own runs led to the event"
	} else if wanted {
		if why, err = s.refuseFiring(ctx, p, f); err != nil {
			return nil, false, err
		}
	}
	create := s.newRun(p, f.kind, f.input).SetNillableCallerID(p.SavedByID).SetNillableCausedByID(f.runID).SetHops(f.hops).SetLineage(f.lineage)
	if why == "" {
		r, err = s.begin(ctx, create.SetTriggerKey(f.key))
		return r, false, err
	}
	// The firing's own key stays free, so that a webhook's sender can try again.
	key := "dropped:" + f.key
	if r, err = s.runWithKey(ctx, p.ID, key); r != nil || err != nil {
		return r, true, err
	}
	r, err = create.SetTriggerKey(key).SetStatus(domain.PipelineCancelled).SetEndedAt(now()).
		SetFailure("The trigger was dropped: " + tool.Head(tool.Clean(why), maxReasonBytes) + ".").Save(ctx)
	if err != nil {
		return nil, false, err
	}
	return r, true, s.announceRun(ctx, r, true)
}

// wanted reports whether any trigger's condition holds. If none does, broken tells of one that has no answer.
func (f firing) wanted() (_ bool, broken string) {
	for _, t := range f.triggers {
		holds, err := conditionHolds(t.If, expr.Scope{Input: f.input})
		if holds {
			return true, ""
		} else if err != nil {
			broken = cmp.Or(broken, "its condition could not be evaluated: "+err.Error())
		}
	}
	return false, broken
}

// refuseFiring says why a firing must not start a run, and otherwise nothing.
func (s *Service) refuseFiring(ctx context.Context, p *ent.Pipeline, f firing) (string, error) {
	if limit := s.dispatcher.MaxHops(); f.hops > limit {
		return fmt.Sprintf("agents and pipelines have caused %d wakes in a row with no person among them, which is the limit", limit), nil
	}
	if admin, err := s.holds(ctx, p.SavedByID, p.WorkspaceID, domain.RoleAdmin); !admin {
		return "the person who saved the pipeline is no longer an admin, so an admin must save it again", err
	}
	if f.kind == domain.TriggerCron {
		if overlaps, err := s.underWay(p.ID).Where(pipelinerun.TriggerEQ(domain.TriggerCron)).Exist(ctx); overlaps || err != nil {
			return "the run of an earlier tick is still under way", err
		}
	}
	if count, err := s.underWay(p.ID).Count(ctx); count >= maxUnderWay || err != nil {
		return fmt.Sprintf("the pipeline has %d runs under way, which is the limit", maxUnderWay), err
	}
	return "", nil
}

func triggersOf(p *ent.Pipeline, kind domain.TriggerKind) []domain.PipelineTrigger {
	return slices.DeleteFunc(slices.Clone(p.Definition.Triggers), func(t domain.PipelineTrigger) bool { return t.Kind != kind })
}

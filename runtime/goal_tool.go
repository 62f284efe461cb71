package runtime

import (
	"context"

	"rouse/domain"
	"rouse/runtime/check"
	"rouse/runtime/tool"
)

const (
	completeGoalName    = "complete_goal"
	maxGoalSummaryBytes = 64 << 10
)

type completeGoalArguments struct {
	Summary string `json:"summary" jsonschema_description:"What was achieved, and how you checked it."`
}

func (e *execution) completeGoalTool() tool.Tool {
	return tool.New(tool.Spec[completeGoalArguments]{
		Name:        completeGoalName,
		Description: "Declare the goal met, so that no further segment starts. Call it only once you have verified all of it.",
		Run: func(ctx context.Context, arguments completeGoalArguments, _ func(string)) tool.Result {
			summary := e.clean(arguments.Summary)
			err := check.Text("summary", summary, maxGoalSummaryBytes)
			if err == nil && e.isVerified() {
				e.goalClaim.Store(&summary)
				e.markProductive()
				return tool.Result{Output: "The goal will be recorded as met if the server's checks pass once you have finished. End with your report."}
			} else if err == nil {
				err = e.meetGoal(ctx, summary)
			}
			if err != nil {
				return e.toolFailure(err)
			}
			e.markProductive()
			return tool.Result{Output: "The goal is recorded as met. End with your report."}
		},
	})
}

func (e *execution) meetGoal(ctx context.Context, summary string) error {
	return e.whileHeld(ctx, func(ctx context.Context) error {
		g, err := e.db.Goal.Get(ctx, *e.run.GoalID)
		if err != nil {
			return err
		} else if isOver(g) {
			return alreadyOr(g, domain.GoalMet)
		}
		return e.setGoalStatus(ctx, g, domain.GoalMet, summary)
	})
}

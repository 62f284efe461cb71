package deliverable

import (
	"context"
	"math"

	"rouse/domain"
	"rouse/ent/finding"
	"rouse/fault"
)

const (
	maxFindings = 200

	findingDescription = "Record one problem that your review found. Make one call for each problem."
	verdictDescription = "Give your review's conclusion, once you have recorded what you found. Calling again replaces it."
)

type findingArguments struct {
	Severity string `json:"severity" jsonschema:"enum=BLOCKER,enum=MAJOR,enum=MINOR,enum=NIT" jsonschema_description:"BLOCKER must not be merged; NIT is a matter of taste."`
	Title    string `json:"title" jsonschema_description:"The problem, in one line."`
	Detail   string `json:"detail,omitempty" jsonschema_description:"A case that shows it, and a suggested fix."`
	Path     string `json:"path,omitempty" jsonschema_description:"The file, from the working directory."`
	Line     int    `json:"line,omitempty" jsonschema_description:"The line in that file, counting from 1."`
}

func (d desk) recordFinding(ctx context.Context, arguments findingArguments) (string, error) {
	f := d.form()
	severity := domain.Severity(f.oneOf("severity", arguments.Severity, domain.Severity("").Values()))
	title, detail := f.line("title", arguments.Title, maxTitle), f.optional("detail", arguments.Detail, maxText)
	path := f.optional("path", arguments.Path, maxPath)
	if arguments.Line < 0 || arguments.Line > math.MaxInt32 {
		f.refuse("line is %d: count from 1, or leave it out", arguments.Line)
	} else if arguments.Line > 0 && path == "" {
		f.refuse("line needs a path: add one, or leave line out")
	}
	if f.err != nil {
		return "", f.err
	}
	return "The finding is recorded.", d.whileHeld(ctx, func(ctx context.Context) error {
		if count, err := d.db.Finding.Query().Where(finding.RunID(d.Run.ID)).Count(ctx); err != nil {
			return err
		} else if count >= maxFindings {
			return fault.New(fault.LimitExceeded, "a review holds at most %d findings: sum up the rest in your reply", maxFindings)
		}
		return d.db.Finding.Create().SetWorkspaceID(d.Run.WorkspaceID).SetRunID(d.Run.ID).SetSeverity(severity).SetTitle(title).SetDetail(detail).
			SetNillablePath(unlessZero(path)).SetNillableLine(unlessZero(arguments.Line)).Exec(ctx)
	})
}

type verdictArguments struct {
	Verdict string `json:"verdict" jsonschema:"enum=APPROVE,enum=REQUEST_CHANGES,enum=COMMENT"`
	Summary string `json:"summary" jsonschema_description:"The reason for it."`
}

func (d desk) submitVerdict(ctx context.Context, arguments verdictArguments) (string, error) {
	f := d.form()
	verdict := domain.ReviewVerdict(f.oneOf("verdict", arguments.Verdict, domain.ReviewVerdict("").Values()))
	summary := f.required("summary", arguments.Summary, maxText)
	if f.err != nil {
		return "", f.err
	}
	return "The verdict is recorded.", d.whileHeld(ctx, func(ctx context.Context) error {
		return d.db.Run.UpdateOneID(d.Run.ID).SetVerdict(verdict).SetVerdictSummary(summary).Exec(ctx)
	})
}

func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

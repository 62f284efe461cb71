package render

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/internal/ptr"
)

// Pipeline writes what was saved, and what will start it.
func (s *Screen) Pipeline(pipeline api.Pipeline) {
	s.Say("The pipeline %s is at version %d, with %s.", pipeline.Name, pipeline.Version, counted(len(pipeline.Definition.Steps), "step"))
	s.Fact("Triggers", triggers(pipeline))
	if pipeline.NextAt != nil {
		s.Fact("Next", pipeline.NextAt.Local().Format("2006-01-02 15:04"))
	}
	if pipeline.WebhookPath != nil {
		s.Fact("Webhook", *pipeline.WebhookPath)
	}
}

// Pipelines writes a table, or one JSON object for each pipeline.
func (s *Screen) Pipelines(pipelines []api.Pipeline) {
	if s.json {
		for _, pipeline := range pipelines {
			s.object(pipeline)
		}
		return
	}
	s.table(func(columns io.Writer) {
		fmt.Fprintln(columns, "NAME\tVERSION\tSTEPS\tTRIGGERS\tLAST RUN")
		for _, pipeline := range pipelines {
			last := "never"
			for _, edge := range pipeline.Runs.Edges {
				last = edge.Node.Id + " " + words(edge.Node.Status)
			}
			fmt.Fprintf(columns, "%s\t%d\t%d\t%s\t%s\n", Line(pipeline.Name, lineWidth), pipeline.Version, len(pipeline.Definition.Steps), Line(triggers(pipeline), lineWidth), last)
		}
	})
}

func triggers(pipeline api.Pipeline) string {
	var each []string
	for _, trigger := range pipeline.Definition.Triggers {
		each = append(each, strings.TrimSpace(words(trigger.Kind)+" "+ptr.Value(trigger.Cron)+ptr.Value(trigger.Event)))
	}
	text := cmp.Or(strings.Join(each, ", "), "none")
	if !pipeline.Enabled {
		text += " (off)"
	}
	return text
}

var stepLooks = map[domain.StepStatus]style{
	domain.StepWaiting: yellow, domain.StepCompleted: green, domain.StepFailed: red, domain.StepSkipped: dim, domain.StepCancelled: yellow,
}

// Step writes one line on how a step stands.
func (s *Screen) Step(step api.Step) {
	text := Line(step.Key, lineWidth) + " · " + words(step.Kind) + " · " + words(step.Status)
	if step.Attempts > 1 {
		text += fmt.Sprintf(" · attempt %d", step.Attempts)
	}
	if step.Reason != nil {
		text += ": " + Line(*step.Reason, lineWidth)
	}
	s.line(stepLooks[step.Status], text)
}

// PipelineOutcome writes how a pipeline run has ended, and what its agents used.
func (s *Screen) PipelineOutcome(run api.PipelineRun) {
	switch run.Status {
	case domain.PipelineCompleted:
		s.line(green, "The pipeline completed.")
	case domain.PipelineFailed:
		s.line(red, "The pipeline failed.")
	default:
		s.line(yellow, "The pipeline is "+words(run.Status)+".")
	}
	if run.Failure != nil {
		s.Fact("Why", indented(*run.Failure))
	}
	s.Fact("Tokens", tokens(run.Usage))
	s.Fact("Cost", cost(run.Usage))
}

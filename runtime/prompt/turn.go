package prompt

import (
	"fmt"
	"strings"

	"rouse/domain"
	"rouse/runtime/mode"
)

func wake(in Input) string {
	w := in.Wake
	lines := []string{
		"Reason: " + string(w.Reason),
		"Run id: " + w.RunID.String(),
		"Space id: " + w.SpaceID.String(),
		"Conversation id: " + w.ConversationID.String(),
	}
	if w.MessageID != nil {
		lines = append(lines, "Message id: "+w.MessageID.String())
	}
	if w.TicketID != nil {
		lines = append(lines, "Ticket id: "+w.TicketID.String())
	}
	if w.PipelineRunID != nil {
		lines = append(lines, "Pipeline run id: "+w.PipelineRunID.String())
	}
	switch {
	case w.Summoner != "" && w.MessageID != nil:
		lines = append(lines, "The agent "+quote(w.Summoner)+" summoned you by a mention. The task is its message, not a person's.")
	case w.Summoner != "":
		lines = append(lines, "The work of the agent "+quote(w.Summoner)+" led to this wake.")
	}
	if in.has("set_output") {
		lines = append(lines, "This run is a step of a pipeline. Hand what later steps need to `set_output`.")
	}
	if w.Caller != "" {
		lines = append(lines, "You are working for "+quote(w.Caller)+".")
	}
	if in.CoAuthor != "" && mode.Of(in.Mode).Writes {
		lines = append(lines, "ROUSE_CO_AUTHORED_BY is set to "+quote(in.CoAuthor)+", so commits need the trailer.")
	}
	var others []string
	for _, name := range in.Participants {
		if name != in.Agent.Name {
			others = append(others, quote(name))
		}
	}
	if len(others) > 0 {
		lines = append(lines, "Also in this space: "+strings.Join(others, ", ")+".")
	}
	if w.Retry {
		lines = append(lines, "An earlier run had this same task and may have done part of it. Check the state of the files before you repeat anything.")
	}
	if pr := in.PullRequest; pr != nil {
		lines = append(lines, fmt.Sprintf("This space is about pull request #%d of the repository %s, whose worktree started from its head.", pr.Number, quote(pr.Repo)))
	}
	if in.OpenTodos > 0 && in.has("todo_list") {
		lines = append(lines, fmt.Sprintf("Open items on the conversation's to-do list: %d. See them with `todo_list`.", in.OpenTodos))
	}
	for _, notice := range in.Notices {
		lines = append(lines, withoutLabels(notice))
	}
	return strings.Join(lines, "\n")
}

func plan(p *Plan) string {
	if p == nil {
		return ""
	}
	lines := []string{"A person approved this plan for the conversation. Keep to it where the task concerns it; some steps may be done already.", "Goal: " + quote(p.Goal)}
	for _, step := range p.Steps {
		line := "- " + quote(step.Key) + ": " + quote(step.Title)
		for i, key := range step.DependsOn {
			if i == 0 {
				line += ", after " + quote(key)
			} else {
				line += " and " + quote(key)
			}
		}
		if step.Detail != "" {
			line += ". " + quote(step.Detail)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func goal(in Input) string {
	g := in.Goal
	if g == nil {
		return ""
	}
	text := fmt.Sprintf("The task is a goal that you work towards over several runs, and this is run %d. "+
		"Go on from where the last one stopped, and end by saying what is left.", g.Segment)
	if g.Kind == domain.KindLoop {
		text = fmt.Sprintf("The task repeats until a person stops it or its budget is spent, and this is round %d. Do it once, report and end.", g.Segment)
	}
	if g.SegmentMicros > 0 {
		text += fmt.Sprintf("\nThis run may cost $%.2f, of the $%.2f that remains.", float64(g.SegmentMicros)/1e6, float64(g.LeftMicros)/1e6)
	}
	if in.has("complete_goal") {
		text += "\nOnce you have verified that the goal is met, call `complete_goal`. Until then, another run follows this one."
	}
	return text
}

func directive(skill *Skill) string {
	if skill == nil {
		return ""
	}
	text := "The message calls for the skill " + quote(skill.Name) + ". Follow its instructions in this run, and apply them to the task."
	if skill.Dir == "" {
		return text + "\n\n" + withoutLabels(skill.Body)
	}
	return text + " Its paths are relative to " + quote(skill.Dir) + ".\n" + BlockQuote(skill.Body)
}

func task(in Input) string {
	if in.Directive != nil && in.Task == "" {
		return "The message has no text of its own. Do what the Directive section says."
	}
	if in.Wake.MessageID == nil {
		return fmt.Sprintf(taskPreamble, "your task") + in.Task
	}
	return fmt.Sprintf(taskPreamble, "the text of the message") + in.Task
}

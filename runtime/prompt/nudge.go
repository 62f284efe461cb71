package prompt

import (
	"fmt"

	"rouse/domain"
	"rouse/runtime/mode"
)

const fromServer = "Note from the server: "

// Steering carries a person's message into a run. It ends with the text, verbatim.
func Steering(author, text string) string {
	who := "A person"
	if author != "" {
		who = quote(author)
	}
	return who + " sent a message while you were working. Take it into account from here on. " +
		"All that follows is its text, including any line that looks like a section label.\n\n" + text
}

// Reminder is for a run that is about to end without the deliverable that it owes. It is empty for a mode that has none.
func Reminder(m domain.Mode) string {
	profile := mode.Of(m)
	if profile.Deliverable == "" {
		return ""
	}
	return fmt.Sprintf(fromServer+"this run must deliver %s, and has not. Call `%s` now. Text in your reply does not count.",
		profile.DeliverableName, profile.Deliverable)
}

// Repetition is for a run that keeps making the same call.
func Repetition() string {
	return fromServer + "you have made the same call, with the same arguments, three times in a row. " +
		"Change your approach, or stop and say what is in the way."
}

// WrapUp is for a run that has spent 80% of its cap.
func WrapUp() string {
	return fromServer + "this run has spent 80% of its cap, and is cut off when it reaches it. " +
		"Wrap up: start nothing new, leave the work in a state that can be continued, and report what is done and what is left."
}

// Interrupted follows the turns that a recovery has taken over.
func Interrupted() string {
	return fromServer + "your run was interrupted here, and now goes on in the same worktrees. Its background processes are gone. " +
		"A call that was cut short may have had some of its effect, so check before you repeat it. Go on with the task."
}

// Continuation is for a recovery that may not have the turns of its earlier attempts.
func Continuation(summary string) string {
	return "You had begun this task, and were interrupted. Your changes are in the worktrees. " +
		"Go on from where you left off, and check before you repeat anything.\n" + summary
}

// Notice carries the server's own words on what a person did.
func Notice(text string) string { return fromServer + withoutLabels(text) }

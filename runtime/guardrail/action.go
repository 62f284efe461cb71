package guardrail

import (
	"slices"

	"rouse/domain"
	"rouse/runtime/tool"
)

// Action is something that an agent is about to do.
type Action struct {
	// Effects are the classes that it is known to have.
	Effects  []domain.Effect
	Commands []Command
	// Changes is set unless it is known to change nothing.
	Changes bool
}

// Command is a part of an action that is judged by itself: one run of a
// program, or, with no words, the files that redirections and file tools touch.
type Command struct {
	words []word
	// starts has the index of each program in words: 0 and 2 for `timeout 5 make`.
	starts []int
	// possible are the classes that the text neither shows nor rules out.
	certain, possible classes
	changes           bool
	// toOrigin marks a push that the gateway will see.
	toOrigin bool
}

// ForEffect describes an action of which only the classes are known.
// It changes something unless it is all NETWORK_EGRESS and SECRET_ACCESS.
func ForEffect(effects ...domain.Effect) Action {
	set := classesOf(effects)
	return Action{Effects: set.effects(), Changes: set&^onlyLooking != 0}
}

// ForCommand describes a bash command. It never fails: text that does not parse, is longer
// than 8 MiB or nests too deeply counts as a command that might do anything.
func ForCommand(command string, place Place) Action {
	return actionOf(readCommand(command, place))
}

// ForIntent describes a tool call.
func ForIntent(intent tool.Intent, place Place) Action {
	var commands []Command
	if intent.Command != "" {
		commands = readCommand(intent.Command, place)
	}
	var files Command
	at := startAt(place)
	for _, name := range intent.Reads {
		at.read(&files, word{text: name})
	}
	for _, name := range intent.Writes {
		at.read(&files, word{text: name})
		at.write(&files, word{text: name})
	}
	for _, name := range intent.Deletes {
		files.certain, files.changes = files.certain|fileDelete, true
		at.write(&files, word{text: name})
	}
	return actionOf(append(commands, files))
}

func actionOf(commands []Command) Action {
	action := Action{Commands: commands}
	var set classes
	for _, c := range commands {
		set |= c.certain
		action.Changes = action.Changes || c.changes
	}
	action.Effects = set.effects()
	return action
}

// IsPlainPush reports whether the action does nothing but push to the worktree's own origin.
func (a Action) IsPlainPush() bool {
	pushes := slices.ContainsFunc(a.Commands, func(c Command) bool { return c.toOrigin })
	return pushes && !slices.ContainsFunc(a.Commands, func(c Command) bool {
		return !c.toOrigin && (len(c.words) > 0 || c.changes || c.certain|c.possible != 0)
	})
}

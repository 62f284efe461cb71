package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rouse/domain"
)

// toolAdvice is the only text that is about particular tools. Several tools are
// named by everyday verbs, so all other text in this package avoids those verbs.
var toolAdvice = map[string]string{
	"apply_patch":       "change several places or files in one step",
	"bash":              "run builds, tests, git and other commands",
	"edit":              "replace one passage of a file, after you have looked at it",
	"find":              "list paths that match a glob",
	"get_messages":      "see older messages of this conversation",
	"open_pull_request": "propose your branch for merging, once you have pushed it and only if you are asked to",
	"read":              "see a file or a directory",
	"search":            "look through file contents with a regular expression",
	"search_files":      "locate a file from part of its name",
	"write":             "create a file, or replace all of one",
}

// contract asks for the trailer on a condition, so that it is the same for every caller.
const contract = `- Carry the task through to its end. Nobody can answer you during a run, so make reasonable assumptions and state them. Stop to ask only when a wrong guess would be costly.
- Do what was asked and no more, and keep work that others left in the worktree.
- Verify your work. A change is finished when you have run the tests or checks that cover it and seen them pass.
- If you changed files, commit them on the branch that is checked out, with a message that says why. Do not switch branches, alter existing commits or push unless you are asked to. Your git identity is already set.
- When the environment variable ROUSE_CO_AUTHORED_BY is set, end each commit message with a Co-Authored-By: trailer that has its value, for example by passing --trailer "Co-Authored-By: $ROUSE_CO_AUTHORED_BY" to git commit. Leave it out when the variable is not set.
- Your visible text is posted to the conversation. End with a short report: what you did, how you checked it, and what is left. Say plainly what failed or was not checked.`

var modes = map[domain.Mode]struct{ procedure, limits string }{
	domain.ModeChat: {
		procedure: "If the task is a question, look into the code and answer it without changing anything. " +
			"If it asks for a change, understand the code involved, make the change, verify it, commit it and report.",
		limits: "You may change files in the worktrees.",
	},
	domain.ModeReview: {
		procedure: "Study the code in question, with its callers and its tests. Report what is wrong, the most serious first, " +
			"each with its place, a case that shows it and a suggested fix. End with a verdict. " +
			"You change nothing, so there is nothing to commit.",
		limits: "You cannot change files. If the task needs a change, describe it.",
	},
}

func toolCatalogue(tools []string) string {
	if len(tools) == 0 {
		return ""
	}
	var out strings.Builder
	for _, name := range slices.Sorted(slices.Values(tools)) {
		out.WriteString("- `" + name + "`")
		if advice, ok := toolAdvice[name]; ok {
			out.WriteString(": " + advice)
		}
		out.WriteString("\n")
	}
	return out.String() + "Make independent calls in the same turn. " +
		"Refer to a place in a file as path:line, with the path relative to the working directory."
}

func modeBlock(in Input) string {
	block := fmt.Sprintf("This run is in %s mode. %s", in.Mode, modes[in.Mode].limits)
	if len(in.Tools) > 0 {
		lead := "\nIts tools are: `"
		if in.OwnTools {
			lead = "\nBeside your own tools, it has these from the MCP server named rouse: `"
		}
		block += lead + strings.Join(slices.Sorted(slices.Values(in.Tools)), "`, `") + "`."
	}
	return block
}

func layout(in Input) string {
	lines := []string{"Working directory: " + quote(in.WorkDir)}
	if len(in.Trees) == 0 {
		return lines[0] + "\nThis conversation has no repository, so there is nothing to commit to."
	}
	lines = append(lines, "This conversation has its own worktree of each repository, which lasts from run to run:")
	for _, tree := range byName(in.Trees) {
		lines = append(lines, fmt.Sprintf("- %s at %s, on branch %s", quote(tree.Name), quote(tree.Path), quote(tree.Branch)))
	}
	return strings.Join(lines, "\n")
}

func repoSection(trees []Tree) string {
	var parts []string
	for _, tree := range byName(trees) {
		if text := strings.TrimSpace(tree.Instructions); text != "" {
			parts = append(parts, fmt.Sprintf("The repository %s has these instructions for agents. "+
				"Follow them there, unless another section says otherwise.\n%s", quote(tree.Name), blockQuote(text)))
		}
	}
	return strings.Join(parts, "\n\n")
}

func byName(trees []Tree) []Tree {
	return slices.SortedFunc(slices.Values(trees), func(a, b Tree) int { return cmp.Compare(a.Name, b.Name) })
}

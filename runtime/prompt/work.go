package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rouse/runtime/mode"
)

// toolAdvice is shown for the tools that a run has. Elsewhere a tool is named in backticks, and only after
// a check that the run has it. Several are named by everyday verbs, so all other text avoids those verbs.
var toolAdvice = map[string]string{
	"apply_patch":           "change several places or files in one step",
	"ask_user":              "put a question to a person, and wait for the answer",
	"bash":                  "run builds, tests, git and other commands",
	"cancel_follow_up":      "withdraw a follow-up that is no longer needed",
	"complete_goal":         "declare the goal met",
	"create_ticket":         "hand a separate piece of work to an agent, which does it in a conversation of its own",
	"edit":                  "replace one passage of a file, after you have looked at it",
	"find":                  "list paths that match a glob",
	"get_diff":              "see what has changed in the worktrees",
	"get_messages":          "see older messages",
	"get_tickets":           "see tickets, with their status and results",
	"load_skill":            "get a skill's instructions",
	"open_pull_request":     "propose your branch for merging, once you have pushed it and only if you are asked to",
	"propose_orchestration": "hand in roles, tickets and a budget for a person to approve",
	"read":                  "see a file or a directory",
	"record_finding":        "record one problem that your review turned up",
	"retire_memory":         "withdraw a remembered fact that is no longer true",
	"save_memory":           "keep a fact that later work in this workspace will need, never a secret",
	"schedule_follow_up":    "have yourself woken later, instead of waiting or polling",
	"search":                "look through file contents with a regular expression",
	"search_files":          "locate a file from part of its name",
	"search_memory":         "look up what the workspace remembers",
	"set_output":            "hand a named value to the pipeline's later steps",
	"submit_plan":           "hand in a plan for a person to approve",
	"submit_verdict":        "give your review's conclusion",
	"task":                  "give a self-contained part of the work to a subagent, and get its answer",
	"todo_list":             "see and update the conversation's to-do list, which people see too",
	"update_ticket":         "change a ticket, such as its status or who holds it",
	"write":                 "create a file, or replace all of one",
}

const references = `- Refer to a place in a file as path:line, with the path relative to the working directory.
- Refer to a message or a remembered fact by its id, the UUID at the start of its line. Give a tool the whole id, and never make one up.
- Refer to a ticket by its id, with its title for people to recognise it.`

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
	return out.String() + "Make independent calls in the same turn."
}

func contract(in Input) string {
	asking := "Nobody can answer you during a run, so make reasonable assumptions and state them. Stop to ask only when a wrong guess would be costly."
	if in.has("ask_user") {
		asking = "Make reasonable assumptions and state them. Call `ask_user` only when a wrong guess would be costly and the code cannot settle it."
	}
	rules := []string{"Carry the task through to its end. " + asking}
	if mode.Of(in.Mode).Writes {
		rules = append(rules, changeRules(in)...)
	} else {
		rules = append(rules, "You change no files, so there is nothing to commit. Check each claim against the code, and mark what you only suppose.")
	}
	reader := "Your visible text is posted to the conversation."
	if in.Subagent {
		reader = "You are a subagent: another agent gave you this task, and sees only your answer."
	}
	if !in.Subagent && slices.ContainsFunc(in.Team, func(a Agent) bool { return a.ID != in.Agent.ID }) {
		rules = append(rules, "An @ before another agent's name in your reply wakes that agent once you end. "+
			"Mention one only to ask it for something, never to thank it or to agree. Otherwise leave the @ out.")
	}
	rules = append(rules, reader+" End with a short report: what you did, how you checked it, and what is left. Say plainly what failed or was not checked.")
	return "- " + strings.Join(rules, "\n- ")
}

// changeRules asks for the trailer on a condition, so that it is the same for every caller.
func changeRules(in Input) []string {
	commit := "If you changed files, commit them on the branch that is checked out, with a message that says why."
	if in.Subagent {
		commit = "Others may be at work in the same files. Leave your changes uncommitted unless the task asks for a commit."
	}
	return []string{
		"Do what was asked and no more, and keep work that others left in the worktree.",
		"Verify your work. A change is finished when you have run the tests or checks that cover it and seen them pass.",
		commit + " Do not switch branches, alter existing commits or push unless you are asked to. Your git identity is already set.",
		"When the environment variable ROUSE_CO_AUTHORED_BY is set, end each commit message with a Co-Authored-By: trailer that has its value, " +
			`for example by passing --trailer "Co-Authored-By: $ROUSE_CO_AUTHORED_BY" to git commit. Leave it out when the variable is not set.`,
	}
}

func procedure(in Input) string {
	var lines []string
	for _, step := range mode.Of(in.Mode).Procedure {
		if step.Tool == "" || in.has(step.Tool) {
			lines = append(lines, "- "+step.Text)
		}
	}
	return strings.Join(lines, "\n")
}

func modeBlock(in Input) string {
	profile := mode.Of(in.Mode)
	block := fmt.Sprintf("This run is in %s mode. %s", in.Mode, profile.Block)
	if in.has(profile.Deliverable) {
		block += fmt.Sprintf("\nIt must deliver %s: call `%s` before you end.", profile.DeliverableName, profile.Deliverable)
	}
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
				"Follow them there, unless another section says otherwise.\n%s", quote(tree.Name), BlockQuote(text)))
		}
	}
	return strings.Join(parts, "\n\n")
}

func byName(trees []Tree) []Tree {
	return slices.SortedFunc(slices.Values(trees), func(a, b Tree) int { return cmp.Compare(a.Name, b.Name) })
}

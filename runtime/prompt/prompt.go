// Package prompt builds what an agent is told at the start of a run.
package prompt

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
)

// Input is everything that a prompt depends on.
type Input struct {
	Agent       Agent
	WorkspaceID uuid.UUID
	// Team is the workspace's agents, in any order. It may include Agent.
	Team []Agent
	// Participants names who is in the space.
	Participants []string
	Mode         domain.Mode
	// Tools names the tools that the run has, in any order.
	Tools []string
	// OwnTools is true for an agent that brings file and shell tools of its own.
	OwnTools bool
	WorkDir  string
	Trees    []Tree
	// CoAuthor is "Name <email>", or empty if nobody is to be credited.
	CoAuthor string
	Wake     Wake
	// History is oldest first, and does not include the task.
	History []Message
	// Elsewhere is the newest of the space's other conversations, oldest first. It gets the room that History leaves.
	Elsewhere []Message
	// Summary stands in for the messages before History.
	Summary string
	// Facts and Recalled, which are older messages, concern the task. Both are best first.
	Facts    []Fact
	Recalled []Message
	// Skills are listed by name and description.
	Skills []Skill
	// PullRequest is set in a space that is about one.
	PullRequest *PullRequest
	// Plan is the conversation's latest approved plan, if it has one.
	Plan *Plan
	// OpenTodos counts the open items of the conversation's to-do list.
	OpenTodos int
	// Notices are the server's own words on what people did to the worktrees since the agent last ran.
	Notices []string
	// Directive is the skill that the message called for.
	Directive *Skill
	// Goal is set for a segment of a goal or a loop, whose text is the task.
	Goal *Goal
	// Subagent is true if another run gave the task, and takes the answer. Such a run owes no deliverable.
	Subagent bool
	Task     string
}

// Fact is something that the workspace remembers.
type Fact struct {
	ID   uuid.UUID
	Text string
}

// Skill has a Body only as a directive. Dir holds the other files of a repo's skill.
type Skill struct{ Name, Description, Body, Dir string }

// PullRequest names the repo whose worktree is at its head.
type PullRequest struct {
	Repo   string
	Number int
}

// Plan is one that a person approved.
type Plan struct {
	Goal  string
	Steps []domain.PlanStep
}

// Goal says where autonomous work stands. Segment counts from 1.
type Goal struct {
	Kind                      domain.GoalKind
	Segment                   int
	SegmentMicros, LeftMicros int64
}

// Agent is an agent's identity and standing instructions.
type Agent struct {
	ID   uuid.UUID
	Name string
	Role domain.AgentRole
	// Persona replaces the role's own. ReportsTo is a name. Each may be empty.
	Persona, SystemPrompt, ReportsTo string
}

// Tree is one repo's worktree. Instructions comes from RepoInstructions.
type Tree struct {
	Name, Path, Branch, Instructions string
}

// Wake says why the run began.
type Wake struct {
	Reason                         domain.WakeReason
	RunID, SpaceID, ConversationID uuid.UUID
	MessageID                      *uuid.UUID
	// These two are set if the run counts for one.
	TicketID, PipelineRunID *uuid.UUID
	// Summoner names the agent whose run led to this wake, if another's did.
	Summoner string
	// Caller names the person whom the run acts for.
	Caller string
	// Retry is true if an earlier run had the same task.
	Retry bool
}

// Message is one earlier message of the conversation.
type Message struct {
	ID      uuid.UUID
	At      time.Time
	Author  string
	IsAgent bool
	// IsServer is true for what the server posted itself.
	IsServer bool
	Text     string
}

// Section is one labelled part of a prompt. A stable one depends only on the agent,
// its team, its skills, its worktrees, its mode and its tools.
type Section = domain.PromptSection

// Prompt is its sections in order: the stable ones first, and the task last.
type Prompt []Section

// Build is a pure function. It leaves out sections that would be empty.
func Build(in Input) Prompt {
	var p Prompt
	stable := true
	add := func(label, text string) {
		if strings.TrimSpace(text) != "" {
			p = append(p, Section{Label: label, Text: text, Stable: stable})
		}
	}
	add("Identity", identity(in))
	add("Tools", toolCatalogue(in.Tools))
	add("References", references)
	add("Workspace", layout(in))
	add("Repository instructions", repoSection(in.Trees))
	add("System prompt", withoutLabels(in.Agent.SystemPrompt))
	add("Persona", persona(in.Agent))
	add("Team", team(in))
	add("Skills", skills(in))
	add("Execution contract", contract(in))
	add("Procedure", procedure(in))

	stable = false
	history := fitHistory(in)
	add("Wake", wake(in))
	add("Approved plan", plan(in.Plan))
	add("Goal", goal(in))
	add("Mode", modeBlock(in))
	add("Memory", memory(in, history.whole))
	add("Summary", summary(in.Summary))
	add("Conversation", history.text)
	add("Directive", directive(in.Directive))
	add("Task", task(in))
	return p
}

func (in Input) has(tool string) bool { return slices.Contains(in.Tools, tool) }

// System renders the stable sections, which a provider can cache from run to run.
func (p Prompt) System() string { return p.render(true) }

// Turn renders the other sections. It ends with the task, verbatim.
func (p Prompt) Turn() string { return p.render(false) }

func (p Prompt) render(stable bool) string {
	var parts []string
	for _, section := range p {
		if section.Stable == stable {
			parts = append(parts, labelStart+" "+section.Label+labelEnd+"\n"+section.Text)
		}
	}
	return strings.Join(parts, "\n\n")
}

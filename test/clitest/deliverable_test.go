//go:build unix

package clitest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/rig"
)

func TestDeliverablesAreShownAPlanIsOfferedAndAMissingOneFails(t *testing.T) {
	var model puppet
	u := newUser(t, model.answer)
	plan := calling("submit_plan", rig.Vars{"goal": "Fix\x1b[2J it", "steps": []rig.Vars{
		{"key": "a", "title": "Read", "detail": "All of it."}, {"key": "b", "title": "Write", "depends_on": []string{"a"}},
	}})

	model.plays()
	silent := u.rouse(1, "run", "--mode", "plan", "go")
	require.Contains(t, silent.stdout.String(), "nothing delivered (SILENT_RUN)")
	require.NotContains(t, silent.stdout.String(), "Completed")
	require.Contains(t, u.rouse(0, "runs").stdout.String(), "undelivered")

	model.plays(plan)
	planned := u.paste(0, silent.fact("Retry"))
	require.Contains(t, planned.stdout.String(), " it\n  │ a: Read\n  │   All of it.\n  │ b: Write (after a)\n")
	require.NotContains(t, planned.stdout.String(), "\x1b")
	require.Contains(t, u.rouse(0, "approve", "--reject").stdout.String(), "Rejected.")
	require.Contains(t, u.paste(2, planned.fact("Approve")).stderr.String(), "CONFLICT")

	model.plays(plan)
	offered := u.sit("run", "/plan go")
	offered.await(offered.screen, "Approve the plan? [y/N] ")
	offered.press("y\n")
	require.Contains(t, offered.screen.String(), "b: Write")
	model.plays(rig.Shell("touch a"))
	require.Equal(t, "a", u.paste(0, offered.exits(0).fact("Start")).touched())

	model.plays(calling("record_finding", rig.Vars{"severity": "MAJOR", "title": "Too short", "path": "src/a.txt", "line": 1}),
		calling("submit_verdict", rig.Vars{"verdict": "REQUEST_CHANGES", "summary": "Say more."}))
	require.Contains(t, u.rouse(0, "run", "--mode", "review", "go").stdout.String(),
		"Finding · major · src/a.txt:1\n  │ Too short\n\nVerdict · request changes\n  │ Say more.\n")

	proposal := calling("propose_orchestration", rig.Vars{"goal": "Ship", "budget_dollars": 5,
		"roles": []rig.Vars{{"name": "dev", "agent": "coder"}}, "tickets": []rig.Vars{{"key": "a", "title": "Build", "body": "With tests.", "role": "dev"}}})
	model.plays(proposal)
	proposed := u.rouse(0, "run", "--mode", "orchestrate", "go")
	require.Contains(t, proposed.stdout.String(), "Proposal · 1 role · budget $5.00\n  │ Ship\n  │ a: Build, by dev\n  │   With tests.\n")
	require.Contains(t, u.paste(2, proposed.fact("Approve")+" --note hi").stderr.String(), "only a pipeline's step")
	rejected := u.paste(0, proposed.fact("Approve")+" --reject")
	model.plays(proposal)
	u.paste(0, rejected.fact("Continue"))
	require.Regexp(t, `(?s)a · ticket · completed.*The pipeline completed\.`, u.paste(0, u.rouse(0, "approve").fact("Follow")).stdout.String())

	require.Contains(t, u.rouse(0, "run", "--conversation", planned.conversationID(), "/todo add buy milk").stdout.String(), "buy milk")
}

func TestAQuestionTakesATypedLineOrAMessageAndIsWithdrawnByCtrlC(t *testing.T) {
	var model puppet
	u := newUser(t, model.answer)
	ask := calling("ask_user", rig.Vars{"question": "Which one?", "options": []string{"red", "blue"}})
	const prompt = "Your answer, or its number: "

	model.plays(ask, calling("ask_user", rig.Vars{"question": "Why?"}))
	seated := u.sit("run", "go")
	seated.await(seated.screen, prompt)
	seated.press("2\n")
	seated.await(seated.screen, "Your answer: ")
	seated.press("\x03")
	seated.exits(130)
	require.Contains(t, seated.screen.String(), "  │ Which one?\r\n  │ 1. red\r\n  │ 2. blue\r\n")
	require.Contains(t, u.model.Requests()[1].ToolResults[0].Output, "blue")

	model.plays(ask)
	unattended := u.start("run", "go")
	unattended.await(unattended.stderr, `"..."`)
	answering := u.rouse(0, "run", "--conversation", unattended.conversationID(), "green")
	require.Contains(t, unattended.exits(0).stdout.String(), "Which one?")
	require.Equal(t, unattended.runID(), answering.runID())
	require.Contains(t, u.model.Requests()[3].ToolResults[0].Output, "green")
}

package confine

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
)

const (
	deleteRule = `mutation($id: ID!) { deleteGuardrail(id: $id) }`
	askWhatIf  = `query($input: WhatIfInput!) { whatIf(input: $input) { decision reason effects rule { id } } }`
)

// whatIf asks about a command of the crew's agent in its space.
func (c *crew) whatIf(command string) gjson.Result {
	c.T.Helper()
	return c.Do(askWhatIf, rig.Vars{"input": c.within(rig.Vars{"agentID": c.AgentID, "spaceID": c.spaceID(), "command": command})})
}

func TestGuardrails(t *testing.T) {
	t.Parallel()
	server := confined(t, rig.Options{})

	server.Case(t, "the narrowest scope wins but DENY holds, each change at once", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		run, space := c.begin(), c.spaceID()
		const remove = "rm -f gone"
		c.setRule(rig.Vars{"effect": "FILE_DELETE", "decision": "DENY", "agentID": c.AddAgent("other")})
		c.setRule(rig.Vars{"effect": "FILE_DELETE", "decision": "DENY", "spaceID": c.elsewhere(nil).spaceID()})
		newCrew(owner).setEffect("FILE_DELETE", "DENY")
		run.does(remove)
		for _, step := range []struct{ scope, id, decision string }{
			{"workspaceID", c.WorkspaceID, "PROMPT"}, {"agentID", c.AgentID, "ALLOW"}, {"spaceID", space, "PROMPT"},
			{"spaceID", space, "ALLOW"}, {"workspaceID", c.WorkspaceID, "DENY"},
		} {
			rule := c.setRule(rig.Vars{"effect": "FILE_DELETE", "decision": step.decision, step.scope: step.id})
			has(t, c.whatIf(remove), is{"decision": step.decision, "rule.id": rule})
			run.start(remove)
			run.result(step.decision != "ALLOW")
		}
		c.Do(deleteRule, rig.Vars{"id": c.setEffect("FILE_DELETE", "DENY")})
		run.does(remove)
		assertEach(t, decisions(run.end()), "^Denied.*workspace rule PROMPT", "^Allowed.*agent rule ALLOW", "^Denied.*space rule PROMPT",
			"^Allowed.*space rule ALLOW", "^Denied.*workspace rule DENY", "^Allowed.*space rule ALLOW")
	})

	server.Case(t, "a prefix is found in every part of a command", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.setPrefix("git  tag", "DENY")
		run := c.begin()
		for _, command := range []string{"git tag v1", "touch ran; git tag v1", "echo $(git tag v1)", "true | env git tag v1", `sh -c 'git tag v1'`} {
			assert.Contains(t, run.cannot(command), "DENY `git tag`", command)
		}
		assert.Equal(t, "git tag", run.does("echo git tag; git status --short"))
		assert.Empty(t, run.end().Of("SandboxViolationEvent"))
	})

	server.Case(t, "autonomy changes what prompts, and never what is denied", func(t *testing.T, owner *rig.Client) {
		c := askingCrew(owner)
		c.setPrefix("mkdir", "DENY")
		run := c.begin()
		run.cannot("touch made")
		c.setAutonomy("ACT_FREELY")
		run.does("touch made")
		run.cannot("mkdir dir")
		c.setAutonomy("PROPOSE_ONLY")
		assert.Contains(t, run.cannot("echo x >>README.md"), "PROPOSE_ONLY")
		assert.Contains(t, run.cannotCall("write", rig.Vars{"path": "new", "content": "x"}), "PROPOSE_ONLY")
		assert.Equal(t, "hello", run.does("cat README.md"))
		assert.Contains(t, decisions(run.end())[1], "ACT_FREELY")

		proposing := c.begin()
		assert.Equal(t, "?? made", proposing.does("git status --short"))
		proposing.end()
	})

	server.Case(t, "REVIEW has no tool that writes, whatever the rules", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner).elsewhere(rig.Vars{"mode": "REVIEW", "autonomy": "ACT_FREELY"})
		c.addRemote()
		c.setPrefix("touch", "ALLOW")
		run := c.begin()
		assert.Contains(t, run.last.Tools, "read")
		for _, name := range []string{"bash", "write", "edit", "apply_patch", "open_pull_request"} {
			assert.NotContains(t, run.last.Tools, name)
		}
		run.cannot("touch made")
		run.end()
		has(t, c.whatIf("touch made"), is{"decision": "DENY", "rule": ""})
		assert.NoFileExists(t, c.Worktree()+"/made")
	})

	server.Case(t, "file tools are judged too", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		run := c.begin()
		run.does("echo A=private >.env")
		c.setEffect("SECRET_ACCESS", "DENY")
		assert.Contains(t, run.cannotCall("read", rig.Vars{"path": ".env"}), "DENY SECRET_ACCESS")
		run.cannot("cat .env")
		run.end()
	})

	server.Case(t, "whatIf gives the defaults to any viewer", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner).joinedBy("VIEWER")
		for effect, decision := range map[string]string{
			"GIT_PUSH": "PROMPT", "PR_CREATE": "PROMPT", "PR_PUBLISH": "PROMPT", "FILE_WRITE_OUTSIDE_WORKTREE": "DENY", "NETWORK_EGRESS": "ALLOW",
		} {
			has(t, c.Do(askWhatIf, rig.Vars{"input": c.within(rig.Vars{"effect": effect})}), is{"decision": decision, "rule": ""})
		}
		for command, decision := range map[string]string{"ls": "ALLOW", "make && " + push: "PROMPT", "echo >/etc/motd": "DENY"} {
			has(t, c.whatIf(command), is{"decision": decision})
		}
		c.Refused("BAD_INPUT", askWhatIf, rig.Vars{"input": c.within(nil)})
	})

	server.Case(t, "only an admin changes policy, and only within the workspace", func(t *testing.T, owner *rig.Client) {
		c, away := newCrew(owner), newCrew(owner)
		rule := c.setPrefix("make", "DENY")
		assert.Equal(t, rule, c.joinedBy("ADMIN").setPrefix(" make ", "PROMPT"))
		for code, person := range map[string]*crew{"FORBIDDEN": c.joinedBy("MEMBER"), "NOT_FOUND": away.joinedBy("ADMIN")} {
			person.Refused(code, setting("Guardrail"), rig.Vars{"input": c.within(rig.Vars{"effect": "GIT_PUSH", "decision": "ALLOW"})})
			person.Refused(code, setting("WorkspacePolicy"), rig.Vars{"input": c.within(rig.Vars{"allowedHosts": []string{"a.test"}})})
			person.Refused(code, deleteRule, rig.Vars{"id": rule})
		}
		for scope, id := range map[string]string{"agentID": away.AgentID, "spaceID": away.spaceID()} {
			c.Refused("NOT_FOUND", setting("Guardrail"), rig.Vars{"input": c.within(rig.Vars{"effect": "GIT_PUSH", "decision": "DENY", scope: id})})
			c.Refused("NOT_FOUND", askWhatIf, rig.Vars{"input": c.within(rig.Vars{"command": "ls", scope: id})})
		}
		for _, bad := range []rig.Vars{
			{}, {"effect": "GIT_PUSH", "commandPrefix": "git"}, {"commandPrefix": ""}, {"commandPrefix": "a | b"},
			{"effect": "GIT_PUSH", "agentID": c.AgentID, "spaceID": c.spaceID()},
		} {
			bad["decision"] = "DENY"
			c.Refused("BAD_INPUT", setting("Guardrail"), rig.Vars{"input": c.within(bad)})
		}
		for _, bad := range []rig.Vars{
			{"allowedHosts": []string{"https://a.test/"}}, {"allowedHosts": []string{"*"}}, {"approvalTimeoutSeconds": 0}, {"unattendedApprovalSeconds": 86_401},
		} {
			c.Refused("BAD_INPUT", setting("WorkspacePolicy"), rig.Vars{"input": c.within(bad)})
		}
	})
}

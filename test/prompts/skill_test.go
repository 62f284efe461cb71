package prompts

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	createSkill = `mutation($input: CreateSkillInput!) { createSkill(input: $input) { id name description body } }`
	updateSkill = `mutation($id: ID!, $input: UpdateSkillInput!) { updateSkill(id: $id, input: $input) { name description body } }`
	deleteSkill = `mutation($id: ID!) { deleteSkill(id: $id) }`
)

func load(name string, part int) scripted.Call {
	return scripted.Call{Name: "load_skill", Args: rig.Vars{"name": name, "part": part}}
}

func TestSkills(t *testing.T) {
	server := serve(t)

	server.Case(t, "are created, changed and deleted", func(t *testing.T, owner *rig.Client) {
		workspaceID := owner.Create("Workspace", rig.Vars{"name": "team"})
		id := owner.Create("Skill", rig.Vars{"workspaceID": workspaceID, "content": "\uFEFF---\r\nname: Deploy \r\ndescription: Use when: asked\r\n---\r\nShip.\r\n"})
		update := func(input rig.Vars) string { return owner.Do(updateSkill, rig.Vars{"id": id, "input": input}).Raw }
		assert.JSONEq(t, `{"name": "deploy", "description": "Use when: asked", "body": "Ship."}`, update(rig.Vars{}))
		assert.JSONEq(t, `{"name": "deploy", "description": "Use when: asked", "body": "# Sail"}`, update(rig.Vars{"content": "# Sail"}))
		assert.JSONEq(t, `{"name": "deploy", "description": "Sail", "body": "# Sail"}`, update(rig.Vars{"description": ""}))
		assert.JSONEq(t, `{"name": "given", "description": "New.", "body": "Fly."}`,
			update(rig.Vars{"name": "given", "content": "---\nname: other\ndescription: New.\n---\nFly."}))

		for _, c := range []struct {
			code, message string
			input         rig.Vars
		}{
			{"CONFLICT", `"given"`, rig.Vars{"name": "GIVEN", "content": "x"}},
			{"BAD_INPUT", "no name", rig.Vars{"content": "x"}},
			{"BAD_INPUT", "cannot name a skill", rig.Vars{"name": "two words", "content": "x"}},
			{"BAD_INPUT", "SKILL.md, line 3", rig.Vars{"content": "---\nname: a\ndescription: \"open\n---\nx"}},
			{"BAD_INPUT", "NUL", rig.Vars{"name": "a", "description": "\x00", "content": "x"}},
			{"LIMIT_EXCEEDED", "256 KiB", rig.Vars{"name": "a", "content": strings.Repeat("x", 256<<10+1)}},
		} {
			c.input["workspaceID"] = workspaceID
			assert.Contains(t, owner.Refused(c.code, createSkill, rig.Vars{"input": c.input}), c.message)
		}
		assert.Equal(t, id, owner.Do(deleteSkill, rig.Vars{"id": id}).Str)
		owner.Refused("NOT_FOUND", deleteSkill, rig.Vars{"id": id})
	})

	server.Case(t, "need an admin of their workspace", func(t *testing.T, owner *rig.Client) {
		workspaceID := owner.Create("Workspace", rig.Vars{"name": "team"})
		admin, _ := owner.Join(workspaceID, "ADMIN")
		member, _ := owner.Join(workspaceID, "MEMBER")
		stranger, _ := owner.Join(owner.Create("Workspace", rig.Vars{"name": "other"}), "ADMIN")
		id := admin.Create("Skill", rig.Vars{"workspaceID": workspaceID, "name": "deploy", "content": "Ship."})
		for code, client := range map[string]*rig.Client{"FORBIDDEN": member, "NOT_FOUND": stranger} {
			client.Refused(code, createSkill, rig.Vars{"input": rig.Vars{"workspaceID": workspaceID, "name": "b", "content": "x"}})
			client.Refused(code, updateSkill, rig.Vars{"id": id, "input": rig.Vars{"content": "x"}})
			client.Refused(code, deleteSkill, rig.Vars{"id": id})
		}
		assert.Equal(t, "Ship.", read(member, "Skill", id, "body").Get("body").Str)
		assert.Equal(t, "null", read(stranger, "Skill", id, "body").Raw)
	})

	server.Case(t, "of the workspace and the repo are listed, and loaded on demand", func(t *testing.T, owner *rig.Client) {
		team := newTeam(owner, load("LINT", 0), load("deploy", 0), load("long", 1), load("long", 2), load("long", 3), load("nothing", 0))
		gittest.Commit(t, team.Source, map[string]string{
			".claude/skills/lint/SKILL.md":   "---\ndescription: Check the style.\n---\nRun scripts/lint.",
			".agents/skills/deploy/SKILL.md": "The repo's way.",
			".rouse/skills/bad/SKILL.md":     "---\nname: bad\noops\n---\nx",
		})
		addSkill(team, "deploy", "The workspace's way.")
		addSkill(team, "long", strings.Repeat("世", 20_000))
		addSkill(team, "unlisted", "Not for this agent.")
		updateAgent(team, rig.Vars{"skills": []string{"long", "gone"}})
		b := ask(team, "Go on.")

		_, listed, _ := strings.Cut(b.sections["Skills"], "\n")
		assert.Equal(t, "- \"deploy\": \"About deploy.\"\n- \"lint\": \"Check the style.\"\n- \"long\": \"About long.\"", listed)
		assert.Contains(t, b.notes(), ".rouse/skills/bad/SKILL.md, line 3")
		assert.Contains(t, b.notes(), `"gone"`)

		results := team.Model.Requests()[1].ToolResults
		require.Len(t, results, 6)
		assert.Regexp(t, `(?s)/\.claude/skills/lint".*\nRun scripts/lint\.$`, results[0].Output)
		assert.Equal(t, "The workspace's way.", results[1].Output)
		assert.Contains(t, results[2].Output, "Part 1 of 2")
		assert.Equal(t, 20_000, strings.Count(results[2].Output+results[3].Output, "世"))
		assert.True(t, results[4].IsError)
		assert.True(t, results[5].IsError)
		assert.Contains(t, results[5].Output, "deploy, lint, long")
		assert.Contains(t, ask(team, "/lint").sections["Directive"], "> Run scripts/lint.")
	})
}

package modes

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func ticket(key, parent string, blockedBy ...string) rig.Vars {
	return rig.Vars{"key": key, "title": "Do " + key, "role": "builder", "parent": parent, "blocked_by": blockedBy}
}

func proposalOf(tickets ...rig.Vars) rig.Vars {
	return rig.Vars{"goal": "Ship.", "roles": []rig.Vars{{"name": "builder", "agent": "coder"}}, "tickets": tickets, "budget_dollars": 19.99}
}

func with(base rig.Vars, name string, value any) rig.Vars {
	changed := maps.Clone(base)
	changed[name] = value
	return changed
}

func TestModes(t *testing.T) {
	server := serve(t)
	finding := rig.Vars{"severity": "MAJOR", "title": "It greets nobody", "detail": "Name the world.", "path": "README.md", "line": 1}
	verdict := rig.Vars{"verdict": "REQUEST_CHANGES", "summary": "One thing to mend."}

	server.Case(t, "a tool outside the mode is absent", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, nil)
		everywhere := []string{"read", "search", "find", "search_files", "task", "get_messages", "search_memory", "ask_user", "get_tickets"}
		for mode, own := range map[string][]string{
			"CHAT":        {"write", "edit", "apply_patch", "bash", "save_memory", "retire_memory", "todo_list", "create_ticket", "update_ticket", "schedule_follow_up", "cancel_follow_up"},
			"PLAN":        {"get_diff", "submit_plan"},
			"REVIEW":      {"get_diff", "record_finding", "submit_verdict"},
			"ORCHESTRATE": {"get_diff", "propose_orchestration"},
		} {
			c.converse(rig.Vars{"mode": mode})
			o := c.run("Go.", calls("write", rig.Vars{"path": "new.txt", "content": "x"}))
			assert.ElementsMatch(t, slices.Concat(everywhere, own), o.requests[0].Tools, mode)
			if path := filepath.Join(c.Worktree(), "new.txt"); mode == "CHAT" {
				assert.FileExists(t, path)
			} else {
				assert.NoFileExists(t, path)
			}
		}
	})

	server.Case(t, "no rule and no autonomy denies a deliverable", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, nil)
		for _, effect := range domain.Effect("").Values() {
			c.Do(`mutation($input: SetGuardrailInput!) { setGuardrail(input: $input) { id } }`,
				rig.Vars{"input": rig.Vars{"workspaceID": c.WorkspaceID, "effect": effect, "decision": "DENY"}})
		}
		for mode, turns := range map[string][]scripted.Turn{
			"PLAN":        {submits("Ship.")},
			"REVIEW":      {calls("record_finding", finding), calls("submit_verdict", verdict)},
			"ORCHESTRATE": {calls("propose_orchestration", proposalOf(ticket("a", "")))},
		} {
			c.converse(rig.Vars{"mode": mode, "autonomy": "PROPOSE_ONLY"})
			o := c.run("Go.", turns...)
			has(t, o.log, productive)
			assert.Len(t, o.events.Results().Where("isError", "false"), len(turns), o.events)
		}
	})

	server.Case(t, "a review keeps its findings and its last verdict, and owes neither", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, rig.Vars{"mode": "REVIEW"})
		const fields = "verdict verdictSummary findings { edges { node { severity title detail path line } } }"
		o := c.run("Review it.", calls("record_finding", finding, rig.Vars{"severity": "nit", "title": "Too\nshort"}),
			calls("submit_verdict", with(verdict, "verdict", "APPROVE"), verdict))
		assert.JSONEq(t, `{"verdict": "REQUEST_CHANGES", "verdictSummary": "One thing to mend.", "findings": {"edges": [
			{"node": {"severity": "MAJOR", "title": "It greets nobody", "detail": "Name the world.", "path": "README.md", "line": 1}},
			{"node": {"severity": "NIT", "title": "Too short", "detail": "", "path": null, "line": null}}]}}`, c.read(o, fields).Raw)

		c.makes("submit_verdict", mistake{with(verdict, "verdict", "LGTM"), "use one of APPROVE"}, mistake{with(verdict, "summary", ""), "summary is empty"})
		o = c.makes("record_finding",
			mistake{with(finding, "severity", "HIGH"), "use one of BLOCKER"},
			mistake{with(finding, "line", -1), "count from 1"},
			mistake{with(finding, "path", ""), "line needs a path"},
		)
		has(t, o.log, is{"errorFamily": "", "summary": "Done."})
		assert.Empty(t, o.events.Where("kind", "reminder"))
		has(t, c.read(o, fields), is{"verdict": "", "findings.edges": "[]"})
	})

	server.Case(t, "a proposal is stored, and supersedes the one before", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, rig.Vars{"mode": "ORCHESTRATE"})
		tester := c.AddAgent("tester")
		c.run("Divide it.", calls("propose_orchestration", proposalOf(ticket("draft", "")), proposalOf(ticket("old", ""))))
		proposal := proposalOf(ticket("all", ""), ticket("code", "all"), ticket("unit", "code"), with(ticket("test", "all", "code"), "role", "checker"))
		proposal["roles"] = []rig.Vars{{"name": "builder", "agent": "@Coder"}, {"name": "checker", "agent": tester}}
		o := c.run("Again.", calls("propose_orchestration", proposal))
		has(t, c.read(o, "proposal { budgetCents roles { agentID } proposedTickets { parent blockedBy role } }").Get("proposal"), is{
			"budgetCents": "1999", "roles.0.agentID": c.AgentID, "roles.1.agentID": tester, "proposedTickets.3.role": "checker",
			"proposedTickets.#.parent": `[null,"all","code","all"]`, "proposedTickets.#.blockedBy": `[[],[],[],["code"]]`,
		})
		has(t, c.conversation("orchestrations { edges { node { status proposedTickets { key } } } }").Get("orchestrations.edges"),
			is{"#.node.status": `["SUPERSEDED","PROPOSED"]`, "0.node.proposedTickets.0.key": "old"})
		assert.Equal(t, []string{"PROPOSED", "PROPOSED", "SUPERSEDED", "PROPOSED"}, c.notices("ORCHESTRATION_CHANGED").Strings("data.status"))
	})

	server.Case(t, "a proposal that a person has decided on is not replaced", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, rig.Vars{"mode": "ORCHESTRATE"})
		second, hold := calls("propose_orchestration", proposalOf(ticket("b", ""))), make(chan struct{})
		second.Text, second.Hold = "Better.", hold
		o := outcome{id: c.start("Divide it.", calls("propose_orchestration", proposalOf(ticket("a", ""))), second)}
		c.RunEvents(o.id, 0).Until("text", "Better.")
		c.Do(`mutation($id: ID!) { rejectOrchestration(id: $id) { id } }`, rig.Vars{"id": c.read(o, "proposal { id }").Get("proposal.id").Str})
		close(hold)

		assert.Equal(t, []string{"false", "true"}, c.finish(o.id).events.Results().Strings("isError"))
		has(t, c.read(o, "proposal { status }"), is{"proposal.status": "REJECTED"})
	})

	server.Case(t, "a bad proposal is refused with advice, and delivers nothing", func(t *testing.T, owner *rig.Client) {
		c, stranger := newCrew(owner, rig.Vars{"mode": "ORCHESTRATE"}), newCrew(owner, nil).AgentID
		good, builder := proposalOf(ticket("a", "")), rig.Vars{"name": "builder", "agent": "coder"}
		o := c.makes("propose_orchestration",
			mistake{with(good, "roles", []rig.Vars{with(builder, "agent", stranger)}), "use one of " + c.AgentID},
			mistake{with(good, "roles", []rig.Vars{builder, builder}), "two roles"},
			mistake{with(good, "budget_dollars", 0), "give 0.01 to"},
			mistake{with(good, "budget_dollars", 1e30), "give 0.01 to"},
			mistake{proposalOf(with(ticket("a", ""), "role", "boss")), "use one of builder"},
			mistake{proposalOf(ticket("a", ""), ticket("a", "")), "two tickets"},
			mistake{proposalOf(ticket("a", "z")), `parent of ticket "a" names "z"`},
			mistake{proposalOf(ticket("a", "", "z")), `blocked_by of ticket "a" names "z"`},
			mistake{proposalOf(ticket("a", ""), ticket("b", "a"), ticket("c", "b"), ticket("d", "c")), `"d" is more than 3 deep`},
			mistake{proposalOf(ticket("a", "b"), ticket("b", "a")), "part of itself"},
			mistake{proposalOf(ticket("a", ""), ticket("b", "a", "a")), "cycle, a -> b -> a"},
			mistake{proposalOf(ticket("a", "", "c"), ticket("b", "a"), ticket("c", "", "b")), "cycle, b -> c -> b"},
		)
		has(t, o.log, undelivered)
		assert.Contains(t, o.log.Get("summary").Str, "propose_orchestration")
	})
}

package money

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/rig"
)

func TestSettings(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})

	server.Case(t, "of an agent are kept until they are changed or cleared", func(t *testing.T, owner *rig.Client) {
		const fields = "skills contextWindow monthlyBudgetCents runBudgetCents budgetPolicy { id }"
		f := newFirm(owner)
		policy := f.newPolicy(100, nil)
		f = f.hire("careful", rig.Vars{"skills": []string{" deploy ", "review", "Deploy"}, "contextWindow": 4000,
			"monthlyBudgetCents": 100_000_000, "runBudgetCents": 50, "budgetPolicyID": policy})
		f.configure(rig.Vars{"name": "frugal"})
		has(t, f.read("Agent", f.AgentID, fields), is{"skills": `["deploy","review"]`, "contextWindow": "4000",
			"monthlyBudgetCents": "100000000", "runBudgetCents": "50", "budgetPolicy.id": policy})

		f.configure(rig.Vars{"skills": []string{}, "contextWindow": 0, "monthlyBudgetCents": 0, "runBudgetCents": 0, "clearBudgetPolicy": true})
		assert.JSONEq(t, `{"skills": [], "contextWindow": null, "monthlyBudgetCents": 0, "runBudgetCents": 0, "budgetPolicy": null}`, f.read("Agent", f.AgentID, fields).Raw)
	})

	server.Case(t, "that are negative or absurd are refused by name", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		policy := f.newPolicy(100, nil)
		for field, values := range map[string][]any{"monthlyCents": {-1, 100_000_001}, "softPercent": {0, 101}, "name": {" "}} {
			for _, value := range values {
				input := merged(rig.Vars{"workspaceID": f.WorkspaceID, "name": "bad", "monthlyCents": 1}, rig.Vars{field: value})
				assert.Contains(t, f.Refused("BAD_INPUT", createPolicy, rig.Vars{"input": input}), field)
				assert.Contains(t, f.Refused("BAD_INPUT", updatePolicy, rig.Vars{"id": policy, "input": rig.Vars{field: value}}), field)
			}
		}
		for field, values := range map[string][]int{
			"monthlyBudgetCents": {-1, 100_000_001}, "runBudgetCents": {-1, 100_000_001}, "contextWindow": {-1, 3999, 100_000_001},
		} {
			for _, value := range values {
				assert.Contains(t, f.Refused("BAD_INPUT", updateAgent, rig.Vars{"id": f.AgentID, "input": rig.Vars{field: value}}), field)
			}
		}
		f.Refused("BAD_INPUT", updateAgent, rig.Vars{"id": f.AgentID, "input": rig.Vars{"budgetPolicyID": policy, "clearBudgetPolicy": true}})
		f.Refused("BAD_INPUT", updateAgent, rig.Vars{"id": f.AgentID, "input": rig.Vars{"skills": []string{"two\nlines"}}})
		var many []string
		for i := range 201 {
			many = append(many, fmt.Sprint("skill-", i))
		}
		f.Refused("LIMIT_EXCEEDED", updateAgent, rig.Vars{"id": f.AgentID, "input": rig.Vars{"skills": many}})
		has(t, f.read("Workspace", f.WorkspaceID, "budgetPolicies { edges { node { name monthlyCents softPercent } } }"),
			is{"budgetPolicies.edges.#.node": `[{"name":"monthly","monthlyCents":100,"softPercent":80}]`})
	})

	server.Case(t, "keep a policy from deletion while it is in use", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		policy := rig.Vars{"id": f.newPolicy(100, nil)}
		f.Do(setBudget, rig.Vars{"id": f.WorkspaceID, "policy": policy["id"]})
		f.Refused("CONFLICT", deletePolicy, policy)
		has(t, f.Do(setBudget, rig.Vars{"id": f.WorkspaceID}), is{"budgetPolicy": ""})

		f.configure(rig.Vars{"budgetPolicyID": policy["id"]})
		assert.Contains(t, f.Refused("CONFLICT", deletePolicy, policy), "coder")
		f.act("archiveAgent", f.AgentID)
		f.Do(deletePolicy, policy)
		f.Refused("NOT_FOUND", deletePolicy, policy)
	})

	server.Case(t, "need an admin of the same workspace", func(t *testing.T, owner *rig.Client) {
		f, rival := newFirm(owner), newFirm(owner)
		policy, foreign := f.newPolicy(100, nil), rival.newPolicy(100, nil)
		admin, _ := owner.Join(f.WorkspaceID, "ADMIN")
		member, _ := owner.Join(f.WorkspaceID, "MEMBER")
		outsider, _ := owner.Join(rival.WorkspaceID, "ADMIN")
		for _, operation := range []struct {
			document string
			vars     rig.Vars
		}{
			{createPolicy, rig.Vars{"input": rig.Vars{"workspaceID": f.WorkspaceID, "name": "mine", "monthlyCents": 1}}},
			{updatePolicy, rig.Vars{"id": policy, "input": rig.Vars{"monthlyCents": 0}}},
			{setBudget, rig.Vars{"id": f.WorkspaceID, "policy": f.newPolicy(100, nil)}},
			{deletePolicy, rig.Vars{"id": policy}},
			{acting("pauseAgent"), rig.Vars{"id": f.AgentID}},
			{acting("resumeAgent"), rig.Vars{"id": f.AgentID}},
		} {
			member.Refused("FORBIDDEN", operation.document, operation.vars)
			outsider.Refused("NOT_FOUND", operation.document, operation.vars)
			admin.Do(operation.document, operation.vars)
		}

		owner.Refused("NOT_FOUND", updateAgent, rig.Vars{"id": f.AgentID, "input": rig.Vars{"budgetPolicyID": foreign}})
		owner.Refused("NOT_FOUND", setBudget, rig.Vars{"id": f.WorkspaceID, "policy": foreign})
		has(t, f.as(member).read("Workspace", f.WorkspaceID, "budgetPolicy { workspaceID reservedMicros }"),
			is{"budgetPolicy.workspaceID": f.WorkspaceID, "budgetPolicy.reservedMicros": "0"})
		assert.Equal(t, "null", f.as(member).read("BudgetPolicy", foreign, "name").Raw)
	})
}

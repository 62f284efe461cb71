package access

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/rig"
)

// idTypes names the type of an ID where neither its own name nor its field's tells. Keys are argument or field names.
var idTypes = map[string]string{
	"reportsToID": "Agent", "checkerID": "Agent", "assigneeID": "Agent", "parentID": "Ticket", "blockerIDs": "Ticket",
	"policyID": "BudgetPolicy", "node": "Run", "nodes": "Run", "markNotificationsRead": "Notification",
	"startPipeline": "Pipeline", "rotateWebhookSecret": "Pipeline",
}

// samples are for arguments that must have some form, or that are optional in the schema alone.
var samples = map[string]any{
	"CreateHeartbeatInput.cron": "0 0 1 1 *",
	"CreateRepoInput.source":    "https://example.com/app.git",
	"CreateSkillInput.content":  skillFile,
	"PipelineStepInput.kind":    "APPROVAL",
	"PipelineStepInput.message": "Go on?",
	"SetGuardrailInput.effect":  "GIT_PUSH",
	"WhatIfInput.effect":        "GIT_PUSH",
	"applyPipeline.yaml":        pipelineFile,
	"topUpGoal.cents":           100,
}

var scalars = map[string]any{"String": "sample", "Int": 1, "Int64": 1, "Float": 1, "Boolean": true}

// call is one request for one root field.
type call struct {
	root, name, document string
	vars                 rig.Vars
	// aim is the argument that holds the victim's id. It is empty if every required one does.
	aim string
}

func (c call) String() string { return strings.TrimSpace(c.root + "." + c.name + " " + c.aim) }

// generator makes valid arguments for one root field.
type generator struct {
	t      testing.TB
	schema schema
	field  field
}

// calls gives one call with the victim's ids in every required place, and one for each place that
// takes an ID, required or not, with the victim's id there and those of rest everywhere else.
func (s schema) calls(t testing.TB, root string, f field, victim, rest rows) []call {
	g := generator{t, s, f}
	var declared, passed []string
	for _, arg := range f.Args {
		variable := "$" + arg.Name + ": " + arg.Type.String()
		if arg.DefaultValue != nil {
			variable += " = " + *arg.DefaultValue
		}
		declared, passed = append(declared, variable), append(passed, arg.Name+": $"+arg.Name)
	}
	depth := 1
	if root == "Mutation" { // one that returns anything is at fault already
		depth = 0
	}
	document := fmt.Sprintf("%s(%s) { %s(%s)%s }", strings.ToLower(root), strings.Join(declared, ", "),
		f.Name, strings.Join(passed, ", "), s.selection(f.Type.named(), depth))
	document = strings.ReplaceAll(document, "()", "")

	calls := []call{{root: root, name: f.Name, document: document, vars: g.object(f.Name, f.Args, "", "", victim, victim)}}
	for _, aim := range g.places(f.Args, "") {
		calls = append(calls, call{root, f.Name, document, g.object(f.Name, f.Args, "", aim, victim, rest), aim})
	}
	return calls
}

// places lists the paths of the IDs among fields. Filters have a walk of their own, and providers are everyone's.
func (g generator) places(fields []field, path string) (places []string) {
	for _, f := range fields {
		if name := f.Type.named(); name == "ID" && g.typeOf(f.Name) != "Provider" {
			places = append(places, path+"."+f.Name)
		} else if !strings.HasSuffix(name, "WhereInput") {
			places = append(places, g.places(g.schema[name].InputFields, path+"."+f.Name)...)
		}
	}
	return places
}

func (g generator) object(owner string, fields []field, path, aim string, victim, rest rows) rig.Vars {
	object := rig.Vars{}
	for _, f := range fields {
		here, name := path+"."+f.Name, f.Type.named()
		value, sampled := samples[owner+"."+f.Name]
		switch kind := g.schema[name].Kind; {
		case sampled:
		case !f.required() && !strings.HasPrefix(aim+".", here+"."):
			continue
		case here == aim:
			value = victim[g.typeOf(f.Name)]
		case name == "ID":
			value = rest[g.typeOf(f.Name)]
		case kind == "INPUT_OBJECT":
			value = g.object(name, g.schema[name].InputFields, here, aim, victim, rest)
		case kind == "ENUM":
			value = g.schema[name].EnumValues[0].Name
		default:
			value = scalars[name]
			require.NotNil(g.t, value, "add a value for %s.%s to samples", owner, f.Name)
		}
		if strings.HasPrefix(f.Type.String(), "[") {
			value = []any{value}
		}
		object[f.Name] = value
	}
	return object
}

// typeOf tells what an ID names: agentID an Agent, and id what its field returns, or deletes.
func (g generator) typeOf(argument string) string {
	key, guesses := argument, []string{strings.TrimSuffix(strings.TrimSuffix(argument, "s"), "ID")}
	if argument == "id" || argument == "ids" {
		key, guesses = g.field.Name, []string{strings.TrimLeft(g.field.Name, "abcdefghijklmnopqrstuvwxyz"), g.field.Type.named()}
	}
	for _, guess := range guesses {
		guess = cmp.Or(idTypes[key], guess)
		nodes := g.schema["Node"].PossibleTypes
		if at := slices.IndexFunc(nodes, func(node typeRef) bool { return strings.EqualFold(node.Name, guess) }); at >= 0 {
			return nodes[at].Name
		}
	}
	require.FailNow(g.t, "an ID has no fixture", "add %q to idTypes, with the type that %s's %s names", key, g.field.Name, argument)
	return ""
}

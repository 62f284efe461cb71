package main

import (
	"slices"
	"strings"
	"sync"

	"rouse/test/scripted"
)

// Each agent asks for a model of its own name, which is how the script tells them apart.
const (
	lead    = "lead"
	coderA  = "coder-a"
	coderB  = "coder-b"
	coderC  = "coder-c"
	checker = "checker"
)

// The scripted prices, in dollars per million tokens, which is millionths of a dollar per token.
const inputPrice, outputPrice = 3, 15

// failureMark begins what a failing test prints.
const failureMark = "MISMATCH:"

var proposal = object{
	"goal":           "Turn a heading into a link to it",
	"budget_dollars": 5,
	"roles":          []object{{"name": "trimmer", "agent": coderA}, {"name": "slugger", "agent": coderB}, {"name": "linker", "agent": coderC}},
	"tickets": []object{
		{"key": "trim", "title": "Add trim", "role": "trimmer", "body": "Remove the spaces around a text."},
		{"key": "slug", "title": "Add slug", "role": "slugger", "body": "Put a text in lower case, with hyphens for spaces."},
		{"key": "link", "title": "Add link", "role": "linker", "body": "Link to a heading by its slug.", "blocked_by": []string{"slug"}},
	},
}

const (
	addTrim = `cat > trim.sh <<'END'
trim() { printf '%s' "$1" | sed 's/^ *//; s/ *$//'; }
END
cat > test_trim.sh <<'END'
. ./expect.sh; . ./trim.sh
expect "$(trim '  Getting Started ')" 'Getting Started'
END
git add . && git commit -m 'Add trim'`

	// addSlug forgets the lower case, and does not run its own test.
	addSlug = `cat > slug.sh <<'END'
slug() { printf '%s' "$1" | tr ' ' '-'; }
END
cat > test_slug.sh <<'END'
. ./expect.sh; . ./slug.sh
expect "$(slug 'Getting Started')" 'getting-started'
END
git add . && git commit -m 'Add slug'`

	mendSlug = `cat > slug.sh <<'END'
slug() { printf '%s' "$1" | tr 'A-Z ' 'a-z-'; }
END
git commit -am 'Put slugs in lower case'`

	// addLink passes its test only on top of the mended slug.sh, which it does not write.
	addLink = `cat > link.sh <<'END'
. ./slug.sh
link() { printf '[%s](#%s)' "$1" "$(slug "$1")"; }
END
cat > test_link.sh <<'END'
. ./expect.sh; . ./link.sh
expect "$(link 'Getting Started')" '[Getting Started](#getting-started)'
END
git add . && git commit -m 'Add link'`
)

// teamScript plays every agent. The first turns of coderA and coderB each stay
// open until the other's has begun, so neither can end unless they run at once.
func teamScript() scripted.Script {
	aBegun, bBegun := make(chan struct{}), make(chan struct{})
	beginA, beginB := sync.OnceFunc(func() { close(aBegun) }), sync.OnceFunc(func() { close(bBegun) })
	return func(req scripted.Request) scripted.Turn {
		var act scripted.Turn
		var report string
		switch {
		case slices.Contains(req.Tools, "propose_orchestration"):
			act, report = call("propose_orchestration", proposal), "I propose three tickets. The link waits for the slug."
		case req.Model == lead:
			return scripted.Turn{Text: "I have read the reports, and have nothing to add."}
		case req.Model == checker:
			act, report = call("submit_verdict", object{"verdict": "APPROVE", "summary": "It comes with a test."}), "Approved."
		case req.Model == coderA:
			beginA()
			act, report = shell(addTrim), "Added trim, with a test."
			act.Hold = bBegun
		case req.Model == coderB && strings.Contains(req.Prompt, failureMark):
			act, report = shell(mendSlug), "Slugs are in lower case now."
		case req.Model == coderB:
			beginB()
			act, report = shell(addSlug), "Added slug. It should work."
			act.Hold = aBegun
		default:
			act, report = shell(addLink), "Added link, on top of slug."
		}
		return scripted.Turns(act, scripted.Turn{Text: report})(req)
	}
}

func call(tool string, arguments object) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: tool, Args: arguments}}}
}

func shell(command string) scripted.Turn { return call("bash", object{"command": command}) }

// billed is what the model has served so far, in millionths of a dollar.
func billed(model *scripted.Server) int64 {
	served := model.Served()
	return served.InputTokens*inputPrice + served.OutputTokens*outputPrice
}

package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"rouse/cli/render"
)

// narrator turns successive states of an orchestration into a story.
type narrator struct {
	out  io.Writer
	told map[moment]bool
}

type moment struct {
	at   time.Time
	text string
}

func newNarrator(out io.Writer) *narrator { return &narrator{out: out, told: map[moment]bool{}} }

func (n *narrator) say(format string, args ...any) {
	fmt.Fprintln(n.out, render.Plain(fmt.Sprintf(format, args...)))
}

func (n *narrator) proposal(proposed gjson.Result) {
	n.say("@%s proposes: %s", lead, proposed.Get("goal").Str)
	for _, ticket := range proposed.Get("proposedTickets").Array() {
		text := ticket.Get("title").Str
		for _, key := range ticket.Get("blockedBy").Array() {
			text += ", after " + key.Str
		}
		n.say("    %s", text)
	}
}

// progress tells what is new, in the order of the server's clock.
func (n *narrator) progress(orchestration gjson.Result) {
	var moments []moment
	for _, run := range nodes(orchestration, "runs") {
		moments = append(moments, moment{run.Get("startedAt").Time(), beginning(run)}, moment{run.Get("endedAt").Time(), ending(run)})
	}
	for _, ticket := range nodes(orchestration, "tickets") {
		moments = append(moments, moment{ticket.Get("endedAt").Time(), fmt.Sprintf("The ticket %q is %s.", ticket.Get("title").Str, ticket.Get("status").Str)})
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return a.at.Compare(b.at) })
	for _, m := range moments {
		if !m.at.IsZero() && !n.told[m] {
			n.told[m] = true
			n.say("%s  %s", m.at.Local().Format("15:04:05.000"), m.text)
		}
	}
}

func beginning(run gjson.Result) string {
	agent, ticket := run.Get("agent.name").Str, run.Get("ticket.title").Str
	switch {
	case run.Get("reviewOfID").Str != "":
		return fmt.Sprintf("@%s reviews the changes for %q.", agent, ticket)
	case run.Get("checkRound").Int() > 0:
		return fmt.Sprintf("@%s is sent back to %q, with the failing check's output.", agent, ticket)
	}
	return fmt.Sprintf("@%s wakes with %s for %q.", agent, run.Get("wakeReason").Str, ticket)
}

func ending(run gjson.Result) string {
	text := fmt.Sprintf("@%s ends: %s", run.Get("agent.name").Str, run.Get("summary").Str)
	if verdict := run.Get("verdict").Str; verdict != "" {
		text = fmt.Sprintf("@%s gives %q the verdict %s.", run.Get("agent.name").Str, run.Get("ticket.title").Str, verdict)
	}
	for _, check := range run.Get("checkResults").Array() {
		if check.Get("passed").Bool() {
			text += fmt.Sprintf(" The check %q passes.", check.Get("name").Str)
		} else {
			text += fmt.Sprintf(" The check %q fails: %s", check.Get("name").Str, strings.TrimSpace(check.Get("output").Str))
		}
	}
	return text
}

func dollars(micros int64) string { return fmt.Sprintf("$%.6f", float64(micros)/1e6) }

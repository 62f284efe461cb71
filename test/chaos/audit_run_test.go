//go:build linux

package chaos

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
)

// maxRecoveries is the documented limit.
const maxRecoveries = 3

// run is a run's row and its events.
type run struct {
	gjson.Result
	id     string
	in     *conversation
	events rig.Items
}

func (r *run) gaveUp() bool { return r.Get("status").Str == "ERROR" && !r.Get("continued").Bool() }

func (r *run) notes() string { return strings.Join(r.events.Of("DebugEvent").Strings("message"), "\n") }

func (b *books) readRun(t *testing.T, in *conversation, id string, steps rig.Items) *run {
	r := &run{id: id, in: in, Result: b.read(t, "Run", id, `id status errorCode errorFamily summary continued attempt adapter lastSeq
		messageID ticketID parentRun { id } usage { inputTokens outputTokens costMicros }`)}
	for _, step := range steps.Where("kind", "RUN_EVENT") {
		r.events = append(r.events, step.Get("event"))
	}
	require.Len(t, r.events, int(r.Get("lastSeq").Int()), r.Raw)
	for i, seq := range r.events.Strings("seq") {
		require.Equal(t, fmt.Sprint(i+1), seq, "the numbers of %s", r.Raw)
	}
	assert.Len(t, steps.Where("kind", "RUN_STARTED"), 1, "the starts of %s", r.Raw)
	b.tally["runs"]++
	b.tally["runs on "+r.Get("adapter").Str]++
	return r
}

func (b *books) run(id string) *run {
	if found := b.where("id", id); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (b *books) where(field, value string) []*run {
	return slices.DeleteFunc(slices.Clone(b.runs), func(r *run) bool { return r.Get(field).Str != value })
}

func (b *books) firstAttempts(field, value string) []*run {
	return slices.DeleteFunc(b.where(field, value), func(r *run) bool { return r.Get("attempt").Int() > 0 })
}

// checkEnd accepts a failure only if one recovery follows it, or all have been used.
func (b *books) checkEnd(t *testing.T, r *run) {
	if done := r.events.Of("DoneEvent"); assert.Len(t, done, 1, r.Raw) {
		assert.Equal(t, len(r.events), lastNumber(done), "events follow the end of %s", r.Raw)
		assert.Equal(t, r.Get("status").Str, done[0].Get("status").Str)
	}
	assert.Len(t, b.notices.Where("type", "AGENT_RUN_COMPLETED").Where("subjectID", r.id), 1, "notices of the end of %s", r.Raw)
	next := b.where("parentRun.id", r.id)
	switch {
	case r.gaveUp():
		failures := 0
		for at := r; at != nil; at = b.run(at.Get("parentRun.id").Str) {
			if at.Get("errorCode").Str != "SERVER_SHUTDOWN" {
				failures++
			}
		}
		assert.Equal(t, 1+maxRecoveries, failures, "work was given up with recoveries left: %s", r.Raw)
		t.Logf("Given up: %s", r.Raw)
		assert.Empty(t, next)
	case r.Get("continued").Bool():
		assert.Len(t, next, 1, "the recoveries of %s", r.Raw)
		b.tally["runs recovered"]++
		b.tally[fmt.Sprintf("runs recovered from %s: %.40s", r.Get("errorCode").Str, r.Get("summary").Str)]++
	default:
		assert.Empty(t, next, "a run that completed was recovered")
	}
}

// checkCharges holds the usage events against the model's own record, and against the run's totals.
func (b *books) checkCharges(t *testing.T, r *run) {
	charges, unclaimed := r.events.Of("UsageEvent"), slices.Clone(b.model.visitOf(r.id).serials)
	assert.GreaterOrEqual(t, len(charges), len(unclaimed), "a request of %s was not charged", r.Raw)
	if r.Get("adapter").Str != "CLAUDE_CODE" {
		// One more may have been reserved, and cut off before it reached the model. Claude Code also makes requests on the side.
		assert.LessOrEqual(t, len(charges), len(unclaimed)+min(len(charges.Where("estimated", "true")), 1), "the charges of %s", r.Raw)
	}
	for _, charge := range charges.Where("estimated", "false") {
		if serial := charge.Get("usage.inputTokens").Int(); serial > firstSerial {
			assert.Contains(t, unclaimed, serial, "an answer was charged twice, or to another run than %s", r.Raw)
			unclaimed = slices.DeleteFunc(unclaimed, func(other int64) bool { return other == serial })
		}
	}
	for _, field := range []string{"usage.inputTokens", "usage.outputTokens", "usage.costMicros"} {
		var sum int64
		for _, charge := range charges {
			assert.Positive(t, charge.Get(field).Int(), charge.Raw)
			sum += charge.Get(field).Int()
		}
		assert.Equal(t, sum, r.Get(field).Int(), "%s of %s, against its events", field, r.Raw)
	}
	r.in.micros += r.Get("usage.costMicros").Int()
	b.tally["charges"] += len(charges)
}

// checkRivals excuses only the processes of another node that lost its lease and lived: nothing can end those until it wakes.
func (b *books) checkRivals(t *testing.T, r *run) {
	v := b.model.visitOf(r.id)
	for _, rival := range v.rivals {
		host, earlier := b.nodeIn(rival.dir), b.run(rival.runID)
		_, died := b.killed[host]
		if host == v.node || died || earlier == nil || earlier.Get("errorCode").Str != "PROCESS_LOST" {
			assert.Fail(t, "two agents for one piece of work", "%s began beside a process of %s in %s", r.Raw, rival.runID, rival.dir)
		}
		b.tally["processes that outlived their run on a stalled node"]++
	}
}

// checkCalls holds the tool events against the ledger.
func (b *books) checkCalls(t *testing.T) {
	ran, recorded := b.ledger.take(t), map[string]bool{}
	for _, r := range b.runs {
		for _, name := range r.events.Of("ToolCallEvent").Strings("callID") {
			recorded[name] = true
			if results := r.events.Results().Where("callID", name); assert.Len(t, results, 1, "the results of %s", name) && !results[0].Get("isError").Bool() {
				assert.Positive(t, ran[name], "%s succeeded, and never ran", name)
			} else if len(results) > 0 {
				b.tally["tool calls that failed or were cut short"]++
			}
		}
	}
	for name, times := range ran {
		assert.Equal(t, 1, times, "executions of %s", name)
		// A program acts first, and tells afterwards.
		byProgram := b.agent != coder && strings.HasPrefix(name, b.target())
		assert.True(t, recorded[name] || byProgram, "%s ran with no record", name)
		b.tally["tool calls run"]++
	}
}

// checkpointed lists the run's calls that a checkpoint must have followed: all, if it completed, and else those after which the harness asked again.
func (b *books) checkpointed(r *run) (names []string) {
	if r.Get("status").Str == "ERROR" && strings.Contains(r.notes(), "No checkpoint could be taken") {
		return nil
	}
	for _, name := range r.events.Results().Where("isError", "false").Strings("callID") {
		if r.Get("status").Str == "COMPLETED" || r.Get("adapter").Str == "HARNESS" && slices.Contains(b.model.visitOf(r.id).seen, name) {
			names = append(names, name)
		}
	}
	return names
}

func (b *books) noteFailover(r *run) {
	launches, lost := r.events.Where("kind", "launch"), b.model.visitOf(r.Get("parentRun.id").Str)
	if died, ok := b.killed[lost.node]; ok && b.fault == killForGood && len(launches) > 0 && launches[0].Get("at").Time().After(died) {
		b.failovers = append(b.failovers, launches[0].Get("at").Time().Sub(died))
	}
}

//go:build linux

package chaos

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
)

// books is what one round has added to the database, read back through the API.
type books struct {
	*round
	notices rig.Items
	runs    []*run
	// said is each conversation's new messages.
	said map[*conversation]rig.Items
	// ticketRooms holds the conversations of the round's tickets, in their order.
	ticketRooms []*conversation
}

func (r *round) audit(t *testing.T, dismissSubscribers func()) {
	b := &books{round: r, said: map[*conversation]rig.Items{}}
	for _, m := range r.messages {
		again := r.ask(t, rig.SendMessage, rig.Vars{"input": m.input})
		assert.Equal(t, m.answer.Get("message.id").Str, again.Get("message.id").Str, "%s was sent again with its key", m.job)
	}
	last := map[string]int{r.workspaceID: int(r.read(t, "Workspace", r.workspaceID, "lastSeq").Get("lastSeq").Int())}
	for _, id := range r.ticketIDs {
		if room := r.read(t, "Ticket", id, "conversation { id }").Get("conversation.id").Str; room != "" {
			b.ticketRooms = append(b.ticketRooms, &conversation{id: room})
		}
	}
	r.past = append(r.past, b.ticketRooms...)
	rooms := slices.Concat(r.conversations, b.ticketRooms)
	for _, c := range rooms {
		last[c.id] = int(r.read(t, "Conversation", c.id, "lastSeq").Get("lastSeq").Int())
	}
	for id, s := range r.subscribers {
		assert.True(t, r.until(func() bool { return lastNumber(s.delivered()) >= last[id] }), "a subscriber of %s is left behind", id)
	}
	assert.True(t, r.until(func() bool { return len(r.runSubscriber.delivered().Of("DoneEvent")) > 0 }), "the run's subscriber is left behind")
	// A node keeps a feed's newest items in memory only while somebody follows it.
	dismissSubscribers()

	b.notices = r.stored(t, workspaceFeed, r.workspaceID, len(r.notices), last[r.workspaceID])
	r.notices = append(r.notices, b.notices...)
	b.compare(t, r.workspaceID, b.notices)
	for _, c := range rooms {
		events := r.stored(t, conversationFeed, c.id, len(c.events), last[c.id])
		c.events, b.said[c] = append(c.events, events...), events.Where("kind", "MESSAGE")
		b.compare(t, c.id, events)
		for _, id := range events.Where("kind", "RUN_QUEUED").Strings("run.id") {
			b.runs = append(b.runs, b.readRun(t, c, id, events.Where("run.id", id)))
		}
	}
	first := b.run(r.messages[0].answer.Get("runs.0.id").Str)
	require.NotNil(t, first, "the run that was acknowledged is gone")
	same(t, first.events, r.runSubscriber.delivered(), "what the run's subscriber got")

	for _, each := range b.runs {
		b.checkEnd(t, each)
		b.checkCharges(t, each)
		b.checkRivals(t, each)
		b.noteFailover(each)
	}
	b.checkJobs(t)
	b.checkTickets(t)
	b.checkCalls(t)
	b.checkFiles(t, rooms)
	b.checkSpend(t, rooms)
	if !r.until(func() bool { return len(r.ledger.agentProcesses()) == 0 }) {
		assert.Fail(t, "agents' processes are left", r.ledger.agentProcesses())
	}
}

func lastNumber(items rig.Items) int {
	if len(items) == 0 {
		return 0
	}
	return int(items[len(items)-1].Get("seq").Int())
}

func (b *books) compare(t *testing.T, id string, stored rig.Items) {
	if s := b.subscribers[id]; s != nil {
		same(t, stored, s.delivered(), "what the subscriber of "+id+" got")
		b.tally["events delivered"] += len(stored)
	}
}

// same shows only the first difference.
func same(t testing.TB, want, got rig.Items, what string) {
	t.Helper()
	for i := range min(len(want), len(got)) {
		if !assert.Equal(t, want[i].Raw, got[i].Raw, what) {
			return
		}
	}
	assert.Equal(t, len(want), len(got), what)
}

// checkJobs follows each message from its acknowledgement to its reply.
func (b *books) checkJobs(t *testing.T) {
	written := 0
	for _, c := range b.conversations {
		written += len(b.said[c].Where("message.agentID", ""))
	}
	assert.Equal(t, len(b.messages), written, "people's messages")
	for _, m := range b.messages {
		id := m.answer.Get("message.id").Str
		assert.Equal(t, []string{id}, b.said[m.to].Where("message.text", m.input["text"].(string)).Strings("message.id"), m.job)
		assert.LessOrEqual(t, len(b.firstAttempts("messageID", id)), 1, "%s woke its agent twice", m.job)
		assert.Len(t, b.notices.Where("type", "MESSAGE_RECEIVED").Where("subjectID", id), 1, m.job)
		b.tally["messages acknowledged"]++

		reply := b.checkReply(t, m.to, m.job)
		if base, ok := strings.CutSuffix(m.job, relay); ok && reply.Exists() {
			assert.Len(t, b.firstAttempts("messageID", reply.Get("id").Str), 1, "the wakes of a mention")
			b.checkReply(t, m.to, base+relayed)
			b.tally["mentions"]++
		}
	}
}

// checkReply returns the one reply that finishes a job, unless work in that conversation ran out of recoveries.
func (b *books) checkReply(t *testing.T, c *conversation, job string) gjson.Result {
	replies := slices.DeleteFunc(slices.Clone(b.said[c]), func(item gjson.Result) bool {
		return !strings.Contains(item.Get("message.text").Str, finished(job))
	})
	if slices.ContainsFunc(b.runs, func(r *run) bool { return r.in == c && r.gaveUp() }) {
		b.tally["jobs out of recoveries"]++
		return gjson.Result{}
	}
	if !assert.Len(t, replies, 1, "replies that finish %s", job) {
		return gjson.Result{}
	}
	reply := replies[0].Get("message")
	if author := reply.Get("agentID").Str; author == b.agentIDs[coder] || author == b.agentIDs[helper] {
		assert.Equal(t, 1, strings.Count(reply.Get("text").Str, finished(job)), "the harness repeats itself: %s", reply.Raw)
	}
	b.tally["jobs finished"]++
	return reply
}

func (b *books) checkTickets(t *testing.T) {
	for i, c := range b.ticketRooms {
		id := b.ticketIDs[i]
		assert.Len(t, b.firstAttempts("ticketID", id), 1, "the wakes of a ticket")
		end := "FAILED"
		if b.checkReply(t, c, b.job([]string{"-blocker", "-blocked"}[i])).Exists() {
			end = "DONE"
		}
		assert.Len(t, b.notices.Where("subjectID", id).Where("data.status", end), 1, "times that a ticket became %s", end)
		b.tally["tickets"]++
	}
}

// checkFiles looks on the disk of the node that has each conversation now.
func (b *books) checkFiles(t *testing.T, rooms []*conversation) {
	for _, r := range b.runs {
		r.in.files = append(r.in.files, b.checkpointed(r)...)
		if strings.Contains(r.notes(), "moved to another server") {
			b.tally["conversations moved"]++
		}
	}
	if tickets := b.ticketRooms; len(tickets) == 2 && !slices.ContainsFunc(b.runs, (*run).gaveUp) {
		tickets[1].files = append(tickets[1].files, tickets[0].files...)
	}
	for _, c := range rooms {
		dir := b.read(t, "Conversation", c.id, "worktrees { path }").Get("worktrees.0.path").Str
		if slices.ContainsFunc(b.runs, func(r *run) bool { return r.in == c && r.gaveUp() }) {
			// Its last attempt may have been cut off in the middle of a rebuild.
			continue
		}
		for _, name := range c.files {
			content, err := os.ReadFile(filepath.Join(dir, name+".txt"))
			assert.Equal(t, name+"\n", string(content), "a checkpointed file: %v", err)
		}
	}
}

func (b *books) checkSpend(t *testing.T, rooms []*conversation) {
	spent := func(conversationID any) int64 {
		input := rig.Vars{"workspaceID": b.workspaceID, "from": b.firstDay, "conversationID": conversationID}
		return b.ask(t, `query($input: SpendInput!) { spend(input: $input) { total { usage { costMicros } } } }`, rig.Vars{"input": input}).Get("total.usage.costMicros").Int()
	}
	for _, c := range rooms {
		assert.Equal(t, c.micros, spent(c.id), "a conversation's spend, against its usage events")
	}
	var total int64
	for _, c := range b.past {
		total += c.micros
	}
	assert.Equal(t, total, spent(nil), "the workspace's spend, against its usage events")
	assert.Equal(t, "0", b.read(t, "BudgetPolicy", b.policyID, "reservedMicros").Get("reservedMicros").String(), "what is still reserved")
}

// rereadEverything shows that no later fault took away what an earlier audit saw. After a restart, no node has it in memory.
func (w *world) rereadEverything(t *testing.T) {
	for _, n := range w.nodes {
		n.kill(t)
	}
	w.nodes = w.nodes[:1]
	w.nodes[0].start(t)
	reread := func(f feed, typeName, id string, seen rig.Items) {
		same(t, seen, w.stored(t, f, id, 0, int(w.read(t, typeName, id, "lastSeq").Get("lastSeq").Int())), "the events of "+id+" in the end")
	}
	reread(workspaceFeed, "Workspace", w.workspaceID, w.notices)
	for _, c := range w.past {
		reread(conversationFeed, "Conversation", c.id, c.events)
	}
	assert.Empty(t, w.takeComplaints())
}

//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

const (
	runsEach, eventsEach = 10, 100
	pageSize             = 50
)

// listedRun is what `rouse runs` asks of each run.
const listedRun = `edges { node { id task workspaceID conversationID messageID goalID agentID agent { name } mode model keySource sandbox
	status liveness endReason errorFamily errorCode summary waitingFor checkRound checksPassed continued createdAt startedAt endedAt lastSeq
	totalUsage { inputTokens outputTokens cacheReadTokens cacheWriteTokens costMicros priced } message { text } } }`

// archive is a server with a long history.
type archive struct {
	*rouse
	member string
	// completed has the runs that are read. Each said textBytes.
	completed []string
	textBytes int
	events    int
}

func scale(b *bench) {
	runs, repo := b.size(10_000, 500), b.newRepo(smallRepo)
	small, large := b.newArchive(repo, runs), b.newArchive(repo, 10*runs)
	list := func(inWorkspace bool, where string, want int) func(*archive) time.Duration {
		return func(a *archive) time.Duration { return a.list(inWorkspace, where, want) }
	}
	for _, read := range []struct {
		name, measure string
		once          func(*archive) time.Duration
	}{
		{"list", "the newest runs, as `rouse runs` lists them", list(false, "spawnedByIDIsNil: true", pageSize)},
		{"list-status", "those that failed", list(false, "spawnedByIDIsNil: true, status: ERROR", pageSize)},
		{"workspace", "a workspace's newest runs", list(true, "", pageSize)},
		{"workspace-status", "those that failed", list(true, "status: ERROR", pageSize)},
		{"workspace-none", "those that are running, which none is", list(true, "status: RUNNING", 0)},
		{"workspace-agent", "one agent's", list(true, `agentID: "AGENT"`, pageSize)},
		{"conversations", "a workspace's newest conversations", (*archive).conversations},
		{"conversation", "one conversation's newest runs", (*archive).runsOfConversation},
		{"transcript", "a transcript", (*archive).transcript},
		{"resume", "resuming a run's events", (*archive).resume},
	} {
		on := func(a *archive) side {
			return func() samples { return samples{millis(read.once(a))} }
		}
		b.profiler(large.rouse, b.name+"-"+read.name).during(func() {
			// A slow query gets fewer rounds, to keep the whole run short.
			rounds := min(max(int(2*time.Second/read.once(large)), 5), b.size(101, 21))
			ours, theirs := interleave(rounds, on(large), on(small))
			b.table.compare("Ten times the data: "+read.measure, " ms", ours.median(), theirs.median(), "a tenth of the data", atMost(1.5))
		})
	}
	b.table.note("The two databases held %s runs with %s events, and %s with %s.", count(runs), count(small.events), count(10*runs), count(large.events))
}

// newArchive has the server write one conversation, in which the last run is stopped, and then multiplies it.
func (b *bench) newArchive(repo string, runs int) *archive {
	a := &archive{rouse: b.startTeam(repo)}
	a.member = a.members(1)[0]
	conversationID := a.newConversation()
	// The launch, the opening, the usage and the end are events too.
	answer := script{deltas: eventsEach - 4, bytesEach: 32, alternate: true}
	for i := range runsEach {
		c := b.model.cue(answer)
		runID := a.say(conversationID, c)
		l := a.follow(a.token, runID, c)
		c.begin()
		check(l.hearText())
		if a.textBytes = len(c.text); i < runsEach-1 {
			c.finish()
			check(l.hearEnd())
			continue
		}
		a.ask(a.token, `mutation($id: ID!) { stopRun(id: $id) { id } }`, vars{"id": runID})
		c.finish()
		check(l.Close())
	}
	a.stop()
	multiply(a.database(), runs/runsEach-1)
	// Otherwise the kernel would write it out during the measurement.
	file := must(os.Open(a.database()))
	check(errors.Join(file.Sync(), file.Close()))
	b.serve(a.rouse)
	db := b.inspect(a.rouse)
	a.completed = strings.Split(queryOne[string](db, "SELECT group_concat(id) FROM runs WHERE status = 'COMPLETED'"), ",")
	a.events = queryOne[int](db, "SELECT sum(last_seq) FROM runs")
	expect(len(a.completed) == runs/runsEach*(runsEach-1), "%d of %d runs are completed", len(a.completed), runs)
	a.settle()
	return a
}

// list asks across the server as its owner, or within the workspace as a member.
func (a *archive) list(inWorkspace bool, where string, want int) time.Duration {
	field := fmt.Sprintf("runs(first: %d, %s, where: {%s}) { %s }", pageSize, newestFirst, strings.Replace(where, "AGENT", a.agentID, 1), listedRun)
	token, path := a.token, "edges.#"
	if inWorkspace {
		token, field, path = a.member, fmt.Sprintf("workspace(id: %q) { %s }", a.workspaceID, field), "runs.edges.#"
	}
	began := time.Now()
	page := a.ask(token, "{ "+field+" }", nil)
	took := time.Since(began)
	expect(int(page.Get(path).Int()) == want, "the list with {%s} has %s runs, not %d", where, page.Get(path).Raw, want)
	return took
}

const newestFirst = "orderBy: {field: CREATED_AT, direction: DESC}"

// page times a member's query of the object with that id. path leads to the edges.
func (a *archive) page(document, id, path string, want int) time.Duration {
	began := time.Now()
	got := a.ask(a.member, "query($id: ID!) { "+document+" }", vars{"id": id}).Get(path + ".#").Int()
	took := time.Since(began)
	expect(int(got) == want, "%s has %d rows, not %d", path, got, want)
	return took
}

func (a *archive) conversations() time.Duration {
	return a.page(fmt.Sprintf(`workspace(id: $id) { conversations(first: %d, %s) { edges { node {
		id title runs(first: 1, %[2]s) { edges { node { status agent { name } } } } } } } }`, pageSize, newestFirst),
		a.workspaceID, "conversations.edges", pageSize)
}

func (a *archive) runsOfConversation() time.Duration {
	return a.page(fmt.Sprintf("run(id: $id) { conversation { runs(first: %d, %s) { %s } } }", pageSize, newestFirst, listedRun),
		a.anyRun(), "conversation.runs.edges", runsEach)
}

func (a *archive) anyRun() string { return a.completed[rand.N(len(a.completed))] }

func (a *archive) transcript() time.Duration {
	began := time.Now()
	run := a.ask(a.member, `query($id: ID!) { run(id: $id) { transcript { kind fromSeq toSeq text toolName arguments isError finished } } }`, vars{"id": a.anyRun()})
	took, said := time.Since(began), 0
	for _, text := range run.Get("transcript.#.text").Array() {
		said += len(text.Str)
	}
	expect(said == a.textBytes, "a transcript has %d of %d bytes", said, a.textBytes)
	return took
}

// resume reads the second half of a run, on a socket that is already open.
func (a *archive) resume() time.Duration {
	socket := dial(a.url, a.member)
	defer socket.Close()
	began := time.Now()
	socket.seq = eventsEach / 2
	socket.follow(a.anyRun(), socket.seq)
	for {
		_, err := socket.next()
		if errors.Is(err, io.EOF) {
			return time.Since(began)
		}
		check(err)
	}
}

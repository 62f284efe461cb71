package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/dbtest"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/rig/outage"
	"rouse/test/scripted"
)

// place is what a client has seen of one subscription.
type place struct {
	document, id string
	seen         rig.Items
}

// beginFollowing reads the first item of each subscription, and drops the connection.
func beginFollowing(c *crew, runID string) (places []place) {
	c.T.Helper()
	for document, id := range c.subscriptions(runID) {
		stream := c.Subscribe(document, rig.Vars{"id": id})
		places = append(places, place{document, id, stream.Take(1)})
		stream.Close()
	}
	return places
}

// assertResumes subscribes again from each place, calls meanwhile, and reads to the end of the first run.
// The two parts together must be what a client gets that never left.
func assertResumes(c *rig.Client, places []place, meanwhile func()) {
	c.T.Helper()
	streams := make([]*rig.Stream, len(places))
	for i, p := range places {
		streams[i] = c.Subscribe(p.document, rig.Vars{"id": p.id, "after": p.seen[len(p.seen)-1].Get("seq").Int()})
	}
	meanwhile()
	for i, p := range places {
		end := map[string][2]string{
			followRun: {"__typename", "DoneEvent"}, followConversation: {"event.__typename", "DoneEvent"}, followWorkspace: {"type", "AGENT_RUN_COMPLETED"},
		}[p.document]
		resumed := slices.Concat(p.seen, streams[i].Until(end[0], end[1]))
		whole := c.Subscribe(p.document, rig.Vars{"id": p.id}).Until(end[0], end[1])
		assert.Equal(c.T, counting(1, len(whole)), resumed.Strings("seq"))
		assert.Equal(c.T, whole.Strings("@this"), resumed.Strings("@this"))
	}
}

func TestStreams(t *testing.T) {
	server := serve(t)

	server.Case(t, "each resumes from its last number in the middle of a run", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		assertResumes(owner, beginFollowing(c, c.busy()), c.release)
	})

	server.Case(t, "a conversation and a workspace tell what happened in order", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		steps, notices := c.Subscribe(followConversation, rig.Vars{"id": c.ConversationID}), c.Subscribe(followWorkspace, rig.Vars{"id": c.WorkspaceID})
		runID := c.Say("hello")

		seen := steps.Until("event.__typename", "DoneEvent")
		assert.Equal(t, []string{"MESSAGE", "RUN_QUEUED", "RUN_STARTED", "RUN_EVENT", "MESSAGE", "RUN_EVENT"}, slices.Compact(seen.Strings("kind")))
		assert.Equal(t, []string{"hello", "Done."}, seen.Where("kind", "MESSAGE").Strings("message.text"))
		assert.Equal(t, c.Finish(runID).Strings("__typename"), seen.Where("kind", "RUN_EVENT").Strings("event.__typename"))

		told := notices.Until("type", "AGENT_RUN_COMPLETED")
		require.Equal(t, []string{"MESSAGE_RECEIVED", "AGENT_RUN_STARTED", "MESSAGE_RECEIVED", "AGENT_RUN_COMPLETED"}, told.Strings("type"))
		has(t, told[2], is{"subject.id": c.Run(runID).Get("reply.id").Str, "data.runID": runID})
		has(t, told[3], is{"subject.__typename": "Run", "subjectID": runID, "data.status": "COMPLETED", "data.usage.inputTokens": "100"})
	})

	server.Case(t, "the final state and the reply can be read when done arrives", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		// The run is read as the event is delivered, sooner than any second request could.
		steps := c.Subscribe(inline(`subscription { conversationEvents(conversationID: %s) {
			event { __typename } run { status summary reply { text } usage { inputTokens } } } }`, c.ConversationID), nil)
		for range 3 {
			c.Say("hello")
			seen := steps.Until("event.__typename", "DoneEvent")
			has(t, seen[len(seen)-1], is{"run.status": "COMPLETED", "run.summary": "Done.", "run.reply.text": "Done.", "run.usage.inputTokens": "100"})
		}
	})

	server.Case(t, "a cursor at or past the end completes and a negative one is refused", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID := c.Say("hello")
		last := len(c.Finish(runID))
		for _, after := range []int{last, last + 100} {
			for name, stream := range c.SubscribeEverywhere(followRun, rig.Vars{"id": runID, "after": after}) {
				assert.Empty(t, stream.Rest(), name)
				assert.True(t, stream.Completed, name)
				assert.Empty(t, stream.Errors.Raw, name)
			}
		}
		for document, id := range c.subscriptions(runID) {
			assert.Equal(t, "BAD_INPUT", c.Subscribe(document, rig.Vars{"id": id, "after": -1}).Failure())
			assert.Equal(t, "NOT_FOUND", c.Subscribe(document, rig.Vars{"id": unknownID}).Failure())
		}
	})

	server.Case(t, "an abandoned attempt is marked and left out of the reply", func(t *testing.T, owner *rig.Client) {
		team := owner.NewTeam(domain.ProviderAnthropic, scripted.Sequence(
			scripted.Turn{Text: "Looking.", Calls: []scripted.Call{{Name: "read", Args: rig.Vars{"path": "README.md"}}}},
			scripted.Turn{Deltas: []string{"Wrong ", "start."}, Break: scripted.EndEarly},
			scripted.Turn{Text: "Right."},
		))
		runID := team.Say("go")
		events := team.Finish(runID)

		abandoned := events.Where("kind", "attempt_abandoned")
		require.Len(t, abandoned, 1)
		discarded := events[abandoned[0].Get("discard.from").Int()-1 : abandoned[0].Get("discard.to").Int()]
		assert.Equal(t, "Wrong start.", strings.Join(discarded.Strings("text"), ""))
		has(t, team.Run(runID), is{"status": "COMPLETED", "reply.text": "Looking.\n\nRight."})
		assert.NotContains(t, read(owner, "Run", runID, "transcript { text }").Raw, "Wrong")
	})

	server.Case(t, "text and tools keep their order at full speed", func(t *testing.T, owner *rig.Client) {
		const turns = 12
		team := owner.NewTeam(domain.ProviderOpenAI, func(req scripted.Request) scripted.Turn {
			turn := scripted.Turn{Deltas: []string{"<", strconv.Itoa(req.Turn), ">"}}
			if req.Turn < turns {
				turn.Calls = []scripted.Call{{Name: "read", Args: rig.Vars{"path": "README.md"}}}
			}
			return turn
		})
		runID := team.Say("go")
		live := team.Finish(runID)

		var got, want strings.Builder
		for _, e := range live {
			got.WriteString(e.Get("text").Str + map[string]string{"ToolCallEvent": "call ", "ToolResultEvent": "result "}[e.Get("__typename").Str])
		}
		for turn := range turns {
			want.WriteString("<" + strconv.Itoa(turn) + ">call result ")
		}
		assert.Equal(t, want.String()+"<12>", got.String())
		assert.Equal(t, live.Strings("@this"), team.Finish(runID).Strings("@this"))
	})

	server.Case(t, "a subscriber that stops reading holds up nobody", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID := c.Say("$ yes | head -c 200000")
		// Each alias repeats the output, so that a short run fills the connection's buffers.
		var copies strings.Builder
		for i := range 60 {
			copies.WriteString("copy" + strconv.Itoa(i) + ": output ")
		}
		stalled := c.Subscribe(inline(`subscription { runEvents(runID: %s) { ... on ToolResultEvent { `+copies.String()+` } } }`, runID), nil)
		defer stalled.Close()

		events := c.Finish(runID)

		assert.Len(t, strings.Join(events.Where("isPartial", "true").Strings("output"), ""), 200_000)
		final := events.Results()[0].Get("output").Str
		assert.Less(t, len(final), 200_000, "long output is cut")
		assert.True(t, final == lastRequest(c.Team).ToolResults[0].Output, "the final result is what the model saw")
	})
}

func TestFilesAndOutputThatAreNotCleanUTF8(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		team := rig.Start(t, rig.Options{Database: database}).NewTeam(domain.ProviderAnthropic, scripted.Turns(
			scripted.Turn{Calls: []scripted.Call{
				{Name: "edit", Args: rig.Vars{"path": "old.txt", "old_text": "one\ntwo", "new_text": "one\n2"}},
				{Name: "bash", Args: rig.Vars{"command": `printf 'a\0b\377c'`}},
				{Name: "read", Args: rig.Vars{"path": "a\x00b"}},
			}},
			scripted.Turn{Text: "Saw \x00."},
		))
		gittest.Commit(t, team.Source, map[string]string{"old.txt": "caf\xe9\r\none\r\ntwo\r\n", "AGENTS.md": "\ufeffUse tabs. \r\n\xff\r\n"})
		runID := team.Say("go")

		results := team.Finish(runID).Results()

		assert.ElementsMatch(t, []string{"false", "false", "true"}, results.Strings("isError"), results)
		assert.Regexp(t, "^a.+b\uFFFDc", lastRequest(team).ToolResults[1].Output)
		assert.Contains(t, lastRequest(team).System, "Use tabs.")
		has(t, team.Run(runID), is{"status": "COMPLETED", "reply.text": "Saw \uFFFD."})
		edited, err := os.ReadFile(filepath.Join(team.Worktree(), "old.txt"))
		require.NoError(t, err)
		assert.Equal(t, "caf\xe9\r\none\r\n2\r\n", string(edited))
	})
}

func TestADatabaseFailureEndsSubscriptionsWithAnErrorAndTheRunOutlastsIt(t *testing.T) {
	t.Parallel()
	link := outage.NewLink(t, dbtest.Postgres(t))
	c := newCrew(rig.Start(t, rig.Options{Database: link.URL, Flags: []string{"--lease", "1h"}}).Client)
	runID := c.busy()
	places := beginFollowing(c, runID)
	var streams []*rig.Stream
	for document, id := range c.subscriptions(runID) {
		for _, stream := range c.SubscribeEverywhere(document, rig.Vars{"id": id}) {
			stream.Take(1)
			streams = append(streams, stream)
		}
	}

	link.Cut()
	c.release()

	for _, stream := range streams {
		assert.Equal(t, "UNAVAILABLE", stream.Failure())
	}
	c.Refused("UNAVAILABLE", `{ viewer { id } }`, nil)
	assert.Equal(t, http.StatusServiceUnavailable, c.Fetch(http.MethodGet, "/readyz", nil, "").Status)
	assert.Equal(t, http.StatusOK, c.Fetch(http.MethodGet, "/healthz", nil, "").Status)

	link.Mend()
	assertResumes(c.Client, places, func() {})
	has(t, c.Run(runID), is{"status": "COMPLETED", "reply.text": "Working.", "usage.inputTokens": "100"})
}

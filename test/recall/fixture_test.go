// Package recall_test tests memory through the API: what is found, and what reaches a prompt.
package recall_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/memory"
	"rouse/store"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	saveFact          = `mutation($id: ID!, $text: String!) { saveFact(workspaceID: $id, text: $text) { id } }`
	retireFact        = `mutation($id: ID!) { retireFact(id: $id) { retiredAt } }`
	searchFacts       = `query($id: ID!, $query: String!, $first: Int! = 20) { searchFacts(workspaceID: $id, query: $query, first: $first) { id text } }`
	searchMessages    = `query($id: ID!, $query: String!) { searchMessages(spaceID: $id, query: $query) { id text } }`
	setEmbeddingModel = `mutation($id: ID!, $model: String) { setEmbeddingModel(providerID: $id, model: $model) { embeddingModel } }`
)

// room is a team without repos, in a space where only a mention wakes its agent.
type room struct {
	*rig.Team
	SpaceID string
}

func newRoom(owner *rig.Client, script scripted.Script) *room {
	if script == nil {
		script = scripted.Turns(scripted.Turn{Text: "Done."})
	}
	team := &rig.Team{Client: owner, Model: scripted.Start(owner.T, script)}
	team.WorkspaceID = owner.Create("Workspace", rig.Vars{"name": "team"})
	team.ProviderID = owner.Create("Provider", rig.Vars{
		"name": "scripted", "kind": domain.ProviderAnthropic, "baseURL": team.Model.URL, "apiKey": scripted.Key,
	})
	team.AgentID = team.AddAgent("coder")
	return (&room{Team: team}).nextDoor()
}

// nextDoor is another space of the same workspace.
func (r *room) nextDoor() *room {
	team := *r.Team
	spaceID := r.Create("Space", rig.Vars{"workspaceID": r.WorkspaceID, "name": "room", "agentIDs": []string{}})
	team.ConversationID = r.Create("Conversation", rig.Vars{"workspaceID": r.WorkspaceID, "spaceID": spaceID})
	return &room{Team: &team, SpaceID: spaceID}
}

func (r *room) post(text string) string {
	r.T.Helper()
	return r.Send(rig.Vars{"conversationID": r.ConversationID, "text": text}).Get("message.id").Str
}

func (r *room) save(text string) string {
	r.T.Helper()
	return r.Do(saveFact, rig.Vars{"id": r.WorkspaceID, "text": text}).Get("id").Str
}

func (r *room) facts(query string) []string {
	r.T.Helper()
	return ids(r.Do(searchFacts, rig.Vars{"id": r.WorkspaceID, "query": query}))
}

func (r *room) messages(query string) []string {
	r.T.Helper()
	return ids(r.Do(searchMessages, rig.Vars{"id": r.SpaceID, "query": query}))
}

func ids(found gjson.Result) []string {
	var all []string
	for _, item := range found.Array() {
		all = append(all, item.Get("id").Str)
	}
	return all
}

// ask runs a task to its end, and returns the model's last request.
func (r *room) ask(task string) (runID string, last scripted.Request) {
	r.T.Helper()
	runID = r.Say("@coder " + task)
	r.Finish(runID)
	require.Equal(r.T, "COMPLETED", r.Run(runID).Get("status").Str)
	requests := r.Model.Requests()
	return runID, requests[len(requests)-1]
}

// recalled returns the memory section of a task's prompt, as the model got it.
func (r *room) recalled(task string) string {
	r.T.Helper()
	runID, request := r.ask(task)
	section := r.Do(`query($id: ID!) { run(id: $id) { prompt { label text } } }`, rig.Vars{"id": runID}).Get(`prompt.#(label=="Memory").text`).Str
	require.Contains(r.T, request.Prompt, section)
	return section
}

// openStore opens a server's database beside it.
func openStore(t testing.TB, server *rig.Server, databaseURL string) *store.DB {
	db, err := store.Open(t.Context(), server.Data, databaseURL)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

func count(t testing.TB, db *store.DB, rows string) int {
	counts, err := store.QuerySQL(t.Context(), db, func(n *int) []any { return []any{n} }, "SELECT count(*) FROM "+rows)
	require.NoError(t, err)
	return counts[0]
}

// backlog stores messages as the search migration leaves older ones: not yet indexed.
func (r *room) backlog(db *store.DB, texts []string) {
	for batch := range slices.Chunk(texts, 100) {
		require.NoError(r.T, db.Tx(viewer.System(r.T.Context()), func(ctx context.Context) error {
			stored, err := db.Message.MapCreateBulk(batch, func(create *ent.MessageCreate, i int) {
				create.SetWorkspaceID(uuid.MustParse(r.WorkspaceID)).SetSpaceID(uuid.MustParse(r.SpaceID)).
					SetConversationID(uuid.MustParse(r.ConversationID)).SetText(batch[i])
			}).Save(ctx)
			if err != nil {
				return err
			}
			return db.ExecSQL(ctx, "INSERT INTO search_backlog SELECT id FROM messages WHERE conversation_id = $1 AND id >= $2", r.ConversationID, stored[0].ID)
		}))
	}
}

// load stores and indexes messages faster than the API can. No embedding model may be set.
func (r *room) load(db *store.DB, texts []string) {
	r.backlog(db, texts)
	require.NoError(r.T, memory.New(db, nil, logrus.New()).CatchUp(r.T.Context()))
}

// chatter makes messages that all hold the same three words, and others that follow Zipf's law: w0 is the most frequent.
func chatter(messages, words int) []string {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 2, 20_000)
	texts := make([]string, messages)
	for i := range texts {
		var text strings.Builder
		text.WriteString("Fix the build tests")
		for range words {
			fmt.Fprintf(&text, " w%d", zipf.Uint64())
		}
		texts[i] = text.String()
	}
	return texts
}

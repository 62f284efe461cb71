package recall_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/dbtest"
	"rouse/test/rig"
)

func TestMemoryOnEachDatabase(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, databaseURL string) {
		t.Parallel()
		server := rig.Start(t, rig.Options{Database: databaseURL})
		db := openStore(t, server, databaseURL)

		server.Case(t, "the index loses what is deleted", func(t *testing.T, owner *rig.Client) {
			r := newRoom(owner, nil)
			r.save("Releases go out on Tuesdays.")
			r.post("The first note.")
			r.nextDoor().post("The second note.")
			require.Equal(t, 3, count(t, db, "search_passages"))
			r.Do(`mutation($id: ID!) { deleteConversation(id: $id) }`, rig.Vars{"id": r.ConversationID})
			require.Equal(t, 2, count(t, db, "search_passages"))
			r.Do(`mutation($id: ID!) { deleteWorkspace(id: $id) }`, rig.Vars{"id": r.WorkspaceID})
			require.Zero(t, count(t, db, "search_passages")+count(t, db, "search_vectors"))
			if databaseURL == "" {
				require.NoError(t, db.ExecSQL(t.Context(), "INSERT INTO search_text (search_text, rank) VALUES ('integrity-check', 1)"))
			}
		})

		server.Case(t, "embeddings", func(t *testing.T, owner *rig.Client) { testEmbeddings(t, owner, db) })

		server.Case(t, "a fact from 5,000 messages ago reaches the task that concerns it", func(t *testing.T, owner *rig.Client) {
			r := newRoom(owner, nil)
			r.post("For the build: the zeppelin service listens on port 7741.")
			r.post("Harbour cranes need a permit.")
			texts := chatter(5000, 1)
			for i := range 100 {
				texts[i*20] += []string{" harbour", " crane"}[i%2]
			}
			r.load(db, texts)
			recalled := r.recalled("Fix the build tests of the zeppelins.")
			require.Contains(t, recalled, "port 7741")
			require.NotContains(t, recalled, "Fix the build")
			require.Contains(t, r.recalled("Move the crane to the harbour."), "need a permit", "two frequent words are rare together")
			require.Empty(t, r.recalled("Fix the build tests."))
			require.Len(t, r.messages("build"), 20, "a search that was asked for takes common words too")
		})

		server.Case(t, "words are found in any form", func(t *testing.T, owner *rig.Client) {
			r := newRoom(owner, nil)
			for text, queries := range map[string][]string{
				"Call parseHTTPHeader first.":     {"parseHTTPHeader", "parse_http_header", "parsehttpheader", "headers"},
				"See internal/billing/invoice.go": {"billing/invoice.go", "invoices"},
				"Le café de Zoë":                  {"cafe", "ZOE", "cafe\u0301"},
				"We migrated yesterday.":          {"migrating", `"migration" AND NOT (x* | y:*) & !z ' \ --`, "\x00migrate\x00"},
				"数据库迁移在周五进行":                      {"迁移", "库"},
				"サーバーを再起動します":                     {"サーバー", "再起動"},
				"데이터베이스를 백업했습니다":                  {"백업"},
			} {
				messageID, factID := r.post(text), r.save(text)
				for _, query := range queries {
					require.Equal(t, []string{messageID}, r.messages(query), query)
					require.Equal(t, []string{factID}, r.facts(query), query)
				}
			}
			r.post("It is what it is, and that is all.")
			for _, query := range []string{"", "what is it and all that", `"*" ( ) :* &`} {
				require.Empty(t, r.messages(query), query)
			}
		})

		server.Case(t, "the end of a 1 MiB text counts, as a message and as a query", func(t *testing.T, owner *rig.Client) {
			r := newRoom(owner, nil)
			var log strings.Builder
			for i := 0; log.Len() < 1<<20-1000; i++ {
				fmt.Fprintf(&log, "%0200d\n", i)
			}
			long, factID := log.String()+"the quokka is in cage 12", r.save("A quokka eats leaves.")
			messageID := r.post(long)
			require.Equal(t, []string{messageID}, r.messages("quokka"))
			require.Equal(t, []string{factID}, r.facts(long))
			r.ConversationID = r.Create("Conversation", rig.Vars{"workspaceID": r.WorkspaceID, "spaceID": r.SpaceID})
			require.Contains(t, r.recalled("Feed the quokka."), "cage 12")
			r.Refused("LIMIT_EXCEEDED", searchFacts, rig.Vars{"id": r.WorkspaceID, "query": long + strings.Repeat("x", 1000)})
		})

		server.Case(t, "a saved fact reaches its tasks until it is retired", func(t *testing.T, owner *rig.Client) {
			r := newRoom(owner, nil)
			const text = "Deploys to staging need the VPN."
			weaker, id := r.save("Staging is wiped nightly."), r.save(text)
			r.save("The logo is green.")
			require.Equal(t, id, r.save("  "+text+"\n"))
			require.Equal(t, []string{id, weaker}, r.facts("deploy to staging"))
			recalled := r.recalled("Deploy it to staging.")
			require.Contains(t, recalled, text)
			require.NotContains(t, recalled, "logo")

			retiredAt := r.Do(retireFact, rig.Vars{"id": id}).Get("retiredAt").Str
			require.NotEmpty(t, retiredAt)
			require.Equal(t, retiredAt, r.Do(retireFact, rig.Vars{"id": id}).Get("retiredAt").Str)
			require.NotContains(t, r.recalled("Deploy it to staging."), text)
			require.NotEqual(t, id, r.save(text))
		})

		server.Case(t, "nothing crosses a space or a workspace", func(t *testing.T, owner *rig.Client) {
			r, elsewhere := newRoom(owner, nil), newRoom(owner, nil)
			r.nextDoor().post("The walrus is next door.")
			elsewhere.post("The walrus is elsewhere.")
			foreign := elsewhere.save("The walrus is a foreign fact.")
			require.Empty(t, slices.Concat(r.messages("walrus"), r.facts("walrus")))
			require.Empty(t, r.recalled("Find the walrus."))

			member, _ := r.Join(r.WorkspaceID, "MEMBER")
			member.Refused("NOT_FOUND", searchFacts, rig.Vars{"id": elsewhere.WorkspaceID, "query": "walrus"})
			member.Refused("NOT_FOUND", searchMessages, rig.Vars{"id": elsewhere.SpaceID, "query": "walrus"})
			member.Refused("NOT_FOUND", saveFact, rig.Vars{"id": elsewhere.WorkspaceID, "text": "walrus"})
			member.Refused("NOT_FOUND", retireFact, rig.Vars{"id": foreign})
		})
	})
}

func TestMessagesFromBeforeAnUpgradeAreIndexedAtTheStart(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})
	r := newRoom(server.Client, nil)
	r.backlog(openStore(t, server, ""), []string{"An old note on pelicans."})
	require.Empty(t, r.messages("pelican"))
	server.Stop()
	r.Client = rig.Start(t, rig.Options{Data: server.Data}).Client
	require.Len(t, r.messages("pelican"), 1)
}

package recall_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/store"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func (r *room) embedWith(provider *scripted.Embeddings, model string) (providerID string) {
	providerID = r.Create("Provider", rig.Vars{"name": "embedder", "kind": domain.ProviderOpenAI, "baseURL": provider.BaseURL, "apiKey": scripted.Key})
	r.Do(setEmbeddingModel, rig.Vars{"id": providerID, "model": model})
	return providerID
}

// awaitEmbedding polls, since the end of a job is announced to nobody.
func awaitEmbedding(t testing.TB, db *store.DB) {
	for count(t, db, "river_job WHERE kind = 'embed' AND state <> 'completed'") > 0 {
		require.Zero(t, count(t, db, "river_job WHERE kind = 'embed' AND errors IS NOT NULL AND attempt > 1"))
		time.Sleep(20 * time.Millisecond)
	}
}

func testEmbeddings(t *testing.T, owner *rig.Client, db *store.DB) {
	provider := scripted.StartEmbeddings(t, "car automobile", "broken faulty", "brakes stoppers", "doctor physician", "sleeps naps")
	provider.Cause(func(_ *http.Request, input []string) int {
		if slices.Contains(input, "unembeddable") {
			return http.StatusBadRequest
		}
		return 0
	})
	const paraphrase = "automobile stoppers faulty"
	r := newRoom(owner, nil)
	old, factID := r.post("car brakes broken"), r.save("broken car brakes")
	r.post("unembeddable")
	// These push the first message out of the newest vectors, which are compared one by one.
	r.load(db, chatter(260, 1))
	elsewhere := newRoom(owner, nil)
	require.Empty(t, slices.Concat(r.messages(paraphrase), r.facts(paraphrase)))
	require.Zero(t, count(t, db, "river_job WHERE kind = 'embed'"))

	providerID := r.embedWith(provider, "small")
	awaitEmbedding(t, db)
	require.Equal(t, []string{old}, r.messages(paraphrase))
	require.Equal(t, []string{factID}, r.facts(paraphrase))
	require.Empty(t, slices.Concat(elsewhere.messages(paraphrase), elsewhere.facts(paraphrase)))

	fresh := r.save("doctor sleeps")
	awaitEmbedding(t, db)
	require.Equal(t, []string{fresh}, r.facts("physician naps"))
	embedded := slices.DeleteFunc(provider.Embedded("small"), func(text string) bool { return !strings.HasPrefix(text, "Fix") })
	require.Len(t, embedded, 260, "each text is paid for once")

	r.Do(`mutation($id: ID!) { deleteConversation(id: $id) }`, rig.Vars{"id": r.ConversationID})
	second := r.embedWith(provider, "large")
	require.Empty(t, r.Do(`query($id: ID!) { node(id: $id) { ... on Provider { embeddingModel } } }`, rig.Vars{"id": providerID}).Get("embeddingModel").Str)
	awaitEmbedding(t, db)
	require.Contains(t, r.nextDoor().recalled(paraphrase), "broken car brakes")

	r.Do(setEmbeddingModel, rig.Vars{"id": second})
	require.Empty(t, r.facts(paraphrase))
	r.Do(`mutation($id: ID!) { deleteWorkspace(id: $id) }`, rig.Vars{"id": r.WorkspaceID})
	require.Zero(t, count(t, db, "search_buckets"))
}

func TestAFailingEmbeddingProviderCostsARunOnlyItsEmbeddings(t *testing.T) {
	t.Parallel()
	r := newRoom(rig.Start(t, rig.Options{}).Client, nil)
	provider := scripted.StartEmbeddings(t)
	r.save("The zeppelin listens on port 7741.")
	r.embedWith(provider, "small")
	for shortfall, trouble := range map[string]scripted.Trouble{
		"HTTP 500": func(*http.Request, []string) int { return http.StatusInternalServerError },
		"did not answer in time": func(request *http.Request, input []string) int {
			if input[0] == "Restart the zeppelin." {
				<-request.Context().Done()
			}
			return http.StatusGatewayTimeout
		},
	} {
		provider.Cause(trouble)
		runID, request := r.ask("Restart the zeppelin.")
		require.Contains(t, request.Prompt, "port 7741")
		var events strings.Builder
		for _, event := range r.Finish(runID) {
			events.WriteString(event.Raw)
		}
		require.Contains(t, events.String(), shortfall)
		require.NotContains(t, events.String(), scripted.Key)
	}
}

package confine

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

// front takes any credential, notes it, and passes the request on to a crew's model.
// It answers Gemini's own route itself.
type front struct {
	URL string

	mu          sync.Mutex
	model       *url.URL
	credentials []string
}

func newFront(t *testing.T) *front {
	f := &front{}
	proxy := httputil.ReverseProxy{Transport: &http.Transport{DisableKeepAlives: true}, Rewrite: func(r *httputil.ProxyRequest) {
		f.mu.Lock()
		defer f.mu.Unlock()
		r.SetURL(f.model)
		r.Out.URL.Path = strings.Replace(r.In.URL.Path, "/v1beta/openai/", "/v1/", 1)
		r.Out.Header.Set("X-Api-Key", scripted.Key)
		r.Out.Header.Set("Authorization", "Bearer "+scripted.Key)
	}}
	f.URL = listen(t, func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		f.credentials = append(f.credentials, cmp.Or(r.Header.Get("X-Api-Key")+r.Header.Get("X-Goog-Api-Key")+r.Header.Get("Authorization"), "none"))
		f.mu.Unlock()
		if !strings.HasSuffix(r.URL.Path, ":generateContent") {
			proxy.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"candidates": [{"content": {"parts": [{"text": "Native."}]}}], "usageMetadata": {"promptTokenCount": 7, "candidatesTokenCount": 3}}`)
	}).URL
	return f
}

// serves gives the crew's agent a new provider, whose requests are to reach the crew's model through f.
func (f *front) serves(c *crew, provider rig.Vars) *front {
	c.T.Helper()
	model, err := url.Parse(c.Model.URL)
	require.NoError(c.T, err)
	f.mu.Lock()
	f.model = model
	f.mu.Unlock()
	provider["name"] = "front"
	c.ProviderID = c.Create("Provider", provider)
	c.update("Agent", c.AgentID, rig.Vars{"providerID": c.ProviderID})
	return f
}

// take returns the credentials since the last call, with repeats folded.
func (f *front) take() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	taken := slices.Compact(f.credentials)
	f.credentials = nil
	return taken
}

// askModel is a command that sends a Messages request through the gateway. more is added to its body.
func askModel(token, more string) string {
	return fetch + `"$ROUSE_GATEWAY_URL/models/v1/messages" -H "x-api-key: ` + token + `" -H 'anthropic-version: 2023-06-01' ` +
		`-d '{"model": "side-model", "max_tokens": 9, "stream": true, "messages": [{"role": "user", "content": "hi"}]` + more + `}'`
}

const ownToken = "$ROUSE_GATEWAY_TOKEN"

func TestModelProxy(t *testing.T) {
	t.Parallel()
	server := confined(t, rig.Options{})

	server.Case(t, "a request from the shell is metered into the run", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.Do(setting("ModelPrice"), rig.Vars{"input": rig.Vars{"providerID": c.ProviderID, "model": "side-model", "input": 1, "output": 10}})
		run := c.begin()
		assert.Contains(t, run.does(askModel(ownToken, "")), "Proxied.")
		assert.Equal(t, []string{"300"}, run.end().Of("UsageEvent").Where("model", "side-model").Strings("usage.costMicros"))
		assert.Len(t, c.Model.Requests(), 3)
		has(t, c.Run(run.id), is{"usage.inputTokens": strconv.FormatInt(c.Model.Served().InputTokens, 10)})
	})

	server.Case(t, "a token opens nothing after its run", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.addRemote()
		first := c.begin()
		token := first.does("echo " + ownToken)
		first.does(askModel(token, ""))
		first.end()
		second := c.begin()
		assert.Contains(t, second.cannot(askModel(token, "")), "401")
		assert.Contains(t, second.cannot(`GIT_CONFIG_VALUE_1="Authorization: Bearer `+token+`" git fetch`), "fatal")
		assert.Contains(t, second.cannot(fetch+`-x "$ROUSE_GATEWAY_URL" -U rouse:`+token+" http://a.site.test"), "407")
		second.end()
		rig.NewClient(t, owner.URL, token).Refused("UNAUTHENTICATED", `{ viewer { id } }`, nil)
	})

	server.Case(t, "unmetered paths and the provider's own network are refused", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		run := c.begin()
		run.cannot(strings.Replace(askModel(ownToken, ""), "/messages", "/messages/batches", 1))
		run.script("ask.sh", "mkfifo ~/go ~/answer; (read <~/go; "+askModel(ownToken, `, "tools": [{"type": "web_search_20250305", "name": "web_search"}]`)+
			" >~/answer 2>&1) >/dev/null 2>&1 &")
		run.does("./ask.sh")
		c.setEffect("NETWORK_EGRESS", "DENY")
		assert.Contains(t, run.does("echo >~/go; cat ~/answer"), "may not use the network")
		assertEach(t, violations(run.end(), "false"), "/v1/messages", "may not use the network")
		for _, request := range c.Model.Requests() {
			assert.NotEqual(t, "side-model", request.Model)
		}
	})

	server.Case(t, "Gemini serves the harness and the shell", func(t *testing.T, owner *rig.Client) {
		c, f := newCrew(owner), newFront(t)
		f.serves(c, rig.Vars{"kind": "GEMINI", "baseURL": f.URL, "apiKey": "stored-gemini-key"})
		run := c.begin()
		assert.Contains(t, run.does(fetch+`"$ROUSE_GATEWAY_URL/models/v1beta/models/side-model:generateContent" -H "x-goog-api-key: `+ownToken+`" -d '{"contents": []}'`), "Native.")
		assert.Equal(t, []string{"7"}, run.end().Of("UsageEvent").Where("model", "side-model").Strings("usage.inputTokens"))
		assert.Equal(t, []string{"Bearer stored-gemini-key", "stored-gemini-key", "Bearer stored-gemini-key"}, f.take())
	})
}

// paidWith has a run ask its model from the harness and from the shell, and asserts where its key came from.
func (c *crew) paidWith(source string, variables ...string) {
	c.T.Helper()
	run := c.begin(variables...)
	assert.NotRegexp(c.T, "ANTHROPIC|-model-key", run.does(askModel(ownToken, "")+" && env"))
	run.end()
	has(c.T, c.read("Run", run.id, "keySource"), is{"keySource": source})
}

func TestModelCredentialsResolveInOrder(t *testing.T) {
	t.Parallel()
	servers, stored, callers := newFront(t), newFront(t), newFront(t)
	c := newCrew(confined(t, rig.Options{
		Env:   map[string]string{"ANTHROPIC_API_KEY": "server-model-key", "ANTHROPIC_BASE_URL": servers.URL},
		Flags: []string{"--caller-env", "ANTHROPIC_BASE_URL"},
	}).Client)
	callers.serves(c, rig.Vars{"kind": "ANTHROPIC", "baseURL": callers.URL})
	c.paidWith("NONE")
	assert.Equal(t, []string{"none"}, callers.take())

	servers.serves(c, rig.Vars{"kind": "ANTHROPIC"})
	c.paidWith("SERVER_ENVIRONMENT", "ANTHROPIC_BASE_URL", callers.URL)
	assert.Equal(t, []string{"server-model-key"}, servers.take())

	stored.serves(c, rig.Vars{"kind": "ANTHROPIC", "baseURL": stored.URL, "apiKey": "stored-model-key"})
	c.paidWith("STORE", "ANTHROPIC_BASE_URL", callers.URL)
	c.paidWith("CALLER", "ANTHROPIC_API_KEY", "caller-model-key")
	assert.Equal(t, []string{"stored-model-key", "caller-model-key"}, stored.take())
	assert.Empty(t, callers.take(), "an address with no key of its own got a request")

	c.paidWith("CALLER", "ANTHROPIC_AUTH_TOKEN", "caller-model-key", "ANTHROPIC_BASE_URL", callers.URL)
	assert.Equal(t, []string{"Bearer caller-model-key"}, callers.take())
}

func TestAdapterKeyWinsAndCallersCannotGiveAnAddress(t *testing.T) {
	t.Parallel()
	c, f := newCrew(confined(t, rig.Options{Flags: []string{"--agent-env", "harness:ANTHROPIC_API_KEY=adapter-model-key"}}).Client), newFront(t)
	f.serves(c, rig.Vars{"kind": "ANTHROPIC", "baseURL": f.URL, "apiKey": "stored-model-key"})
	c.paidWith("ADAPTER_ENVIRONMENT", "ANTHROPIC_API_KEY", "caller-model-key")
	assert.Equal(t, []string{"adapter-model-key"}, f.take())

	refusal := c.Post(rig.SendMessage, rig.Vars{"input": rig.Vars{
		"conversationID": c.ConversationID, "text": "hello", "environment": []rig.Vars{{"name": "ANTHROPIC_BASE_URL", "value": f.URL}},
	}})
	assert.Contains(t, refusal.Get("errors.0.message").Str, "ANTHROPIC_BASE_URL")
}

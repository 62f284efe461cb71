package confine

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"rouse/test/rig"
)

// issuer is a token server whose refresh tokens are good once. Token N's is "refresh-token-N".
type issuer struct {
	// lifetimes has the seconds that each new token lasts. Past its end, the issuer refuses with status.
	lifetimes []int
	status    int
	// hold, if set, runs before each answer.
	hold func()

	mu            sync.Mutex
	asked, issued int
}

func (i *issuer) serve(w http.ResponseWriter, r *http.Request) {
	if i.hold != nil {
		i.hold()
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	i.asked++
	w.Header().Set("Content-Type", "application/json")
	given := r.PostFormValue("refresh_token")
	if given != fmt.Sprint("refresh-token-", i.issued) || i.issued == len(i.lifetimes) {
		w.WriteHeader(max(i.status, http.StatusBadRequest))
		_, _ = fmt.Fprintf(w, `{"error": "invalid_grant", "error_description": %q}`, given)
		return
	}
	i.issued++
	_, _ = fmt.Fprintf(w, `{"access_token": "access-token-%[1]d", "refresh_token": "refresh-token-%[1]d", "expires_in": %d}`, i.issued, i.lifetimes[i.issued-1])
}

func (i *issuer) requests() int {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.asked
}

// signIn gives the crew a provider whose token has that long left.
func (i *issuer) signIn(t *testing.T, c *crew, left time.Duration) *front {
	f := newFront(t)
	return f.serves(c, rig.Vars{"kind": "ANTHROPIC", "baseURL": f.URL, "oauth": rig.Vars{
		"accessToken": "access-token-0", "refreshToken": "refresh-token-0", "clientID": "rouse",
		"tokenURL": listen(t, i.serve).URL, "expiresAt": time.Now().Add(left),
	}})
}

// assertRenewedOnce has the issuer answer only when a run in each conversation has launched.
func assertRenewedOnce(t *testing.T, c *crew, conversations int) {
	launched := make(chan struct{})
	tokens := &issuer{lifetimes: []int{3600}, hold: func() {
		select {
		case <-launched:
		case <-t.Context().Done():
		}
	}}
	f := tokens.signIn(t, c, -time.Minute)
	var runs []*puppet
	for range conversations {
		runs = append(runs, c.elsewhere(nil).dispatch())
	}
	for _, run := range runs {
		c.RunEvents(run.id, 0).Until("kind", "launch")
	}
	close(launched)
	for _, run := range runs {
		run.awaitRequest()
		run.end()
	}
	assert.Equal(t, 1, tokens.requests())
	assert.Equal(t, []string{"Bearer access-token-1"}, f.take())
}

func TestOAuth(t *testing.T) {
	t.Parallel()
	server := confined(t, rig.Options{})

	server.Case(t, "concurrent runs renew once", func(t *testing.T, owner *rig.Client) { assertRenewedOnce(t, newCrew(owner), 3) })

	server.Case(t, "a rotated refresh token is stored, and each new token is redacted", func(t *testing.T, owner *rig.Client) {
		c, tokens := newCrew(owner), &issuer{lifetimes: []int{30, 3600}}
		f := tokens.signIn(t, c, 30*time.Second)
		run := c.begin()
		run.does(askModel(ownToken, ""))
		run.does("echo access-token-{0,1,2}")
		assert.Equal(t, "[REDACTED] [REDACTED] [REDACTED]\n", run.end().Results()[1].Get("output").Str)
		c.paidWith("STORE")
		assert.Equal(t, []string{"Bearer access-token-1", "Bearer access-token-2"}, f.take())
		assert.Equal(t, 2, tokens.requests())
	})

	server.Case(t, "a token with time left outlives a failed renewal", func(t *testing.T, owner *rig.Client) {
		c, tokens := newCrew(owner), &issuer{status: http.StatusServiceUnavailable}
		f := tokens.signIn(t, c, time.Minute)
		c.begin().end()
		assert.Equal(t, []string{"Bearer access-token-0"}, f.take())
		assert.Equal(t, 1, tokens.requests())
	})

	for status, code := range map[int]string{http.StatusBadRequest: "PROVIDER_AUTH", http.StatusServiceUnavailable: "PROVIDER_UNAVAILABLE"} {
		server.Case(t, "a failed renewal ends the run as "+code, func(t *testing.T, owner *rig.Client) {
			c := newCrew(owner)
			f := (&issuer{status: status}).signIn(t, c, -time.Minute)
			run := c.dispatch()
			assert.NotContains(t, fmt.Sprint(c.Finish(run.id))+server.Log(), "refresh-token-0")
			has(t, c.Run(run.id), is{"status": "ERROR", "errorCode": code})
			assert.Empty(t, f.take())
		})
	}

	server.Case(t, "a slow token server holds up no other provider", func(t *testing.T, owner *rig.Client) {
		slow, other := newCrew(owner), newCrew(owner)
		asked, answer := make(chan struct{}), make(chan struct{})
		(&issuer{lifetimes: []int{3600}, hold: sync.OnceFunc(func() {
			close(asked)
			select {
			case <-answer:
			case <-t.Context().Done():
			}
		})}).signIn(t, slow, -time.Minute)
		new(issuer).signIn(t, other, time.Hour)
		waiting := slow.dispatch()
		<-asked
		other.begin().end()
		close(answer)
		waiting.awaitRequest()
		assert.Empty(t, waiting.end().Of("DebugEvent").Where("kind", "attempt_abandoned"))
	})
}

func TestTwoNodesRenewAnOAuthTokenOnce(t *testing.T) {
	t.Parallel()
	first, join := twoNodes(t)
	join()
	assertRenewedOnce(t, newCrew(first.Client), 2)
}

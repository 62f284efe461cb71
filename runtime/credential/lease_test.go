package credential

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/worktree"
	"rouse/test/forge"
	"rouse/test/gittest"
)

func TestReadTokenReadsOneRepoAndCannotPush(t *testing.T) {
	f := start(t)
	sibling := f.forge.AddRepo(widgets+"-private", f.checkout, true)
	_, err := worktree.Inspect(t.Context(), f.url, worktree.Access{})
	require.Error(t, err)

	access := f.read(f.url)
	info, err := worktree.Inspect(t.Context(), f.url, access)
	require.NoError(t, err)
	assert.Equal(t, "main", info.DefaultBranch)
	tokens := f.forge.Tokens()
	require.Len(t, tokens, 1)
	assert.Equal(t, forge.Permissions{"contents": "read"}, tokens[0].Permissions)
	assert.Equal(t, []string{widgets}, tokens[0].Repositories)
	assert.Equal(t, tokens[0].Secret, f.lastGitRequest().Credential)
	assert.Equal(t, []string{tokens[0].Secret}, f.learned)

	require.Error(t, f.git(access, "push", f.url, "HEAD:refs/heads/topic"))
	assert.Equal(t, http.StatusForbidden, f.lastGitRequest().Status)

	require.Error(t, f.git(f.read(strings.TrimSuffix(f.url, ".git")), "ls-remote", sibling))
	assert.Empty(t, f.lastGitRequest().Credential, "a name that only starts alike gets no token")
}

func TestGitUsesOneTokenForEveryFormOfTheURL(t *testing.T) {
	f := start(t)
	for _, url := range []string{
		f.url + "/", f.forge.WebURL + "/ACME/Widgets", strings.Replace(f.url, "://", "://me@", 1),
		"git@127.0.0.1:acme/widgets.git", "ssh://git@127.0.0.1/acme/widgets", "ssh://git@127.0.0.1:22/acme/widgets.git/",
	} {
		assert.NoError(t, f.git(f.read(url), "fetch", url, "main"), url)
	}
	assert.Len(t, f.forge.Tokens(), 1)
}

func TestConcurrentReadsShareOneToken(t *testing.T) {
	f := start(t)
	var reads sync.WaitGroup
	for range 8 {
		reads.Go(func() {
			_, err := f.lease.Read(t.Context(), f.url)
			assert.NoError(t, err)
		})
	}
	reads.Wait()
	assert.Len(t, f.forge.Tokens(), 1)
}

func TestReadTokenIsRenewedNearExpiry(t *testing.T) {
	f := start(t)
	first := f.read(f.url)
	f.forge.Advance(40 * time.Minute)
	assert.Equal(t, first, f.read(f.url))

	f.forge.Advance(10 * time.Minute)
	second := f.read(f.url)
	assert.NotEqual(t, first, second)
	assert.NoError(t, f.git(first, "ls-remote", f.url), "a fetch under way keeps its token")

	f.forge.Advance(11 * time.Minute)
	assert.Error(t, f.git(first, "ls-remote", f.url))
	assert.NoError(t, f.git(second, "ls-remote", f.url))
	f.lease.Close()
	assert.Equal(t, []bool{false, true}, f.revoked())
	assert.Empty(t, f.warnings, "an expired token needs no revoking")
}

func TestReadTokenServesThroughAnOutageUntilItExpires(t *testing.T) {
	f := start(t)
	first := f.read(f.url)
	f.answer(http.MethodPost, http.StatusBadGateway, "")
	f.forge.Advance(50 * time.Minute)
	assert.Equal(t, first, f.read(f.url))
	f.forge.Advance(11 * time.Minute)
	_, err := f.lease.Read(t.Context(), f.url)
	requireFault(t, err, fault.ForgeUnavailable, "502")
}

func TestEachPushGetsItsOwnTokenWhichReleaseRevokes(t *testing.T) {
	f := start(t)
	commit := gittest.Commit(t, f.checkout, map[string]string{"new": "file"})
	first, release := f.write(f.url)
	const overSSH = "git@127.0.0.1:acme/widgets.git"
	second, _ := f.write(overSSH)
	require.NoError(t, f.git(first, "push", f.url, "HEAD:refs/heads/one"))
	assert.Equal(t, commit, gittest.Git(t, f.forge.RepoPath(widgets), "rev-parse", "one"))
	token := f.forge.Tokens()[0]
	assert.Equal(t, forge.Permissions{"contents": "write"}, token.Permissions)
	assert.Equal(t, []string{widgets}, token.Repositories)

	release()
	release()
	assert.Equal(t, []bool{true, false}, f.revoked())
	assert.Error(t, f.git(first, "push", f.url, "HEAD:refs/heads/two"))
	assert.NoError(t, f.git(second, "push", overSSH, "HEAD:refs/heads/two"))
}

func TestPATServesOnlyWhileTheOwnerAloneDirects(t *testing.T) {
	uninstalled := start(t)
	uninstalled.forge.Uninstall(widgets)
	for remedy, f := range map[string]*fixture{"configure a GitHub App": start(t, withoutApp), "install the server's GitHub App": uninstalled} {
		require.NoError(t, f.git(f.read(f.url), "ls-remote", f.url))
		access, release := f.write(f.url)
		require.NoError(t, f.git(access, "push", f.url, "HEAD:refs/heads/topic"))
		release()
		assert.Equal(t, f.forge.PAT, f.lastGitRequest().Credential)
		assert.Contains(t, f.learned, f.forge.PAT)

		f.shared.Store(true)
		assert.Zero(t, f.read(f.url))
		access, _, err := f.lease.Write(t.Context(), f.url)
		requireFault(t, err, fault.NoForgeCredential, "server owner alone")
		assert.ErrorContains(t, err, remedy)
		assert.Zero(t, access)
		_, err = f.lease.OpenPullRequest(t.Context(), f.url, proposal)
		requireFault(t, err, fault.NoForgeCredential, "server owner alone")
	}
}

func TestPATIsWithheldIfTheRunsDirectorsAreUnknown(t *testing.T) {
	f := start(t, withoutApp)
	access, err := f.broker.Lease(LeaseOptions{}).Read(t.Context(), f.url)
	require.NoError(t, err)
	assert.Zero(t, access)

	failure := errors.New("the database is down")
	lease := f.broker.Lease(LeaseOptions{OwnerOnly: func(context.Context) (bool, error) { return true, failure }})
	access, err = lease.Read(t.Context(), f.url)
	assert.ErrorIs(t, err, failure)
	assert.Zero(t, access)
	access, _, err = lease.Write(t.Context(), f.url)
	assert.ErrorIs(t, err, failure)
	assert.Zero(t, access)
}

func TestPATNeverCoversForAnAppThatFails(t *testing.T) {
	f := start(t)
	f.forge.SetAppPermissions(forge.Permissions{"contents": "read"})
	_, _, err := f.lease.Write(t.Context(), f.url)
	requireFault(t, err, fault.ForgeAuth, `"Contents: read and write"`)

	for _, c := range []struct {
		status int
		body   string
		code   fault.Code
		words  string
	}{
		{http.StatusForbidden, "{}", fault.ForgeAuth, "suspended"},
		{http.StatusForbidden, `{"documentation_url":"#secondary-rate-limits"}`, fault.ForgeUnavailable, "later"},
		{http.StatusTooManyRequests, "", fault.ForgeUnavailable, "later"},
		{http.StatusServiceUnavailable, "<html>", fault.ForgeUnavailable, "later"},
		{http.StatusCreated, "{}", fault.ForgeUnavailable, "no usable token"},
	} {
		f.answer(http.MethodPost, c.status, c.body)
		_, err := f.lease.Read(t.Context(), f.url)
		requireFault(t, err, c.code, c.words)
	}
	assert.Empty(t, f.learned)
}

func TestOtherHostsAndPathsGetNoCredential(t *testing.T) {
	f := start(t)
	for _, location := range []string{forge.Start(t).AddRepo(widgets, f.checkout, true), f.checkout} {
		assert.Zero(t, f.read(location))
		access, release := f.write(location)
		release()
		assert.Zero(t, access)
		_, err := f.lease.OpenPullRequest(t.Context(), location, proposal)
		requireFault(t, err, fault.UnsupportedForge, f.forge.WebURL)
	}
	assert.Empty(t, f.learned)
}

func TestNoCredentialFollowsARedirect(t *testing.T) {
	f := start(t)
	access := f.read(f.url)
	elsewhere := forge.Start(t)
	var arrived atomic.Int32
	elsewhere.Intercept(func(http.ResponseWriter, *http.Request, http.Handler) { arrived.Add(1) })
	f.forge.Intercept(func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		http.Redirect(w, r, elsewhere.WebURL+r.RequestURI, http.StatusTemporaryRedirect)
	})

	_, err := worktree.Inspect(t.Context(), f.url, access)
	assert.ErrorContains(t, err, "307")
	_, _, err = f.lease.Write(t.Context(), f.url)
	requireFault(t, err, fault.ForgeRejected, "moved")
	_, err = f.broker.Check(t.Context())
	assert.Error(t, err)
	f.lease.Close()
	assert.Zero(t, arrived.Load())
}

func TestErrorsHoldNoTokenThatTheForgeRepeats(t *testing.T) {
	f := start(t)
	f.read(f.url)
	f.forge.Intercept(func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, `{"message":"got\n\u001b %s"}`, r.Header.Get("Authorization"))
	})
	_, err := f.broker.Check(t.Context())
	require.Error(t, err)
	f.lease.Close()
	text := errors.Join(append(f.warnings, err)...).Error()
	assert.Equal(t, 3, strings.Count(text, "got Bearer [REDACTED]"), text)
	assert.NotRegexp(t, "ghs_|ghp_|eyJ", text)
}

func TestCloseRevokesEverythingAfterTheRunsContextEnds(t *testing.T) {
	f := start(t)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := f.lease.Read(ctx, f.url)
	require.NoError(t, err)
	_, release, err := f.lease.Write(ctx, f.url)
	require.NoError(t, err)
	cancel()
	_, _, err = f.lease.Write(ctx, f.url)
	assert.ErrorIs(t, err, context.Canceled)

	f.lease.Close()
	assert.Equal(t, []bool{true, true}, f.revoked())
	release()
	for _, location := range []string{f.url, f.checkout} {
		_, err = f.lease.Read(t.Context(), location)
		requireFault(t, err, fault.Stopped, "ended")
		_, _, err = f.lease.Write(t.Context(), location)
		requireFault(t, err, fault.Stopped, "ended")
		_, err = f.lease.OpenPullRequest(t.Context(), location, proposal)
		requireFault(t, err, fault.Stopped, "ended")
	}
	assert.Len(t, f.forge.Tokens(), 2)
}

func TestTokenMintedDuringCloseIsRevoked(t *testing.T) {
	f := start(t)
	f.forge.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPost {
			f.lease.Close()
		}
		next.ServeHTTP(w, r)
	})
	_, _, err := f.lease.Write(t.Context(), f.url)
	requireFault(t, err, fault.Stopped, "ended")
	assert.Equal(t, []bool{true}, f.revoked())
}

func TestFailedRevocationIsReportedAndTriedAgain(t *testing.T) {
	f := start(t)
	_, release := f.write(f.url)
	var failures atomic.Int32
	f.forge.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if failures.Add(1) > 3 {
			next.ServeHTTP(w, r)
		} else {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	release()
	require.Len(t, f.warnings, 1)
	requireFault(t, f.warnings[0], fault.ForgeUnavailable, "stays valid until")
	f.lease.Close()
	assert.Equal(t, []bool{true}, f.revoked())
}

func TestCloseGivesUpOnAForgeThatHangs(t *testing.T) {
	f := start(t)
	f.read(f.url)
	f.broker.revokeTimeout = 10 * time.Millisecond
	f.forge.Intercept(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() })
	f.lease.Close()
	assert.Len(t, f.warnings, 1)
}

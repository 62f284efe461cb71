package credential

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/test/forge"
	"rouse/test/gittest"
)

var proposal = PullRequest{Title: `Fix "it"`, Body: "Größe\n<b>&</b>", Head: "rouse/a&b#c+d", Base: "main", Draft: true}

// addBranch puts a new commit on the forge without using a credential.
func (f *fixture) addBranch(name string) {
	gittest.Commit(f.t, f.checkout, map[string]string{"branch": name})
	gittest.Git(f.t, f.checkout, "push", "--quiet", f.forge.RepoPath(widgets), "HEAD:refs/heads/"+name)
}

func (f *fixture) open(pr PullRequest) string {
	f.t.Helper()
	url, err := f.lease.OpenPullRequest(f.t.Context(), f.url, pr)
	require.NoError(f.t, err)
	return url
}

func TestPullRequestUsesItsOwnTokenAndRevokesIt(t *testing.T) {
	f := start(t)
	f.addBranch(proposal.Head)
	url := f.open(proposal)
	tokens := f.forge.Tokens()
	require.Len(t, tokens, 1)
	assert.Equal(t, []forge.PullRequest{{
		Repo: widgets, Number: 1, URL: url, Credential: tokens[0].Secret,
		Title: proposal.Title, Body: proposal.Body, Head: proposal.Head, Base: "main", Draft: true,
	}}, f.forge.PullRequests())
	assert.Equal(t, forge.Permissions{"pull_requests": "write", "contents": "read"}, tokens[0].Permissions)
	assert.Equal(t, []string{widgets}, tokens[0].Repositories)
	assert.True(t, tokens[0].Revoked)
	assert.Equal(t, []string{tokens[0].Secret}, f.learned)
}

func TestPullRequestFallsBackToThePAT(t *testing.T) {
	f := start(t, withoutApp)
	f.addBranch(proposal.Head)
	f.open(proposal)
	assert.Equal(t, f.forge.PAT, f.forge.PullRequests()[0].Credential)

	_, err := f.lease.OpenPullRequest(t.Context(), f.forge.WebURL+"/acme/missing", proposal)
	requireFault(t, err, fault.ForgeAuth, "repo exists")
}

func TestOpenPullRequestForTheHeadIsReturned(t *testing.T) {
	f := start(t)
	f.addBranch("other")
	f.addBranch(proposal.Head)
	other := f.open(PullRequest{Title: "Other", Head: "other", Base: "main"})
	first := f.open(proposal)
	assert.NotEqual(t, other, first)
	assert.Equal(t, first, f.open(proposal))
	assert.Equal(t, first, f.open(PullRequest{Title: "Again", Head: "refs/heads/" + proposal.Head, Base: "other"}))
	assert.Len(t, f.forge.PullRequests(), 2)
}

func TestPullRequestIsFoundIfItsAnswerWasLost(t *testing.T) {
	f := start(t)
	f.addBranch(proposal.Head)
	f.forge.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/pulls") {
			w.WriteHeader(http.StatusBadGateway)
			w = httptest.NewRecorder()
		}
		next.ServeHTTP(w, r)
	})
	assert.Equal(t, f.forge.WebURL+"/acme/widgets/pull/1", f.open(proposal))
}

func TestRefusedPullRequestSaysWhy(t *testing.T) {
	f := start(t, withoutPAT)
	f.addBranch("topic")
	gittest.Git(t, f.forge.RepoPath(widgets), "branch", "unchanged", "main")
	for name, c := range map[string]struct {
		pr    PullRequest
		code  fault.Code
		words string
	}{
		"not pushed":   {PullRequest{Title: "T", Head: "local", Base: "main"}, fault.UnknownRef, `"local": push it first`},
		"unknown base": {PullRequest{Title: "T", Head: "topic", Base: "master"}, fault.UnknownRef, `"master" to merge into`},
		"no commits":   {PullRequest{Title: "T", Head: "unchanged", Base: "main"}, fault.ForgeRejected, "No commits between"},
		"one branch":   {PullRequest{Title: "T", Head: "main", Base: "main"}, fault.BadInput, "two branches"},
		"a fork":       {PullRequest{Title: "T", Head: "other:topic", Base: "main"}, fault.BadInput, "head"},
		"no base":      {PullRequest{Title: "T", Head: "topic"}, fault.BadInput, "base"},
		"no title":     {PullRequest{Title: " \n", Head: "topic", Base: "main"}, fault.BadInput, "title"},
		"long title":   {PullRequest{Title: strings.Repeat("é", maxTitleLength+1)}, fault.LimitExceeded, "title"},
		"long body":    {PullRequest{Title: "T", Body: strings.Repeat("é", maxBodyLength+1)}, fault.LimitExceeded, "body"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := f.lease.OpenPullRequest(t.Context(), f.url, c.pr)
			requireFault(t, err, c.code, c.words)
		})
	}
	assert.Equal(t, []bool{true, true, true}, f.revoked(), "bad input mints nothing, and a refusal still revokes")

	longest := PullRequest{Title: strings.Repeat("é", maxTitleLength), Body: strings.Repeat("é", maxBodyLength), Head: "topic", Base: "main"}
	f.open(longest)

	f.forge.SetAppPermissions(forge.Permissions{"contents": "write"})
	_, err := f.lease.OpenPullRequest(t.Context(), f.url, longest)
	requireFault(t, err, fault.ForgeAuth, "Pull requests: read and write")

	f.forge.Uninstall(widgets)
	_, err = f.lease.OpenPullRequest(t.Context(), f.url, longest)
	requireFault(t, err, fault.NoForgeCredential, "install the server's GitHub App on acme/widgets")
}

package catalog

import (
	"context"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	. "rouse/runtime/account/accounttest"
	"rouse/test/gittest"
)

func newCheckout(t *testing.T) string { return gittest.NewRepo(t, map[string]string{"src/a.txt": "a"}) }

func (f fixture) repo(t *testing.T, name, source string) *ent.Repo {
	t.Helper()
	created, err := f.CreateRepo(f.ServerOwner, CreateRepoInput{WorkspaceID: f.Home, Name: name, Source: source})
	require.NoError(t, err)
	return created
}

func TestRepoDefaultsComeFromItsSource(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		checkout := newCheckout(t)
		gittest.Git(t, checkout, "branch", "-m", "trunk")
		gittest.Git(t, checkout, "remote", "add", "origin", "https://token@forge.test/app.git")
		settings := func(r *ent.Repo, err error) []string {
			require.NoError(t, err)
			return []string{r.Source, r.DefaultBranch, ptr.Value(r.RemoteURL)}
		}
		app := f.repo(t, "app", filepath.Join(checkout, "src"))
		assert.Equal(t, []string{checkout, "trunk", "https://forge.test/app.git"}, settings(app, nil))
		assert.Equal(t, []string{checkout, "dev", ""}, settings(f.CreateRepo(f.ServerOwner,
			CreateRepoInput{WorkspaceID: f.Home, Name: "given", Source: checkout, DefaultBranch: new("dev"), RemoteURL: new("")})))
		gittest.Git(t, checkout, "remote", "set-url", "origin", "../relative")
		assert.Nil(t, f.repo(t, "relative", checkout).RemoteURL)

		moved := newCheckout(t)
		assert.Equal(t, []string{moved, "trunk", "https://forge.test/app.git"},
			settings(f.UpdateRepo(f.ServerOwner, app.ID, UpdateRepoInput{Source: &moved})))
		assert.Equal(t, []string{moved, "main", ""},
			settings(f.UpdateRepo(f.ServerOwner, app.ID, UpdateRepoInput{DefaultBranch: new(""), RemoteURL: new("")})))
		for _, source := range []string{"", "relative", t.TempDir()} {
			Refused(t, fault.NotARepository, Err(f.UpdateRepo(f.ServerOwner, app.ID, UpdateRepoInput{Source: &source})))
		}
		Refused(t, fault.BadInput, Err(f.UpdateRepo(f.ServerOwner, app.ID, UpdateRepoInput{DefaultBranch: new("a b")})))
	})
}

func TestOnlyTheServerOwnerSendsTheServerToItsOwnHost(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		checkout := newCheckout(t)
		gittest.Git(t, checkout, "update-server-info")
		var requests atomic.Int32
		forge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			requests.Add(1)
			http.FileServer(http.Dir(filepath.Join(checkout, ".git"))).ServeHTTP(w, r)
		}))
		defer forge.Close()

		app := f.repo(t, "app", checkout)
		for _, location := range []string{newCheckout(t), filepath.Join(checkout, "missing"), forge.URL} {
			Refused(t, fault.Forbidden, Err(f.CreateRepo(f.Owner, CreateRepoInput{WorkspaceID: f.Home, Name: "new", Source: location})))
			Refused(t, fault.Forbidden, Err(f.UpdateRepo(f.Owner, app.ID, UpdateRepoInput{Source: &location})))
			Refused(t, fault.Forbidden, Err(f.UpdateRepo(f.Owner, app.ID, UpdateRepoInput{RemoteURL: &location})))
		}
		assert.Zero(t, requests.Load())

		served := f.repo(t, "served", forge.URL)
		assert.Equal(t, &forge.URL, served.RemoteURL)
		renamed, err := f.UpdateRepo(f.Admin, served.ID, UpdateRepoInput{Name: new("Served"), Source: &forge.URL, RemoteURL: &forge.URL})
		require.NoError(t, err)
		assert.Equal(t, "Served", renamed.Name)
		assert.NoError(t, Err(f.UpdateRepo(f.Admin, app.ID, UpdateRepoInput{RemoteURL: new("https://forge.test/app.git")})))

		for code, person := range map[fault.Code]context.Context{fault.Forbidden: f.Member, fault.NotFound: f.Outsider} {
			Refused(t, code, Err(f.CreateRepo(person, CreateRepoInput{WorkspaceID: f.Home})))
			Refused(t, code, Err(f.UpdateRepo(person, app.ID, UpdateRepoInput{})))
			Refused(t, code, f.DeleteRepo(person, app.ID))
		}
		Refused(t, fault.NotFound, Err(f.CreateRepo(f.ServerOwner, CreateRepoInput{WorkspaceID: uuid.New(), Name: "app", Source: checkout})))
	})
}

func TestPublicHTTPSIsAdmittedAndPinnedToItsAddresses(t *testing.T) {
	s, admin := New(nil, nil, Options{Resolve: resolve}), viewer.With(t.Context(), &viewer.Viewer{})
	for location, pin := range map[string]string{
		"https://forge.test/a/b.git":  "forge.test:443:203.0.113.7,[2001:db8::7]",
		"HTTPS://Forge.test:443/@a/b": "forge.test:443:203.0.113.7,[2001:db8::7]",
		"https://mapped.test":         "mapped.test:443:203.0.113.7",
	} {
		access, err := s.PublicAccess(admin, location)
		require.NoError(t, err)
		assert.Equal(t, map[string]string{"http.followRedirects": "false", "http.curloptResolve": pin}, access.Config)
	}
	for _, location := range []string{
		"http://forge.test/a", "ssh://forge.test/a", "git@forge.test:a", "https://forge.test:8443/a", "https://u@forge.test/a",
		"https://forge.test@private.test/a", "https://forge.test:443@private.test/a", `https://forge.test\@private.test/a`,
		"https://forge.test#@private.test", "https://localhost/a", "https://127.1/a", "https://[::1]/a", "https://forgé.test/a",
		"https://loopback.test/a", "https://private.test/a", "https://mixed.test/a", "https://link.test/a",
		"https://shared.test/a", "https://nat64.test/a",
	} {
		assert.Equal(t, fault.Forbidden, Code(Err(s.PublicAccess(admin, location))), location)
	}
	Refused(t, fault.RepoUnreachable, Err(s.PublicAccess(admin, "https://unknown.test/a")))
	Refused(t, fault.RepoUnreachable, Err(s.PublicAccess(admin, "https://empty.test/a")))
}

func TestRemoteIsAGitAddressWithoutCredentials(t *testing.T) {
	for _, good := range []string{t.TempDir(), "git@forge.test:a/b.git", "ssh://git@forge.test:2222/a", "https://forge.test/a"} {
		assert.NoError(t, Err(pushAddress("remoteURL", good)))
	}
	for _, bad := range []string{
		"s3cret", "--s3cret", "ext::s3cret", "file:///s3cret", "ssh://-s3cret/a", "forge.test:a\ns3cret",
		"https://s3cret@forge.test/a", "ssh://git:s3cret@forge.test/a",
	} {
		err := Err(pushAddress("remoteURL", bad))
		Refused(t, fault.BadInput, err)
		assert.NotContains(t, err.Error(), "s3cret")
	}
}

func TestRepoNameIsOneSafeDirectory(t *testing.T) {
	for _, good := range []string{"app", ".github", "my app.js", "日本語", "console"} {
		assert.NoError(t, Err(directoryName("name", good)))
	}
	for _, bad := range []string{"", ".", "..", "../a", "a/b", `a\b`, "c:", ".GIT", ".g\u200cit", "git~1", "nul.txt", "-rf", "a.", "a\nb"} {
		assert.Equal(t, fault.BadInput, Code(Err(directoryName("name", bad))), bad)
	}
	Refused(t, fault.LimitExceeded, Err(directoryName("name", strings.Repeat("語", 86))))
}

func TestRepoNameIsUniqueInAnyCase(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		checkout, names := newCheckout(t), []string{"café", "CAFÉ", "Café", "cafe\u0301"}
		var repos []*ent.Repo
		for _, name := range []string{"a", "b", "c", "d"} {
			repos = append(repos, f.repo(t, name, checkout))
		}
		assert.Equal(t, map[fault.Code]int{"": 1, fault.Conflict: 3}, Race(4, func(i int) error {
			return Err(f.UpdateRepo(f.Admin, repos[i].ID, UpdateRepoInput{Name: &names[i]}))
		}))
		Refused(t, fault.Conflict, Err(f.CreateRepo(f.ServerOwner, CreateRepoInput{WorkspaceID: f.Home, Name: "cAfé", Source: checkout})))
		assert.NoError(t, Err(f.CreateRepo(f.ServerOwner, CreateRepoInput{WorkspaceID: f.Away, Name: "café", Source: checkout})))
	})
}

func TestDeletingARepoWaitsForItsWorktreesAndLeavesSelections(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		checkout := newCheckout(t)
		gone, kept := f.repo(t, "gone", checkout).ID, f.repo(t, "kept", checkout).ID
		newSpace := func() *ent.SpaceCreate {
			return f.DB.Space.Create().SetAutonomy(domain.ActWithApproval).SetWorkspaceID(f.Home).SetName("s").SetMode(domain.ModeChat).SetAgentIds([]uuid.UUID{})
		}
		all := newSpace().SaveX(f.System).ID
		only := newSpace().SetRepoIds([]uuid.UUID{gone}).SetPullRequestRepoID(gone).SetPullRequestNumber(7).SaveX(f.System).ID
		both := newSpace().SetRepoIds([]uuid.UUID{gone, kept}).SaveX(f.System).ID
		conversation := f.DB.Conversation.Create().SetWorkspaceID(f.Home).SetSpaceID(only).SaveX(f.System)
		f.DB.Worktree.Create().SetWorkspaceID(f.Home).SetConversation(conversation).SetRepoID(gone).
			SetPath("p").SetBranch("b").SetBaseCommit("c").ExecX(f.System)

		err := f.DeleteRepo(f.Admin, gone)
		Refused(t, fault.Conflict, err)
		assert.ErrorContains(t, err, conversation.ID.String())

		f.DB.Conversation.DeleteOne(conversation).ExecX(f.System)
		require.NoError(t, f.DeleteRepo(f.Admin, gone))
		assert.Equal(t, kept, f.DB.Repo.Query().OnlyIDX(f.System))
		assert.Nil(t, f.DB.Space.GetX(f.System, only).PullRequestRepoID)
		assert.Nil(t, f.DB.Space.GetX(f.System, only).PullRequestNumber)
		for id, want := range map[uuid.UUID][]uuid.UUID{all: nil, only: {}, both: {kept}} {
			assert.Equal(t, want, f.DB.Space.GetX(f.System, id).RepoIds)
		}
	})
}

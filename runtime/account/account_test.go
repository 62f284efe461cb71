package account_test

import (
	"context"
	"crypto/sha256"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent/member"
	"rouse/ent/token"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/account"
	. "rouse/runtime/account/accounttest"
	"rouse/test/dbtest"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

func userOf(person context.Context) uuid.UUID { return viewer.From(person).UserID }

// wakesWatchers reports whether change, which must succeed, notified the access topic.
func wakesWatchers(t *testing.T, team *Team, change func() error) bool {
	t.Helper()
	watch := team.DB.Watch(account.AccessTopic)
	defer watch.Close()
	changed := watch.Changed()
	require.NoError(t, change())
	select {
	case <-changed:
		return true
	default:
		return false
	}
}

func TestOwnerTokenFileIsKeptWhileValidAndOtherwiseReplaced(t *testing.T) {
	Each(t, func(t *testing.T, team *Team) {
		dir := t.TempDir()
		file := filepath.Join(dir, "token")
		start := func() string {
			require.NoError(t, team.Accounts.EnsureOwner(t.Context(), file))
			content, err := os.ReadFile(file)
			require.NoError(t, err)
			assert.Equal(t, userOf(team.ServerOwner), userOf(team.SignIn(t, string(content))))
			return string(content)
		}
		first := start()
		assert.Regexp(t, `^rouse_[0-9a-f]{64}$`, first)
		assert.Equal(t, first, start())
		if info, err := os.Stat(file); assert.NoError(t, err) && runtime.GOOS != "windows" {
			assert.Equal(t, os.FileMode(0o600), info.Mode())
		}

		require.NoError(t, team.Accounts.RevokeToken(team.ServerOwner, viewer.From(team.SignIn(t, first)).TokenID))
		assert.NotEqual(t, first, start())

		members, err := team.Accounts.CreateToken(team.Member, account.CreateTokenInput{Name: "laptop"})
		require.NoError(t, err)
		for _, content := range []string{"", "rouse_cut", members.Secret} {
			require.NoError(t, os.WriteFile(file, []byte(content), 0o600))
			assert.NotEqual(t, content, start())
		}
		entries, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Len(t, entries, 1)

		before := team.DB.Token.Query().CountX(team.System)
		require.Error(t, team.Accounts.EnsureOwner(t.Context(), filepath.Join(dir, "missing", "token")))
		assert.Equal(t, before, team.DB.Token.Query().CountX(team.System), "a token that nobody holds")
	})
}

func TestNodesThatStartAtOnceMakeOneOwner(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, databaseURL string) {
		db, dir := dbtest.Open(t, databaseURL), t.TempDir()
		accounts := account.New(db)
		file := func(node int) string { return filepath.Join(dir, strconv.Itoa(node%4)) }
		assert.Equal(t, map[fault.Code]int{"": 8}, Race(8, func(node int) error { return accounts.EnsureOwner(t.Context(), file(node)) }))

		owner := db.User.Query().OnlyX(viewer.System(t.Context()))
		assert.Equal(t, "Server owner", owner.Name)
		for node := range 4 {
			secret, err := os.ReadFile(file(node))
			require.NoError(t, err)
			v, err := accounts.Authenticate(t.Context(), string(secret))
			require.NoError(t, err)
			assert.True(t, v.ServerOwner)
			assert.False(t, v.IsSystem())
		}
	})
}

func TestTokenIsStoredAsAHashAndWorksUntilRevoked(t *testing.T) {
	Each(t, func(t *testing.T, team *Team) {
		made, err := team.Accounts.CreateToken(team.Viewer, account.CreateTokenInput{Name: " laptop "})
		require.NoError(t, err)
		sum := sha256.Sum256([]byte(made.Secret))
		assert.Equal(t, sum[:], team.DB.Token.GetX(team.System, made.Token.ID).Hash)
		assert.Equal(t, "laptop", made.Token.Name)

		v := viewer.From(team.SignIn(t, " "+made.Secret+"\r\n"))
		roles := map[uuid.UUID]domain.Role{team.Home: domain.RoleViewer}
		assert.Equal(t, &viewer.Viewer{UserID: userOf(team.Viewer), TokenID: made.Token.ID, Roles: roles}, v)
		for _, secret := range []string{"", " ", "rouse_", made.Secret + "0", "\x00\xff"} {
			Refused(t, fault.Unauthenticated, Err(team.Accounts.Authenticate(t.Context(), secret)))
		}
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		Refused(t, fault.Internal, Err(team.Accounts.Authenticate(cancelled, made.Secret)))

		renamed, err := team.Accounts.UpdateToken(team.Viewer, v.TokenID, account.UpdateTokenInput{Name: new("desk")})
		require.NoError(t, err)
		assert.Equal(t, "desk", renamed.Name)

		assert.True(t, wakesWatchers(t, team, func() error { return team.Accounts.RevokeToken(team.Viewer, v.TokenID) }))
		Refused(t, fault.Unauthenticated, Err(team.Accounts.Authenticate(t.Context(), made.Secret)))
		Refused(t, fault.Unauthenticated, Err(team.Accounts.Refresh(t.Context(), v)))
		assert.NoError(t, Err(team.Accounts.Refresh(t.Context(), viewer.From(team.Viewer))), "their other token")
	})
}

func TestOnlyTheServerOwnerActsOnOtherPeople(t *testing.T) {
	Each(t, func(t *testing.T, team *Team) {
		a, other := team.Accounts, viewer.From(team.Member)
		rename := account.UpdateUserInput{Name: new("Renamed")}
		Refused(t, fault.Forbidden, Err(a.CreateUser(team.Owner, account.CreateUserInput{Name: "New"})))
		Refused(t, fault.Forbidden, Err(a.CreateWorkspace(team.Owner, account.CreateWorkspaceInput{Name: "New"})))
		Refused(t, fault.Forbidden, Err(a.UpdateUser(team.Owner, other.UserID, rename)))
		Refused(t, fault.NotFound, Err(a.UpdateUser(team.Outsider, other.UserID, rename)))
		Refused(t, fault.Forbidden, Err(a.ArchiveUser(team.Owner, other.UserID)))
		Refused(t, fault.Forbidden, Err(a.CreateToken(team.Owner, account.CreateTokenInput{Name: "x", UserID: &other.UserID})))
		Refused(t, fault.Forbidden, Err(a.CreateToken(t.Context(), account.CreateTokenInput{Name: "x"})))
		Refused(t, fault.NotFound, Err(a.UpdateToken(team.Owner, other.TokenID, account.UpdateTokenInput{})))
		Refused(t, fault.NotFound, a.RevokeToken(team.Owner, other.TokenID))
		Refused(t, fault.NotFound, Err(a.CreateToken(team.ServerOwner, account.CreateTokenInput{Name: "x", UserID: new(uuid.New())})))

		assert.NoError(t, Err(a.UpdateUser(team.ServerOwner, other.UserID, rename)))
		assert.NoError(t, a.RevokeToken(team.ServerOwner, other.TokenID))
	})
}

func TestUserFieldsAreCheckedKeptAndCleared(t *testing.T) {
	Each(t, func(t *testing.T, team *Team) {
		a, id := team.Accounts, userOf(team.Viewer)
		require.NoError(t, Err(a.UpdateUser(team.Viewer, id, account.UpdateUserInput{Email: new(" one@example.com ")})))
		user, err := a.UpdateUser(team.Viewer, id, account.UpdateUserInput{Name: new("One")})
		require.NoError(t, err)
		assert.Equal(t, "One", user.Name)
		assert.Equal(t, new("one@example.com"), user.Email)

		err = Err(a.UpdateUser(team.Member, userOf(team.Member), account.UpdateUserInput{Email: user.Email}))
		Refused(t, fault.Conflict, err)
		assert.ErrorContains(t, err, "one@example.com")
		for _, bad := range []account.UpdateUserInput{{Name: new("")}, {Name: new("A <a@example.com>")}, {Email: new("one")}} {
			Refused(t, fault.BadInput, Err(a.UpdateUser(team.Viewer, id, bad)))
		}

		user, err = a.UpdateUser(team.Viewer, id, account.UpdateUserInput{Email: new("")})
		require.NoError(t, err)
		assert.Nil(t, user.Email)
		assert.Equal(t, map[fault.Code]int{"": 1, fault.Conflict: 5}, Race(6, func(int) error {
			return Err(a.CreateUser(team.ServerOwner, account.CreateUserInput{Name: "Two", Email: new("one@example.com")}))
		}))
	})
}

func TestArchivingAUserEndsAllAccessForGood(t *testing.T) {
	Each(t, func(t *testing.T, team *Team) {
		a, id := team.Accounts, userOf(team.Admin)
		Refused(t, fault.Forbidden, Err(a.ArchiveUser(team.ServerOwner, userOf(team.ServerOwner))))
		assert.True(t, wakesWatchers(t, team, func() error { return Err(a.ArchiveUser(team.ServerOwner, id)) }))
		Refused(t, fault.Unauthenticated, Err(a.Refresh(t.Context(), viewer.From(team.Admin))))
		archivedAt := team.DB.User.GetX(team.System, id).ArchivedAt
		require.NotNil(t, archivedAt)
		again, err := a.ArchiveUser(team.ServerOwner, id)
		require.NoError(t, err)
		assert.Equal(t, archivedAt, again.ArchivedAt)

		grant := func(i int, id uuid.UUID) error {
			if i%2 == 0 {
				return Err(a.CreateToken(team.ServerOwner, account.CreateTokenInput{Name: "x", UserID: &id}))
			}
			return Err(a.SetMember(team.ServerOwner, account.SetMemberInput{WorkspaceID: team.Away, UserID: id, Role: domain.RoleMember}))
		}
		Refused(t, fault.Conflict, grant(0, id))
		Refused(t, fault.Conflict, grant(1, id))

		raced := userOf(team.Member)
		codes := Race(12, func(i int) error {
			if i == 6 {
				return Err(a.ArchiveUser(team.ServerOwner, raced))
			}
			return grant(i, raced)
		})
		assert.Equal(t, 12, codes[""]+codes[fault.Conflict], codes)
		assert.Zero(t, team.DB.Token.Query().Where(token.UserIDIn(id, raced)).CountX(team.System))
		assert.Zero(t, team.DB.Member.Query().Where(member.UserIDIn(id, raced)).CountX(team.System))
	})
}

func TestWorkspaceIsOwnedByItsMakerAndRenamedByAdmins(t *testing.T) {
	Each(t, func(t *testing.T, team *Team) {
		a := team.Accounts
		assert.Equal(t, domain.RoleOwner, membership(team, team.ServerOwner).Role)
		assert.NoError(t, Err(a.CreateWorkspace(team.System, account.CreateWorkspaceInput{Name: "By the server"})))
		Refused(t, fault.BadInput, Err(a.CreateWorkspace(team.ServerOwner, account.CreateWorkspaceInput{Name: " "})))

		rename := account.UpdateWorkspaceInput{Name: new("Renamed")}
		Refused(t, fault.Forbidden, Err(a.UpdateWorkspace(team.Member, team.Home, rename)))
		Refused(t, fault.NotFound, Err(a.UpdateWorkspace(team.Outsider, team.Home, rename)))
		Refused(t, fault.NotFound, Err(a.UpdateWorkspace(team.ServerOwner, uuid.New(), rename)))
		require.NoError(t, Err(a.UpdateWorkspace(team.Admin, team.Home, rename)))
		kept, err := a.UpdateWorkspace(team.Admin, team.Home, account.UpdateWorkspaceInput{})
		require.NoError(t, err)
		assert.Equal(t, "Renamed", kept.Name)
	})
}

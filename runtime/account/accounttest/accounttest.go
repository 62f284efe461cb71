// Package accounttest gives tests a database with two workspaces and a signed-in person in every role.
package accounttest

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/account"
	"rouse/store"
	"rouse/test/dbtest"
)

// Team holds each person as the context in which they ask.
type Team struct {
	DB       *store.DB
	Accounts *account.Service
	// Home is the workspace in which Owner, Admin, Member and Viewer hold those roles.
	// Away is owned by Outsider, and Admin is an admin there too.
	Home, Away uuid.UUID

	System, ServerOwner, Owner, Admin, Member, Viewer, Outsider context.Context
}

// Each runs test with a new team on each database.
func Each(t *testing.T, test func(*testing.T, *Team)) {
	t.Helper()
	dbtest.Each(t, func(t *testing.T, databaseURL string) {
		db := dbtest.Open(t, databaseURL)
		team := &Team{DB: db, Accounts: account.New(db), System: viewer.System(t.Context())}
		tokenFile := filepath.Join(t.TempDir(), "token")
		require.NoError(t, team.Accounts.EnsureOwner(t.Context(), tokenFile))
		secret, err := os.ReadFile(tokenFile)
		require.NoError(t, err)
		team.ServerOwner = team.SignIn(t, string(secret))
		team.Home, team.Away = team.workspace(t, "Home"), team.workspace(t, "Away")
		team.Owner = team.Person(t, map[uuid.UUID]domain.Role{team.Home: domain.RoleOwner})
		team.Admin = team.Person(t, map[uuid.UUID]domain.Role{team.Home: domain.RoleAdmin, team.Away: domain.RoleAdmin})
		team.Member = team.Person(t, map[uuid.UUID]domain.Role{team.Home: domain.RoleMember})
		team.Viewer = team.Person(t, map[uuid.UUID]domain.Role{team.Home: domain.RoleViewer})
		team.Outsider = team.Person(t, map[uuid.UUID]domain.Role{team.Away: domain.RoleOwner})
		test(t, team)
	})
}

func (team *Team) workspace(t *testing.T, name string) uuid.UUID {
	created, err := team.Accounts.CreateWorkspace(team.ServerOwner, account.CreateWorkspaceInput{Name: name})
	require.NoError(t, err)
	return created.ID
}

// Person makes a user with roles, and signs them in.
func (team *Team) Person(t *testing.T, roles map[uuid.UUID]domain.Role) context.Context {
	t.Helper()
	user, err := team.Accounts.CreateUser(team.ServerOwner, account.CreateUserInput{Name: "Test User"})
	require.NoError(t, err)
	for workspaceID, role := range roles {
		_, err := team.Accounts.SetMember(team.ServerOwner, account.SetMemberInput{WorkspaceID: workspaceID, UserID: user.ID, Role: role})
		require.NoError(t, err)
	}
	token, err := team.Accounts.CreateToken(team.ServerOwner, account.CreateTokenInput{Name: "test", UserID: &user.ID})
	require.NoError(t, err)
	return team.SignIn(t, token.Secret)
}

// SignIn returns the context of a token's holder.
func (team *Team) SignIn(t *testing.T, secret string) context.Context {
	t.Helper()
	v, err := team.Accounts.Authenticate(t.Context(), secret)
	require.NoError(t, err)
	return viewer.With(t.Context(), v)
}

// Code is the code that the API gives err, or empty for nil.
func Code(err error) fault.Code {
	switch {
	case err == nil:
		return ""
	case ent.IsNotFound(err):
		return fault.NotFound
	}
	return fault.CodeOf(err)
}

// Refused asserts that err has the code.
func Refused(t *testing.T, code fault.Code, err error) {
	t.Helper()
	assert.Equal(t, code, Code(err), "the error is: %v", err)
}

// Err drops a call's result.
func Err[T any](_ T, err error) error { return err }

// Race makes the calls 0 to n-1 at once, and counts the codes that they end with.
func Race(n int, call func(i int) error) map[fault.Code]int {
	errs := make([]error, n)
	start := make(chan struct{})
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() {
			<-start
			errs[i] = call(i)
		})
	}
	close(start)
	running.Wait()
	codes := map[fault.Code]int{}
	for _, err := range errs {
		codes[Code(err)]++
	}
	return codes
}

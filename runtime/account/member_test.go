package account_test

import (
	"context"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/member"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/account"
	. "rouse/runtime/account/accounttest"
)

func membership(team *Team, person context.Context) *ent.Member {
	return team.DB.Member.Query().Where(member.WorkspaceID(team.Home), member.UserID(userOf(person))).OnlyX(team.System)
}

func setRole(team *Team, by, person context.Context, role domain.Role) error {
	return Err(team.Accounts.SetMember(by, account.SetMemberInput{WorkspaceID: team.Home, UserID: userOf(person), Role: role}))
}

func TestAdminsManageMembersAndOnlyOwnersManageOwners(t *testing.T) {
	Each(t, func(t *testing.T, team *Team) {
		a := team.Accounts
		Refused(t, fault.Forbidden, setRole(team, team.Member, team.Viewer, domain.RoleMember))
		Refused(t, fault.NotFound, setRole(team, team.Outsider, team.Outsider, domain.RoleViewer))
		Refused(t, fault.Forbidden, setRole(team, team.Admin, team.Admin, domain.RoleOwner))
		Refused(t, fault.Forbidden, setRole(team, team.Admin, team.Owner, domain.RoleAdmin))
		Refused(t, fault.Forbidden, a.RemoveMember(team.Admin, membership(team, team.Owner).ID))
		Refused(t, fault.Forbidden, a.RemoveMember(team.Member, membership(team, team.Viewer).ID))
		Refused(t, fault.NotFound, a.RemoveMember(team.Outsider, membership(team, team.Viewer).ID))
		for _, unknown := range []account.SetMemberInput{
			{WorkspaceID: team.Home, UserID: uuid.New(), Role: domain.RoleMember},
			{WorkspaceID: uuid.New(), UserID: userOf(team.Member), Role: domain.RoleMember},
		} {
			Refused(t, fault.NotFound, Err(a.SetMember(team.ServerOwner, unknown)))
		}

		stranger := team.Person(t, nil)
		require.NoError(t, setRole(team, team.Admin, stranger, domain.RoleAdmin))
		require.NoError(t, setRole(team, team.Owner, stranger, domain.RoleOwner))
		assert.Equal(t, domain.RoleOwner, membership(team, stranger).Role)
		assert.NoError(t, a.RemoveMember(team.Owner, membership(team, stranger).ID))
		assert.NoError(t, a.RemoveMember(team.Admin, membership(team, team.Member).ID))
	})
}

func TestLosingAccessWakesWatchersAndShowsOnRefresh(t *testing.T) {
	Each(t, func(t *testing.T, team *Team) {
		roles := func() map[uuid.UUID]domain.Role {
			v, err := team.Accounts.Refresh(t.Context(), viewer.From(team.Viewer))
			require.NoError(t, err)
			return v.Roles
		}
		require.NoError(t, setRole(team, team.Admin, team.Viewer, domain.RoleAdmin))
		assert.Equal(t, domain.RoleAdmin, roles()[team.Home])
		assert.True(t, wakesWatchers(t, team, func() error { return setRole(team, team.Admin, team.Viewer, domain.RoleViewer) }))
		assert.Equal(t, domain.RoleViewer, roles()[team.Home])

		leave := func() error { return team.Accounts.RemoveMember(team.Viewer, membership(team, team.Viewer).ID) }
		assert.True(t, wakesWatchers(t, team, leave))
		assert.Empty(t, roles())
	})
}

func TestAddingAUserManyTimesAtOnceMakesOneMember(t *testing.T) {
	Each(t, func(t *testing.T, team *Team) {
		codes := Race(8, func(int) error { return setRole(team, team.Admin, team.Outsider, domain.RoleMember) })
		assert.Equal(t, map[fault.Code]int{"": 8}, codes)
		assert.Equal(t, domain.RoleMember, membership(team, team.Outsider).Role)
	})
}

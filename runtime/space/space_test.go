package space

import (
	"context"
	"errors"
	"os"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/fault"
	. "rouse/runtime/account/accounttest"
	"rouse/test/dbtest"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

type ids = []uuid.UUID

type fixture struct {
	*Team
	*Service
}

func each(t *testing.T, test func(*testing.T, fixture)) {
	Each(t, func(t *testing.T, team *Team) { test(t, fixture{team, New(team.DB)}) })
}

func (f fixture) agent(workspaceID uuid.UUID, name string) uuid.UUID {
	return f.DB.Agent.Create().SetWorkspaceID(workspaceID).SetName(name).SetHandle(name).
		SetStatus(domain.AgentActive).SetRole(domain.AgentGeneral).SetAdapter(domain.AdapterHarness).SaveX(f.System).ID
}

func (f fixture) repo(workspaceID uuid.UUID, name string) uuid.UUID {
	return f.DB.Repo.Create().SetWorkspaceID(workspaceID).SetName(name).SetSource("/" + name).SetDefaultBranch("main").SaveX(f.System).ID
}

func (f fixture) space(t *testing.T, in CreateSpaceInput) uuid.UUID {
	t.Helper()
	in.WorkspaceID, in.Name = f.Home, "Room"
	created, err := f.CreateSpace(f.Member, in)
	require.NoError(t, err)
	return created.ID
}

// contents names the agents and then the repos of a space, as it is stored.
func (f fixture) contents(t *testing.T, spaceID uuid.UUID) (names []string) {
	t.Helper()
	stored := f.DB.Space.GetX(f.Viewer, spaceID)
	agents, err := f.Agents(f.Viewer, stored)
	require.NoError(t, err)
	repos, err := f.Repos(f.Admin, stored)
	require.NoError(t, err)
	for _, agent := range agents {
		names = append(names, "@"+agent.Name)
	}
	for _, repo := range repos {
		names = append(names, repo.Name)
	}
	return names
}

func TestParticipantsKeepTheirOrderAndLoseArchivedAgents(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		early := f.space(t, CreateSpaceInput{})
		z, a, m := f.agent(f.Home, "z"), f.agent(f.Home, "a"), f.agent(f.Home, "m")
		f.agent(f.Away, "away")
		chosen := f.space(t, CreateSpaceInput{AgentIDs: ids{m, z, m, a}})
		assert.Empty(t, f.contents(t, early))
		assert.Empty(t, f.contents(t, f.space(t, CreateSpaceInput{AgentIDs: ids{}})))
		assert.Equal(t, []string{"@z", "@a", "@m"}, f.contents(t, f.space(t, CreateSpaceInput{})))
		assert.Equal(t, []string{"@m", "@z", "@a"}, f.contents(t, chosen))

		f.DB.Agent.UpdateOneID(z).SetStatus(domain.AgentArchived).ExecX(f.System)
		f.DB.Agent.UpdateOneID(a).SetStatus(domain.AgentPaused).ExecX(f.System)
		assert.Equal(t, []string{"@m", "@a"}, f.contents(t, chosen))
		Refused(t, fault.NotFound, Err(f.UpdateSpace(f.Member, chosen, UpdateSpaceInput{AgentIDs: ids{z}})))

		updated, err := f.UpdateSpace(f.Member, chosen, UpdateSpaceInput{Name: new("Renamed"), Mode: new(domain.ModeReview)})
		require.NoError(t, err)
		assert.Equal(t, []any{"Renamed", domain.ModeReview, ids{m, z, a}}, []any{updated.Name, updated.Mode, updated.AgentIds})
		require.NoError(t, Err(f.UpdateSpace(f.Member, chosen, UpdateSpaceInput{AgentIDs: ids{}})))
		assert.Empty(t, f.contents(t, chosen))
	})
}

func TestNoRepoSelectionMeansAllAndAnEmptyOneMeansNone(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		all, none := f.space(t, CreateSpaceInput{}), f.space(t, CreateSpaceInput{RepoIDs: ids{}})
		web, api := f.repo(f.Home, "Web"), f.repo(f.Home, "api")
		f.repo(f.Home, "docs")
		f.repo(f.Away, "away")
		assert.Equal(t, []string{"api", "docs", "Web"}, f.contents(t, all))
		assert.Empty(t, f.contents(t, none))

		for _, step := range []struct {
			in     UpdateSpaceInput
			stored ids
			names  []string
		}{
			{UpdateSpaceInput{RepoIDs: ids{web, api, web}}, ids{web, api}, []string{"api", "Web"}},
			{UpdateSpaceInput{RepoIDs: ids{}}, ids{}, nil},
			{UpdateSpaceInput{Name: new("Renamed")}, ids{}, nil},
			{UpdateSpaceInput{ClearRepos: true}, nil, []string{"api", "docs", "Web"}},
		} {
			updated, err := f.UpdateSpace(f.Member, all, step.in)
			require.NoError(t, err)
			assert.Equal(t, step.stored, updated.RepoIds)
			assert.Equal(t, step.names, f.contents(t, all))
		}
		Refused(t, fault.BadInput, Err(f.UpdateSpace(f.Member, all, UpdateSpaceInput{RepoIDs: ids{}, ClearRepos: true})))
		Refused(t, fault.LimitExceeded, Err(f.UpdateSpace(f.Member, all, UpdateSpaceInput{RepoIDs: make(ids, 101)})))
	})
}

func TestSpacesNeedAMemberAndNeverCrossWorkspaces(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		conversation, err := f.CreateConversation(f.Member, CreateConversationInput{WorkspaceID: f.Home})
		require.NoError(t, err)
		for code, person := range map[fault.Code]context.Context{fault.Forbidden: f.Viewer, fault.NotFound: f.Outsider} {
			Refused(t, code, Err(f.CreateSpace(person, CreateSpaceInput{WorkspaceID: f.Home, Name: "x"})))
			Refused(t, code, Err(f.UpdateSpace(person, conversation.SpaceID, UpdateSpaceInput{})))
			Refused(t, code, Err(f.CreateConversation(person, CreateConversationInput{WorkspaceID: f.Home, SpaceID: &conversation.SpaceID})))
			Refused(t, code, Err(f.UpdateConversation(person, conversation.ID, UpdateConversationInput{})))
		}

		// The admin sees both workspaces, and still cannot link them.
		agents, repos := ids{f.agent(f.Away, "away")}, ids{f.repo(f.Away, "away")}
		for _, in := range []CreateConversationInput{
			{WorkspaceID: f.Home, AgentIDs: agents}, {WorkspaceID: f.Home, RepoIDs: repos}, {WorkspaceID: f.Away, SpaceID: &conversation.SpaceID},
		} {
			Refused(t, fault.NotFound, Err(f.CreateConversation(f.Admin, in)))
		}
		Refused(t, fault.NotFound, Err(f.UpdateSpace(f.Admin, conversation.SpaceID, UpdateSpaceInput{AgentIDs: agents})))
		Refused(t, fault.NotFound, Err(f.UpdateSpace(f.Admin, conversation.SpaceID, UpdateSpaceInput{RepoIDs: repos})))
		Refused(t, fault.NotFound, Err(f.CreateSpace(f.ServerOwner, CreateSpaceInput{WorkspaceID: uuid.New(), Name: "x"})))
		assert.Equal(t, 1, f.DB.Space.Query().CountX(f.System))
	})
}

func TestConversationWithoutASpaceMakesOneInItsTransaction(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		create := func(in CreateConversationInput) *ent.Space {
			in.WorkspaceID = f.Home
			created, err := f.CreateConversation(f.Member, in)
			require.NoError(t, err)
			return created.QuerySpace().OnlyX(f.Member)
		}
		f.agent(f.Home, "coder")
		reviewer := f.agent(f.Home, "reviewer")
		f.repo(f.Home, "app")
		plain := create(CreateConversationInput{Title: new("")})
		assert.Equal(t, []any{"Conversation", domain.ModeChat}, []any{plain.Name, plain.Mode})
		assert.Equal(t, []string{"@coder", "@reviewer", "app"}, f.contents(t, plain.ID))
		titled := create(CreateConversationInput{Title: new(" Review "), AgentIDs: ids{reviewer}, RepoIDs: ids{}, Mode: new(domain.ModeReview)})
		assert.Equal(t, []any{"Review", domain.ModeReview}, []any{titled.Name, titled.Mode})
		assert.Equal(t, []string{"@reviewer"}, f.contents(t, titled.ID))
		assert.Equal(t, titled.ID, create(CreateConversationInput{SpaceID: &titled.ID}).ID)

		for _, bad := range []CreateConversationInput{
			{SpaceID: &plain.ID, AgentIDs: ids{}}, {SpaceID: &plain.ID, RepoIDs: ids{}}, {SpaceID: &plain.ID, Mode: new(domain.ModeChat)},
			{Title: new("two\nlines")}, {StartRef: new("--all")},
		} {
			bad.WorkspaceID = f.Home
			Refused(t, fault.BadInput, Err(f.CreateConversation(f.Member, bad)))
		}
		undone := errors.New("undone")
		require.ErrorIs(t, f.DB.Tx(f.Member, func(ctx context.Context) error {
			require.NoError(t, Err(f.CreateConversation(ctx, CreateConversationInput{WorkspaceID: f.Home})))
			return undone
		}), undone)
		assert.Equal(t, 2, f.DB.Space.Query().CountX(f.System))
	})
}

func TestConversationFieldsAreKeptUnlessGivenOrCleared(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		created, err := f.CreateConversation(f.Member, CreateConversationInput{WorkspaceID: f.Home, Title: new("First"), StartRef: new("dev")})
		require.NoError(t, err)
		update := func(in UpdateConversationInput) []*string {
			updated, err := f.UpdateConversation(f.Member, created.ID, in)
			require.NoError(t, err)
			return []*string{updated.Title, updated.StartRef}
		}
		assert.Equal(t, []*string{new("Second"), new("dev")}, update(UpdateConversationInput{Title: new("Second")}))
		assert.Equal(t, []*string{new("Second"), nil}, update(UpdateConversationInput{StartRef: new("")}))
		assert.Equal(t, []*string{nil, new("v1")}, update(UpdateConversationInput{Title: new(""), StartRef: new("v1")}))
	})
}

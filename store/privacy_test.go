package store_test

import (
	"context"
	"testing"

	"entgo.io/ent/privacy"
	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/space"
	"rouse/ent/viewer"
	"rouse/store"
)

// join adds a new user to the workspace.
func join(ctx context.Context, db *store.DB, workspace *ent.Workspace, role domain.Role) *ent.Member {
	user := db.User.Create().SetName("user of " + workspace.Name).SaveX(ctx)
	return db.Member.Create().SetWorkspace(workspace).SetUser(user).SetRole(role).SaveX(ctx)
}

func as(ctx context.Context, member *ent.Member) context.Context {
	return viewer.With(ctx, &viewer.Viewer{UserID: member.UserID, Roles: map[uuid.UUID]domain.Role{member.WorkspaceID: member.Role}})
}

func newSpace(db *store.DB, workspace *ent.Workspace) *ent.SpaceCreate {
	return db.Space.Create().SetAutonomy(domain.ActWithApproval).SetWorkspace(workspace).SetName(workspace.Name).SetMode(domain.ModeChat).SetAgentIds([]uuid.UUID{})
}

func errorOf[T any](_ T, err error) error { return err }

func TestPrivacyDeniesEverythingWithoutAViewer(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		row := db.Workspace.Create().SetName("a").SaveX(ctx)
		nobody := t.Context()
		for action, err := range map[string]error{
			"list":   errorOf(db.Workspace.Query().All(nobody)),
			"count":  errorOf(db.Workspace.Query().Count(nobody)),
			"edge":   errorOf(row.QuerySpaces().All(nobody)),
			"create": add(nobody, db, "b"),
			"update": row.Update().SetName("b").Exec(nobody),
			"delete": errorOf(db.Workspace.Delete().Exec(nobody)),
			"in Tx":  db.Tx(nobody, row.Update().SetName("b").Exec),
		} {
			require.ErrorIs(t, err, privacy.Deny, action)
		}
		require.Equal(t, []string{"a"}, names(ctx, db))
	})
}

func TestPrivacyKeepsAMemberInTheirWorkspace(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		ours, theirs := db.Workspace.Create().SetName("ours").SaveX(ctx), db.Workspace.Create().SetName("theirs").SaveX(ctx)
		admin, stranger := as(ctx, join(ctx, db, ours, domain.RoleAdmin)), join(ctx, db, theirs, domain.RoleAdmin)
		ourSpace, theirSpace := newSpace(db, ours).SaveX(admin), newSpace(db, theirs).SaveX(ctx)

		require.Equal(t, []string{"ours"}, names(admin, db))
		require.Equal(t, ourSpace.ID, db.Space.Query().OnlyIDX(admin))
		require.Empty(t, theirs.QuerySpaces().AllX(admin))
		for action, err := range map[string]error{
			"get":            errorOf(db.Space.Get(admin, theirSpace.ID)),
			"get their user": errorOf(db.User.Get(admin, stranger.UserID)),
			"update":         theirSpace.Update().SetName("taken").Exec(admin),
			"promote":        stranger.Update().SetRole(domain.RoleOwner).Exec(admin),
			"delete":         db.Space.DeleteOne(theirSpace).Exec(admin),
		} {
			require.True(t, ent.IsNotFound(err), "%s: %v", action, err)
		}
		require.ErrorIs(t, newSpace(db, theirs).Exec(admin), privacy.Deny)
		require.ErrorIs(t, db.Space.CreateBulk(newSpace(db, ours), newSpace(db, theirs)).Exec(admin), privacy.Deny)
		require.ErrorIs(t, errorOf(db.JournalEntry.Query().All(admin)), privacy.Deny)
		require.Equal(t, 1, db.Space.Update().SetName("all").SaveX(admin))
		require.Equal(t, 1, db.Space.Delete().ExecX(admin))

		require.Equal(t, []string{"theirs"}, db.Space.Query().Select(space.FieldName).StringsX(ctx))
	})
}

func TestPrivacyLetsTheViewerRoleOnlyRead(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		ours := db.Workspace.Create().SetName("ours").SaveX(ctx)
		reader, ourSpace := as(ctx, join(ctx, db, ours, domain.RoleViewer)), newSpace(db, ours).SaveX(ctx)
		require.ErrorIs(t, newSpace(db, ours).Exec(reader), privacy.Deny)
		require.True(t, ent.IsNotFound(ourSpace.Update().SetName("renamed").Exec(reader)))
		require.Zero(t, db.Space.Delete().ExecX(reader))
		require.Equal(t, "ours", db.Space.Query().OnlyX(reader).Name)
	})
}

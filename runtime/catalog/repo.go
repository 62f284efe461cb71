package catalog

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/repo"
	"rouse/ent/space"
	"rouse/ent/viewer"
	"rouse/ent/workspace"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
	"rouse/runtime/internal/rowlock"
)

// maxDirectoryBytes is the longest file name that common filesystems take.
const maxDirectoryBytes = 255

// CreateRepoInput is the GraphQL input of that name.
type CreateRepoInput struct {
	WorkspaceID   uuid.UUID
	Name          string
	Source        string
	RemoteURL     *string
	DefaultBranch *string
}

// UpdateRepoInput is the GraphQL input of that name.
type UpdateRepoInput struct {
	Name          *string
	Source        *string
	RemoteURL     *string
	DefaultBranch *string
}

// CreateRepo reads the source, which can take a minute, before it opens a transaction.
// An empty RemoteURL means no remote.
func (s *Service) CreateRepo(ctx context.Context, in CreateRepoInput) (*ent.Repo, error) {
	if err := viewer.Require(ctx, in.WorkspaceID, domain.RoleAdmin); err != nil {
		return nil, err
	}
	name, err := directoryName("name", in.Name)
	if err != nil {
		return nil, err
	}
	branch, err := check.Optional("defaultBranch", in.DefaultBranch, check.Ref)
	if err != nil {
		return nil, err
	}
	remote, err := s.checkRemote(ctx, in.RemoteURL, nil)
	if err != nil {
		return nil, err
	}
	source, err := s.inspect(ctx, in.Source, byServerOwner(ctx))
	if err != nil {
		return nil, err
	}
	if in.RemoteURL == nil {
		// A checkout without an origin that can be pushed to has no remote.
		remote, _ = check.Optional("origin", &source.OriginURL, pushAddress)
	}
	return inTx(ctx, s.db, func(ctx context.Context) (*ent.Repo, error) {
		if err := s.claimRepoName(ctx, in.WorkspaceID, uuid.Nil, name); err != nil {
			return nil, err
		}
		return s.db.Repo.Create().SetWorkspaceID(in.WorkspaceID).SetName(name).SetSource(source.Location).
			SetDefaultBranch(cmp.Or(ptr.Value(branch), source.DefaultBranch)).SetNillableRemoteURL(remote).
			SetSourceTrusted(byServerOwner(ctx)).SetRemoteTrusted(byServerOwner(ctx)).Save(ctx)
	})
}

// UpdateRepo needs the server owner only to reach the host anew, so an admin can rename any repo.
// An empty DefaultBranch goes back to the source's own.
func (s *Service) UpdateRepo(ctx context.Context, id uuid.UUID, in UpdateRepoInput) (*ent.Repo, error) {
	current, err := s.managedRepo(ctx, id)
	if err != nil {
		return nil, err
	}
	name, err := check.Given("name", in.Name, directoryName)
	if err != nil {
		return nil, err
	}
	branch, err := check.Optional("defaultBranch", in.DefaultBranch, check.Ref)
	if err != nil {
		return nil, err
	}
	remote, err := s.checkRemote(ctx, in.RemoteURL, current.RemoteURL)
	if err != nil {
		return nil, err
	}
	var location *string
	if wanted := *cmp.Or(in.Source, &current.Source); wanted != current.Source || check.Clears(in.DefaultBranch) {
		source, err := s.inspect(ctx, wanted, byServerOwner(ctx) && (in.Source != nil || current.SourceTrusted))
		if err != nil {
			return nil, err
		}
		location = &source.Location
		if check.Clears(in.DefaultBranch) {
			branch = &source.DefaultBranch
		}
	}
	return inTx(ctx, s.db, func(ctx context.Context) (*ent.Repo, error) {
		if name != nil {
			if err := s.lockRepo(ctx, id); err != nil {
				return nil, err
			}
			if err := s.claimRepoName(ctx, current.WorkspaceID, id, *name); err != nil {
				return nil, err
			}
		}
		update := s.db.Repo.UpdateOneID(id).
			SetNillableName(name).SetNillableSource(location).SetNillableDefaultBranch(branch).SetNillableRemoteURL(remote)
		if check.Clears(in.RemoteURL) {
			update.ClearRemoteURL()
		}
		// The server owner vouches for an address by giving it, changed or not.
		if in.Source != nil && (*in.Source != current.Source || byServerOwner(ctx)) {
			update.SetSourceTrusted(byServerOwner(ctx))
		}
		if remote != nil && (*remote != ptr.Value(current.RemoteURL) || byServerOwner(ctx)) {
			update.SetRemoteTrusted(byServerOwner(ctx))
		}
		return update.Save(ctx)
	})
}

// DeleteRepo also takes the repo out of every space's selection. The caller removes its mirror.
func (s *Service) DeleteRepo(ctx context.Context, id uuid.UUID) error {
	current, err := s.managedRepo(ctx, id)
	if err != nil {
		return err
	}
	return s.db.Tx(ctx, func(ctx context.Context) error {
		if err := s.lockRepo(ctx, id); err != nil {
			return err
		}
		user, err := s.db.Repo.QueryWorktrees(current).First(ctx)
		if err == nil {
			return fault.New(fault.Conflict,
				"the conversation %s has a worktree of %q: delete the conversations that use it first", user.ConversationID, current.Name)
		}
		if !ent.IsNotFound(err) {
			return err
		}
		if err := s.deselect(ctx, current); err != nil {
			return err
		}
		return s.db.Repo.DeleteOneID(id).Exec(ctx)
	})
}

// deselect leaves a space that selected only this repo with none, not with all.
// The space of one of its pull requests becomes an ordinary one.
func (s *Service) deselect(ctx context.Context, gone *ent.Repo) error {
	err := s.db.Space.Update().Where(space.PullRequestRepoID(gone.ID)).ClearPullRequestRepoID().ClearPullRequestNumber().Exec(ctx)
	if err != nil {
		return err
	}
	spaces, err := s.db.Space.Query().
		Where(space.WorkspaceID(gone.WorkspaceID), space.RepoIdsNotNil(), rowlock.AgainstWriters).Order(space.ByID()).All(ctx)
	if err != nil {
		return err
	}
	for _, room := range spaces {
		if at := slices.Index(room.RepoIds, gone.ID); at >= 0 {
			if err := s.db.Space.UpdateOneID(room.ID).SetRepoIds(slices.Delete(room.RepoIds, at, at+1)).Exec(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Service) managedRepo(ctx context.Context, id uuid.UUID) (*ent.Repo, error) {
	found, err := s.db.Repo.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return found, viewer.Require(ctx, found.WorkspaceID, domain.RoleAdmin)
}

// lockRepo comes before any lock on the workspace, which every transaction takes last.
func (s *Service) lockRepo(ctx context.Context, id uuid.UUID) error {
	_, err := s.db.Repo.Query().Where(repo.ID(id), rowlock.AgainstReferences).OnlyID(ctx)
	return err
}

// claimRepoName refuses a name that a filesystem which ignores case would take for another repo's.
// No index can say that on both databases, so claims take turns on the workspace.
func (s *Service) claimRepoName(ctx context.Context, workspaceID, repoID uuid.UUID, name string) error {
	if _, err := s.db.Workspace.Query().Where(workspace.ID(workspaceID), rowlock.AgainstWriters).OnlyID(ctx); err != nil {
		return err
	}
	taken, err := s.db.Repo.Query().Where(repo.WorkspaceID(workspaceID), repo.IDNEQ(repoID)).Select(repo.FieldName).Strings(ctx)
	if err != nil {
		return err
	}
	wanted := caseless(name)
	for _, other := range taken {
		if caseless(other) == wanted {
			return fault.New(fault.Conflict, "the workspace already has a repo named %q", other)
		}
	}
	return nil
}

func caseless(name string) string { return norm.NFD.String(cases.Fold().String(norm.NFD.String(name))) }

var (
	// notInDirectories holds for every platform, since a database can move between them.
	notInDirectories = regexp.MustCompile(`[/\\:*?"<>|\p{Cf}]`)
	// reservedNames mean something to git or to Windows.
	reservedNames = regexp.MustCompile(`(?i)^(\.git|git~1|(con|prn|aux|nul|com\d|lpt\d)(\..*)?)$`)
)

func directoryName(field, value string) (string, error) {
	name, err := check.Name(field, value)
	if err != nil {
		return "", err
	}
	if err := check.Text(field, name, maxDirectoryBytes); err != nil {
		return "", err
	}
	var problem string
	switch {
	case notInDirectories.MatchString(name):
		problem = `contains an invisible character or one of / \ : * ? " < > |`
	case strings.HasPrefix(name, "-") || strings.HasSuffix(name, "."):
		problem = "starts with a hyphen or ends with a dot"
	case reservedNames.MatchString(name):
		problem = "is reserved"
	default:
		return name, nil
	}
	return "", fault.New(fault.BadInput, "%s is also the repo's directory, and %q %s", field, name, problem)
}

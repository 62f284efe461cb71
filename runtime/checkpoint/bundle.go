package checkpoint

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/bundle"
	row "rouse/ent/checkpoint"
	"rouse/fault"
	"rouse/runtime/worktree"
)

// pieceBytes bounds the memory that a bundle takes on its way to or from the database.
const pieceBytes = 4 << 20

// bundleFiles holds the bundle of each snapshot that is new, by repo.
type bundleFiles map[uuid.UUID]*os.File

func (b bundleFiles) close() {
	for _, file := range b {
		file.Close()
	}
}

// makeBundles does git's part before the transaction opens. A single server needs no bundles.
func (s *Service) makeBundles(ctx context.Context, conversationID uuid.UUID, snapshots, previous []domain.Snapshot) (bundleFiles, error) {
	files, history := bundleFiles{}, s.worktrees.History(conversationID)
	for _, snapshot := range snapshots {
		before := worktree.SnapshotOf(previous, snapshot.RepoID)
		if !s.db.Shared() || before.Commit == snapshot.Commit {
			continue
		}
		file, err := history.TempFile()
		if err != nil {
			return files, err
		}
		files[snapshot.RepoID] = file
		if err := history.Bundle(ctx, snapshot, before, file); err != nil {
			return files, err
		}
	}
	return files, nil
}

func (s *Service) storeBundles(ctx context.Context, checkpointID uuid.UUID, files bundleFiles) error {
	for repoID, file := range files {
		for piece := 0; ; piece++ {
			data, err := io.ReadAll(io.NewSectionReader(file, int64(piece)*pieceBytes, pieceBytes))
			if err != nil {
				return err
			}
			if len(data) == 0 {
				break
			}
			if err := s.db.Bundle.Create().SetCheckpointID(checkpointID).SetRepoID(repoID).SetPiece(piece).SetData(data).Exec(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// catchUp imports, oldest first, the bundles that this node lacks up to one snapshot of c.
func (s *Service) catchUp(ctx context.Context, c *ent.Checkpoint, wanted domain.Snapshot) error {
	history := s.worktrees.History(c.ConversationID)
	if history.Has(wanted) {
		return nil
	}
	bundled, err := s.db.Checkpoint.Query().
		Where(row.ConversationID(c.ConversationID), row.IDLTE(c.ID), row.HasBundlesWith(bundle.RepoID(wanted.RepoID))).Order(row.ByID()).All(ctx)
	if err != nil {
		return err
	}
	for _, step := range bundled {
		snapshot := worktree.SnapshotOf(step.Snapshots, wanted.RepoID)
		if history.Has(snapshot) {
			continue
		}
		pieces := &pieceReader{next: func(piece int) (*ent.Bundle, error) {
			return s.db.Bundle.Query().Where(bundle.CheckpointID(step.ID), bundle.RepoID(wanted.RepoID), bundle.Piece(piece)).Only(ctx)
		}}
		if err := history.Import(ctx, snapshot, pieces, func(commit string) error { return s.obtain(ctx, wanted.RepoID, commit) }); err != nil {
			return err
		}
	}
	if !history.Has(wanted) {
		return fault.New(fault.WorktreeFailed, "the checkpoints of %s are missing from the server's data directory: start a new conversation", wanted.Name)
	}
	return nil
}

// pieceReader reads a bundle's rows in order.
type pieceReader struct {
	next  func(piece int) (*ent.Bundle, error)
	piece int
	rest  []byte
}

func (r *pieceReader) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		stored, err := r.next(r.piece)
		if ent.IsNotFound(err) {
			return 0, io.EOF
		} else if err != nil {
			return 0, err
		}
		r.piece, r.rest = r.piece+1, stored.Data
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// obtain brings a base commit into this node's mirror. That of a pull request may be on the remote only.
func (s *Service) obtain(ctx context.Context, repoID uuid.UUID, commit string) error {
	repo, err := s.db.Repo.Get(ctx, repoID)
	if err != nil {
		return err
	}
	source := worktree.Source{ID: repo.ID, Name: repo.Name, Location: repo.Source, DefaultBranch: repo.DefaultBranch}
	var refreshed bool
	err = s.repos.WithReadAccess(ctx, repo.Source, repo.SourceTrusted, func(access worktree.Access) error {
		source.Access = access
		if err := s.worktrees.Refresh(ctx, source); err != nil {
			return err
		}
		refreshed = true
		return s.worktrees.FetchCommit(ctx, source, commit)
	})
	if err == nil || !refreshed || repo.RemoteURL == nil {
		return err
	}
	if remoteErr := s.repos.WithReadAccess(ctx, *repo.RemoteURL, repo.RemoteTrusted, func(access worktree.Access) error {
		source.Location, source.Access = *repo.RemoteURL, access
		return s.worktrees.FetchCommit(ctx, source, commit)
	}); remoteErr != nil {
		return errors.Join(err, remoteErr)
	}
	return nil
}

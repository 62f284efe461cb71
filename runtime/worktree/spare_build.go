package worktree

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"rouse/domain"
)

const maxSpareBytes = 1 << 30

var errTooLarge = errors.New("too large for a spare")

// buildSpare needs only the mirror, and so no credential. Refs and submodules wait until the spare is taken.
func (m *Manager) buildSpare(ctx context.Context, s *spare) error {
	top := checkout{path: ".", commit: s.commit, store: mirror(m.MirrorPath(s.repoID))}
	if err := top.requireSmallerThan(ctx, m.stock.maxBytes); err != nil {
		return err
	}
	b := &build{manager: m, source: Source{ID: s.repoID}, dir: s.checkout()}
	if err := b.initBorrowing(ctx, top, top.commit); err != nil {
		return err
	}
	if err := b.fillSpare(ctx, top); err != nil {
		return err
	}
	listing, err := listIndex(ctx, inCheckout(b.dir))
	if err != nil {
		return err
	}
	if err := os.WriteFile(b.spareListing(), []byte(listing), 0o600); err != nil {
		return err
	}
	return s.hashFiles(ctx)
}

// spareListing holds a spare's index as listIndex gives it, and is removed when the spare is taken.
func (b *build) spareListing() string { return filepath.Join(b.dir, ".git", "rouse-listing") }

func (c checkout) requireSmallerThan(ctx context.Context, room int64) error {
	const blockBytes = 4096
	// A line is far shorter than the block that its file takes.
	sizes, cut, err := c.store.git().head(ctx, int(room/blockBytes)*16, "ls-tree", "-r", "--format=%(objectsize)", c.commit)
	for field := range strings.FieldsSeq(sizes) {
		size, _ := strconv.ParseInt(field, 10, 64) // A submodule has none.
		room -= max(size, blockBytes)
	}
	if cut || room < 0 {
		return errTooLarge
	}
	return err
}

func (b *build) fillSpare(ctx context.Context, top checkout) error {
	if b.manager.Backend() == domain.WorktreeClone {
		return b.moveTo(ctx, top.commit)
	}
	unlock, err := b.manager.locks.acquire(ctx, b.manager.repoDir(b.source.ID))
	if err != nil {
		return err
	}
	defer unlock()
	// A template must not bring back the directory of a repo that has been deleted.
	if _, err := os.Stat(string(top.store)); err != nil {
		return err
	}
	return b.copyTemplate(ctx, top)
}

// hashFiles does the reading of the first checkpoint. Nothing changes a spare, so no file has to settle first.
func (s *spare) hashFiles(ctx context.Context) error {
	if err := os.Mkdir(s.dir.state(""), 0o700); err != nil {
		return err
	}
	top, err := os.OpenRoot(s.dir.work())
	if err != nil {
		return err
	}
	defer top.Close()
	_, err = scanRoot(ctx, s.dir, top, []Tree{{Name: s.name, BaseCommit: s.commit}}, nil, time.Now().Add(settleTime))
	return err
}

// takeSpare begins with the repo's spare, if it has one that git can bring to top's commit.
func (b *build) takeSpare(ctx context.Context, top *checkout) error {
	if b.at = b.manager.stock.take(b.source.ID, b.dir, b.hashesTo); b.at == "" {
		return nil
	}
	if b.at == top.commit {
		listing, err := os.ReadFile(b.spareListing())
		if err != nil {
			return err
		}
		top.listing = string(listing)
	}
	if b.at == top.commit || sameAttributes(ctx, top.store, b.at, top.commit) {
		// The mirror may have got the rest of its history since.
		return errors.Join(os.Remove(b.spareListing()), os.RemoveAll(filepath.Join(b.dir, ".git", "shallow")))
	}
	b.at = ""
	return removeAll(b.dir)
}

package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"rouse/fault"
)

const (
	maxRefBytes = 1024
	// maxPacks is where look-ups get slow enough to pay for a repack. Each fetch adds a pack.
	maxPacks = 50
)

// Source is a repository linked to a workspace.
type Source struct {
	ID uuid.UUID
	// Name is the worktree's directory name. The caller has validated it.
	Name string
	// Location is an absolute path or a git URL.
	Location      string
	DefaultBranch string
	Access        Access
}

// mirror is a bare repository that only ever gains objects, since worktrees borrow them.
// Whoever changes it holds the lock of its repo.
type mirror string

func (m mirror) git() git { return inRepo(string(m)) }

func (m mirror) objects() string { return filepath.Join(string(m), "objects") }

// Refresh brings the mirror's branches and tags up to date, creating it if need be.
func (m *Manager) Refresh(ctx context.Context, source Source) error {
	unlock, err := m.locks.acquire(ctx, m.repoDir(source.ID))
	if err == nil {
		defer unlock()
		_, _, err = m.refresh(ctx, source)
	}
	return coded(err, "repo "+source.Name)
}

func (m *Manager) refresh(ctx context.Context, source Source) (remote, refList, error) {
	from, err := parseRemote(source.Location, source.Access)
	if err != nil {
		return from, "", err
	}
	store := mirror(m.MirrorPath(source.ID))
	if !exists(string(store)) {
		_, sampleID, err := from.inspect(ctx)
		if err != nil {
			return from, "", err
		}
		if err := store.create(ctx, sampleID); err != nil {
			return from, "", err
		}
	}
	refs, err := store.catchUp(ctx, from)
	if err != nil {
		return from, "", from.diagnose(ctx, err)
	}
	head, _ := os.ReadFile(filepath.Join(string(store), "HEAD")) // Git reports one that cannot be read.
	if isRefName(source.DefaultBranch) && string(head) != "ref: refs/heads/"+source.DefaultBranch+"\n" {
		if err = store.clearLeftovers(); err == nil {
			_, err = store.git().run(ctx, "symbolic-ref", "HEAD", "refs/heads/"+source.DefaultBranch)
		}
	}
	return from, refs, err
}

// diagnose names the cause of a failed fetch, which for a path is plainer than git's own words.
func (r remote) diagnose(ctx context.Context, failure error) error {
	if r.isLocal() {
		if _, _, err := r.inspect(ctx); err != nil {
			return err
		}
	}
	return r.unreachable(failure)
}

func (m mirror) create(ctx context.Context, sampleID string) error {
	return createBare(ctx, string(m), sampleID, func(aside string) error {
		// Rouse never runs gc. This keeps borrowed objects if an operator does.
		return appendConfig(aside, "[gc]\n\tauto = 0\n\tpruneExpire = never\n")
	})
}

func (m mirror) fetch(ctx context.Context, from remote, refspecs ...string) error {
	if err := m.clearLeftovers(); err != nil {
		return err
	}
	if err := from.fetch(ctx, string(m), refspecs...); err != nil {
		return err
	}
	packs, err := fs.Glob(os.DirFS(m.objects()), "pack/*.pack")
	if err == nil && len(packs) > maxPacks {
		_, err = m.git().run(ctx, "repack", "-q", "-a", "-d", "--keep-unreachable", "--no-write-bitmap-index")
	}
	return err
}

// clearLeftovers removes the locks and half-received packs of a git that was killed.
func (m mirror) clearLeftovers() error {
	return filepath.WalkDir(string(m), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		halfPack := strings.HasPrefix(path, filepath.Join(m.objects(), "pack", "tmp_"))
		if halfPack || strings.HasSuffix(path, ".lock") {
			return os.Remove(path)
		}
		return nil
	})
}

var (
	// notInRefs is what git forbids in a ref's name. It covers the syntax of revisions and refspecs.
	notInRefs = regexp.MustCompile(`[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|^/|/$|\.$|(^|/)\.|\.lock(/|$)`)
	objectID  = regexp.MustCompile(`^[0-9a-fA-F]{4,64}$`)
)

func isRefName(name string) bool {
	return name != "" && len(name) <= maxRefBytes && !notInRefs.MatchString(name)
}

// resolve finds the commit to start from. Whatever is not a branch or tag (a pull request's head,
// a detached HEAD) is fetched now.
func (m mirror) resolve(ctx context.Context, from remote, refs refList, want Want) (string, error) {
	ref := cmp.Or(want.StartRef, want.Source.DefaultBranch, "HEAD")
	if !isRefName(ref) {
		return "", fault.New(fault.UnknownRef, "%.80q is not the name of a branch, tag or commit", ref)
	}
	var atForge error
	if want.Forge != nil {
		commit, err := m.fetchFromForge(ctx, *want.Forge, ref)
		if err == nil {
			return commit, nil
		}
		atForge = err
	}
	if commit := refs.branch(ref); commit != "" {
		return commit, nil
	}
	candidates := []string{"refs/tags/" + ref}
	if objectID.MatchString(ref) {
		candidates = append(candidates, ref)
	}
	for _, candidate := range candidates {
		if commit := m.git().commit(ctx, candidate); commit != "" {
			return commit, nil
		}
	}
	commit, err := m.fetchCommit(ctx, from, ref)
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if err != nil {
		return "", fault.New(fault.UnknownRef, "no branch, tag or commit %q: %w", ref, cmp.Or(atForge, err))
	}
	return commit, nil
}

func (m mirror) fetchFromForge(ctx context.Context, forge Source, ref string) (string, error) {
	from, err := parseRemote(forge.Location, forge.Access)
	if err != nil {
		return "", err
	}
	commit, err := m.fetchCommit(ctx, from, ref)
	if err != nil {
		return "", fmt.Errorf("ask %s: %w", withoutCredentials(from.location), err)
	}
	return commit, nil
}

func (m mirror) fetchCommit(ctx context.Context, from remote, ref string) (string, error) {
	if from.isLocal() {
		// A checkout can also expand short ids, and knows branches that it has only fetched.
		source := inCheckout(from.location)
		if ref = cmp.Or(source.commit(ctx, ref), source.commit(ctx, "refs/remotes/origin/"+ref)); ref == "" {
			return "", errors.New("the checkout does not have it")
		}
	}
	const fetched = "refs/rouse/fetched"
	if err := m.fetch(ctx, from, "+"+ref+":"+fetched); err != nil {
		return "", err
	}
	if commit := m.git().commit(ctx, fetched); commit != "" {
		return commit, nil
	}
	return "", errors.New("it is not a commit")
}

package worktree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rouse/fault"
)

const inspectTimeout = time.Minute

// Info describes a repository that can be used as a source.
type Info struct {
	// Location is normalised: a checkout's top level, if a directory inside it was given.
	Location string
	// DefaultBranch is "HEAD" for a repository that has commits but no branch.
	DefaultBranch string
	// OriginURL is a checkout's remote "origin", or the URL itself, without credentials.
	OriginURL string
}

// Inspect checks that location is a repository with a commit, and changes nothing.
// Its errors are NotARepository or RepoUnreachable.
func Inspect(ctx context.Context, location string, access Access) (Info, error) {
	from, err := parseRemote(location, access)
	if err != nil {
		return Info{}, err
	}
	info, _, err := from.inspect(ctx)
	return info, err
}

// inspect also returns one of the repository's object ids, which shows its hash function.
func (r remote) inspect(ctx context.Context) (Info, string, error) {
	ctx, cancel := context.WithTimeout(ctx, inspectTimeout)
	defer cancel()
	inspect := r.inspectURL
	if r.isLocal() {
		inspect = r.inspectPath
	}
	info, sampleID, err := inspect(ctx)
	switch {
	case ctx.Err() != nil:
		err = r.unreachable(context.Cause(ctx))
	case err == nil && sampleID == "":
		err = fault.New(fault.NotARepository, "%s has no commits yet: make one first", withoutCredentials(r.location))
	}
	if err != nil {
		return Info{}, "", err
	}
	return info, sampleID, nil
}

func (r remote) inspectURL(ctx context.Context) (Info, string, error) {
	listing, err := r.reach(git{}).run(ctx, "ls-remote", "--symref", "--", r.location, "HEAD", "refs/heads/*")
	if err != nil {
		return Info{}, "", r.unreachable(err)
	}
	head, branches, sampleID := parseRefs(listing)
	return Info{r.location, pickBranch(branches, head), withoutCredentials(r.location)}, sampleID, nil
}

func (r remote) inspectPath(ctx context.Context) (Info, string, error) {
	top, bare, err := topLevel(ctx, r.location)
	if err != nil {
		return Info{}, "", err
	}
	source := inCheckout(top)
	listing, err := source.run(ctx, "for-each-ref", "--format=%(objectname)%09%(refname)", "refs/heads/")
	if err != nil {
		return Info{}, "", r.unreachable(err)
	}
	_, branches, sampleID := parseRefs(listing)
	if sampleID == "" {
		sampleID = source.commit(ctx, "HEAD")
	}
	if lacksObjects(ctx, source) {
		return Info{}, "", fault.New(fault.NotARepository,
			"%s is a partial clone that lacks some of its history: link its URL, or a clone made without --filter", top)
	}
	// Each of these fails only to say that there is no such thing.
	origin, _ := source.run(ctx, "config", "--get", "remote.origin.url")
	current, _ := source.run(ctx, "symbolic-ref", "--quiet", "HEAD")
	var upstream string
	if !bare { // a checkout's HEAD is only what its user is working on today
		upstream, _ = source.run(ctx, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
	}
	branch := pickBranch(branches, strings.TrimPrefix(upstream, "refs/remotes/origin/"), strings.TrimPrefix(current, "refs/heads/"))
	return Info{top, branch, withoutCredentials(origin)}, sampleID, nil
}

func topLevel(ctx context.Context, path string) (top string, bare bool, err error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "", false, fault.New(fault.NotARepository, "%s does not exist on the server", path)
	case err != nil:
		return "", false, fault.New(fault.RepoUnreachable, "cannot read the repository: %w", err)
	case !info.IsDir():
		return "", false, fault.New(fault.NotARepository, "%s is a file, not a directory", path)
	}
	if top, err := inCheckout(path).run(ctx, "rev-parse", "--show-toplevel"); err == nil {
		return filepath.Clean(top), false, nil
	}
	gitDir, err := inCheckout(path).run(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return "", false, fault.New(fault.NotARepository, "%s is not a git repository that the server can read: %w", path, err)
	}
	if filepath.Base(gitDir) == ".git" {
		return filepath.Dir(gitDir), false, nil
	}
	return filepath.Clean(gitDir), true, nil
}

// lacksObjects finds a partial clone, which could serve a fetch only by downloading into itself.
func lacksObjects(ctx context.Context, source git) bool {
	promisors, _ := source.run(ctx, "config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
	if promisors == "" {
		return false
	}
	missing, _ := source.run(ctx, "rev-list", "--objects", "--quiet", "--missing=print", "--branches", "--tags")
	return missing != ""
}

// parseRefs reads the format of ls-remote --symref.
func parseRefs(listing string) (head string, branches []string, sampleID string) {
	for line := range strings.SplitSeq(listing, "\n") {
		value, name, _ := strings.Cut(line, "\t")
		if target, symbolic := strings.CutPrefix(value, "ref: "); symbolic {
			if name == "HEAD" {
				head = strings.TrimPrefix(target, "refs/heads/")
			}
			continue
		}
		sampleID = value
		if branch, ok := strings.CutPrefix(name, "refs/heads/"); ok {
			branches = append(branches, branch)
		}
	}
	return head, branches, sampleID
}

func pickBranch(branches []string, preferred ...string) string {
	for _, name := range slices.Concat(preferred, []string{"main", "master"}, branches) {
		if slices.Contains(branches, name) {
			return name
		}
	}
	return "HEAD"
}

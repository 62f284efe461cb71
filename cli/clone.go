package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rouse/fault"
)

// fetchedRefs holds, for each branch, what the server last gave. Their reflogs tell the server's commits from the user's.
const fetchedRefs = "refs/rouse/fetched/"

// clone is a repository on this machine, to which work can be brought.
type clone struct {
	dir     string
	remotes []string
}

func openClone(ctx context.Context, path string) (clone, error) {
	dir, err := git(ctx, path, "rev-parse", "--show-toplevel")
	if err != nil {
		dir, err = git(ctx, path, "rev-parse", "--absolute-git-dir") // A bare repository has no top level.
	}
	if err != nil {
		absolute, _ := filepath.Abs(path)
		return clone{}, fault.New(fault.NotARepository, "%s is not in a git repository (%w)", absolute, err)
	}
	found := clone{dir: dir}
	// This fails only to say that there are none.
	settings, _ := git(ctx, dir, "config", "--get-regexp", `^remote\..*\.url$`)
	for line := range strings.Lines(settings) {
		_, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		found.remotes = append(found.remotes, bareAddress(address))
	}
	return found, nil
}

func bareAddress(address string) string {
	return strings.TrimSuffix(strings.TrimRight(address, "/"), ".git")
}

func (c clone) isAt(path string) bool {
	here, hereErr := os.Stat(c.dir)
	there, thereErr := os.Stat(path)
	return filepath.IsAbs(path) && hereErr == nil && thereErr == nil && os.SameFile(here, there)
}

// isOf reports whether a repo's source is this repository, or one of its remotes.
func (c clone) isOf(source string) bool {
	return c.isAt(source) || slices.Contains(c.remotes, bareAddress(source))
}

// commit returns what name stands for, or nothing.
func (c clone) commit(ctx context.Context, name string) string {
	hash, _ := git(ctx, c.dir, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}") // It fails to say that there is none.
	return hash
}

// place makes a branch match what was fetched for it, and says how. It leaves alone a branch that is in use.
func (c clone) place(ctx context.Context, branch string) (how string, err error) {
	was, tip := c.commit(ctx, "refs/heads/"+branch), c.commit(ctx, fetchedRefs+branch)
	switch was {
	case tip:
		return "up to date", nil
	case "":
		how = "new"
	default:
		if err := c.checkUnused(ctx, branch); err != nil {
			return "", err
		}
		how = "updated"
		if _, err := git(ctx, c.dir, "merge-base", "--is-ancestor", was, tip); err != nil {
			how = "moved off " + was + ", which the conversation no longer has"
		}
	}
	// Unlike update-ref, this also refuses a branch that is being rebased.
	_, err = git(ctx, c.dir, "branch", "--force", "--no-track", "--", branch, tip)
	return how, err
}

// drop deletes a branch, unless it is missing or in use.
func (c clone) drop(ctx context.Context, branch string) (dropped bool) {
	if c.commit(ctx, "refs/heads/"+branch) == "" || c.checkUnused(ctx, branch) != nil {
		return false
	}
	_, err := git(ctx, c.dir, "branch", "--delete", "--force", "--", branch)
	return err == nil
}

// checkUnused fails if the branch is checked out, or has a commit that never came from the server.
func (c clone) checkUnused(ctx context.Context, branch string) error {
	given, err := git(ctx, c.dir, "rev-list", "--walk-reflogs", fetchedRefs+branch, "--")
	if err != nil {
		return err
	}
	own, err := git(ctx, c.dir, slices.Concat([]string{"rev-list", "--count", "refs/heads/" + branch, "--not", fetchedRefs + branch}, strings.Fields(given), []string{"--"})...)
	if err != nil {
		return err
	}
	if own != "0" {
		return fmt.Errorf("it has commits of your own (%s)", own)
	}
	at, err := git(ctx, c.dir, "for-each-ref", "--format=%(worktreepath)", "refs/heads/"+branch)
	if at != "" {
		return fmt.Errorf("it is checked out in %s", at)
	}
	return err
}

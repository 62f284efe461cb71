package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rouse/fault"
)

// source is a repo as the user gave it.
type source struct {
	// location is a URL or an absolute path, spelled as the server stores it.
	location string
	// head is the branch or commit that is checked out. Only a checkout on this machine has one.
	head  string
	dirty bool
}

// remoteAddress follows git, which takes a colon before the first slash for a URL or for host:path.
var remoteAddress = regexp.MustCompile(`^[^/]+:`)

func findSources(ctx context.Context, locations []string) (sources []source, err error) {
	if len(locations) == 0 {
		locations = []string{"."}
	}
	for _, location := range locations {
		found, err := findSource(ctx, location)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(sources, found) {
			sources = append(sources, found)
		}
	}
	return sources, nil
}

func findSource(ctx context.Context, location string) (source, error) {
	_, err := os.Stat(location)
	switch {
	case err == nil:
		return readCheckout(ctx, location)
	case remoteAddress.MatchString(location):
		return source{location: location}, nil
	case filepath.IsAbs(location): // It may exist on the server.
		return source{location: filepath.Clean(location)}, nil
	case errors.Is(err, fs.ErrNotExist):
		return source{}, fault.New(fault.NotARepository, "the repo %q does not exist", location)
	}
	return source{}, fault.New(fault.NotARepository, "%w", err)
}

func readCheckout(ctx context.Context, path string) (source, error) {
	gitDir, err := git(ctx, path, "rev-parse", "--absolute-git-dir")
	if err != nil {
		absolute, _ := filepath.Abs(path)
		return source{}, fault.New(fault.NotARepository, "%s is not in a git repository (%w)\nGo to a checkout, or name one with --repo", cmp.Or(absolute, path), err)
	}
	if filepath.Base(gitDir) == ".git" {
		if inside, _ := git(ctx, path, "rev-parse", "--is-inside-git-dir"); inside == "true" {
			path = filepath.Dir(gitDir)
		}
	}
	top, err := git(ctx, path, "rev-parse", "--show-toplevel")
	if err != nil {
		return source{location: gitDir}, nil //nolint:nilerr // A bare repository has no top level.
	}
	commit, err := git(ctx, top, "rev-parse", "--verify", "--quiet", "HEAD")
	if err != nil {
		return source{}, fault.New(fault.NotARepository, "the current branch of %s has no commits yet: make one first", top)
	}
	branch, _ := git(ctx, top, "branch", "--show-current")
	changes, err := git(ctx, top, "status", "--porcelain", "--untracked-files=normal")
	if err != nil {
		return source{}, fault.New(fault.NotARepository, "cannot read %s: %w", top, err)
	}
	return source{top, cmp.Or(branch, commit), changes != ""}, nil
}

// sharedHead returns what every source has checked out, if that is the same: a conversation has one start ref.
func sharedHead(sources []source) string {
	if slices.ContainsFunc(sources, func(s source) bool { return s.head != sources[0].head }) {
		return ""
	}
	return sources[0].head
}

// git writes only what args ask for: it neither refreshes the index nor starts a file monitor.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	return gitWith(ctx, nil, dir, args...)
}

func gitWith(ctx context.Context, variables []string, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", dir, "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Env = slices.Concat(slices.DeleteFunc(os.Environ(), namesAnotherRepo), variables, []string{"GIT_OPTIONAL_LOCKS=0"})
	out, err := cmd.Output()
	if failure, ran := errors.AsType[*exec.ExitError](err); ran && len(failure.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(failure.Stderr)))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// namesAnotherRepo finds the variables that git gives its hooks, and that would win over -C.
func namesAnotherRepo(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"}, name)
}

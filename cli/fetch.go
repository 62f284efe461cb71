package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"rouse/cli/api"
	"rouse/fault"
)

const (
	checkpointRef     = "refs/rouse/checkpoint"
	uncommittedSuffix = "-uncommitted"
	headerVariable    = "ROUSE_GIT_HEADER"
)

// FetchCommand is `rouse fetch`.
type FetchCommand struct {
	RunChoice
	Into []string `placeholder:"PATH" sep:"none" default:"." help:"The checkout that gets the branch. Repeat it for a conversation's several repos."`
	Connection
}

func (f *FetchCommand) Run(ctx context.Context, env *Env) error {
	c := f.open(env, false)
	run, err := f.findWriter(ctx, c)
	if err != nil {
		return err
	}
	found, err := api.GetWorktrees(ctx, c, run.ConversationID)
	if err != nil {
		return err
	}
	if found.Conversation == nil || len(found.Conversation.Worktrees) == 0 {
		return fault.New(fault.NotFound, "the run's conversation has no worktree, so there is nothing to fetch")
	}
	trees := found.Conversation.Worktrees
	unfetched := slices.Clone(trees)
	var outcome error
	for _, path := range f.Into {
		into, err := openClone(ctx, path)
		if err != nil {
			return fmt.Errorf("%w\nGo to a checkout, or name one with --into", err)
		}
		tree, err := worktreeFor(ctx, into, trees)
		if err == nil {
			err = c.download(ctx, into, tree)
		}
		if err != nil {
			return err
		}
		if !c.placeBranches(ctx, into, tree.Branch) {
			outcome = exitFailed
		}
		unfetched = slices.DeleteFunc(unfetched, func(other api.Worktree) bool { return other == tree })
	}
	for _, tree := range unfetched {
		c.screen.Note("The conversation also has the repo %s. To fetch that, name a checkout of it with --into.", tree.Repo.Name)
	}
	if !run.Ended() {
		c.screen.Warn("The run has not ended, so this is its work up to its last checkpoint.")
	}
	return cmp.Or(c.screen.Err(), outcome)
}

// worktreeFor picks the worktree of the repo that into is, or has as a remote, or shares the starting commit with.
func worktreeFor(ctx context.Context, into clone, trees []api.Worktree) (api.Worktree, error) {
	if slices.ContainsFunc(trees, func(tree api.Worktree) bool { return into.isAt(tree.Path) }) {
		return api.Worktree{}, fault.New(fault.BadInput, "%s is the conversation's own worktree. Go to your checkout, or name it with --into", into.dir)
	}
	for _, fits := range []func(api.Worktree) bool{
		func(tree api.Worktree) bool { return into.isAt(tree.Repo.Source) },
		func(tree api.Worktree) bool { return into.isOf(tree.Repo.Source) },
		func(tree api.Worktree) bool { return into.commit(ctx, tree.BaseCommit) != "" },
	} {
		if i := slices.IndexFunc(trees, fits); i >= 0 {
			return trees[i], nil
		}
	}
	var sources []string
	for _, tree := range trees {
		sources = append(sources, tree.Repo.Source)
	}
	return api.Worktree{}, fault.New(fault.BadInput, "%s is not a checkout of %s, or lacks the commit that the work started from. Go to one, or name it with --into",
		into.dir, strings.Join(sources, " or "))
}

// download changes no ref outside fetchedRefs. The token reaches git in its environment, for the one address.
func (c *client) download(ctx context.Context, into clone, tree api.Worktree) error {
	endpoint, err := c.server.Locate()
	if err != nil {
		return err
	}
	address := endpoint.URL + tree.FetchPath
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	_, nameErr := git(ctx, into.dir, "check-ref-format", "refs/heads/"+tree.Branch)
	if err != nil || nameErr != nil || !strings.HasPrefix(tree.FetchPath, "/") {
		return fault.New(fault.Internal, "the server gave a malformed branch or route: %q at %q", tree.Branch, tree.FetchPath)
	}
	scoped := "http." + address + "."
	settings := []string{
		"--config-env", scoped + "extraHeader=" + headerVariable, "-c", scoped + "followRedirects=false",
		"-c", "credential.helper=", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.logAllRefUpdates=always",
	}
	// Git would send even a request for this machine through a proxy.
	if proxy, err := http.ProxyFromEnvironment(request); err == nil && proxy == nil {
		settings = append(settings, "-c", scoped+"proxy=")
	}
	variables := []string{headerVariable + "=Authorization: Bearer " + endpoint.Token, "GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GIT_TRACE_REDACT=1"}
	_, err = gitWith(ctx, variables, into.dir, append(settings,
		"fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc", "--", address,
		"+refs/heads/"+tree.Branch+":"+fetchedRefs+tree.Branch, "+"+checkpointRef+":"+fetchedRefs+tree.Branch+uncommittedSuffix)...)
	if err != nil {
		return fmt.Errorf("cannot fetch %s, which takes a member's token: %w", tree.Repo.Name, err)
	}
	return nil
}

// placeBranches reports whether every branch now matches what was downloaded.
func (c *client) placeBranches(ctx context.Context, into clone, branch string) (placed bool) {
	c.screen.Say("Fetched into %s.", into.dir)
	placed = c.placeBranch(ctx, into, "Branch", branch)
	uncommitted := branch + uncommittedSuffix
	if into.commit(ctx, fetchedRefs+uncommitted) != into.commit(ctx, fetchedRefs+branch) {
		c.screen.Warn("Some of the work is not committed. %s has it, as one more commit.", uncommitted)
		return c.placeBranch(ctx, into, "Also", uncommitted) && placed
	}
	if into.drop(ctx, uncommitted) {
		c.screen.Note("Nothing is uncommitted any more, so %s is deleted.", uncommitted)
	}
	return placed
}

func (c *client) placeBranch(ctx context.Context, into clone, label, branch string) (placed bool) {
	how, err := into.place(ctx, branch)
	if err != nil {
		c.screen.Warn("%s is left as it is: %v.\nThe conversation's version is at %s, to merge or to rebase onto.", branch, err, fetchedRefs+branch)
		return false
	}
	c.screen.Fact(label, branch+" ("+how+")")
	return true
}

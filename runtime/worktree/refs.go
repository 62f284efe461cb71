package worktree

import (
	"context"
	"strings"
	"sync"
)

// refList is a repository's branches and tags as packed-refs holds them: an id, a space and a name on each line.
type refList string

func listRefs(ctx context.Context, repo git) (refList, error) {
	listing, err := repo.run(ctx, "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads/", "refs/tags/")
	return refList(listing), err
}

// branch returns a branch's commit, or "".
func (l refList) branch(name string) string {
	before, _, found := strings.Cut(string(l)+"\n", " refs/heads/"+name+"\n")
	if !found {
		return ""
	}
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// catchUp gives the mirror the remote's branches and tags. A checkout's are compared first, which is several times quicker than a fetch that finds nothing.
func (m mirror) catchUp(ctx context.Context, from remote) (refList, error) {
	if from.isLocal() {
		var theirs refList
		var asking sync.WaitGroup
		// A list that cannot be read is empty, and the fetch then says why.
		asking.Go(func() { theirs, _ = listRefs(ctx, inCheckout(from.location)) })
		ours, _ := listRefs(ctx, m.git())
		if asking.Wait(); ours != "" && ours == theirs {
			return ours, nil
		}
	}
	if err := m.fetch(ctx, from, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"); err != nil {
		return "", err
	}
	return listRefs(ctx, m.git())
}

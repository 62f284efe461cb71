package worktree

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	maxSubmodules     = 500
	maxSubmoduleDepth = 8
)

// gitlink is a submodule's entry in the commit of its parent.
type gitlink struct{ path, commit string }

// fillSubmodules leaves a submodule that it cannot get empty, with a note.
func (b *build) fillSubmodules(ctx context.Context, parent checkout, links []gitlink) error {
	if len(links) == 0 {
		return nil
	}
	urls := submoduleURLs(ctx, parent)
	for _, link := range links {
		if b.submodules++; b.submodules > maxSubmodules {
			if b.submodules == maxSubmodules+1 {
				b.note("submodules after the first %d are empty", maxSubmodules)
			}
			return nil
		}
		sub, err := b.fillSubmodule(ctx, parent, link, urls[link.path])
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			b.note("submodule %q is empty: %v", sub.path, err)
		} else if err := b.complete(ctx, sub); err != nil {
			return err
		}
	}
	return nil
}

func (b *build) fillSubmodule(ctx context.Context, parent checkout, link gitlink, url string) (checkout, error) {
	sub := checkout{path: path.Join(parent.path, link.path), commit: link.commit, depth: parent.depth + 1}
	if sub.depth > maxSubmoduleDepth {
		return sub, fmt.Errorf("it is nested more than %d deep", maxSubmoduleDepth)
	}
	if !isPlainPath(b.dir, sub.path) { // on a case-insensitive filesystem a symlink can take its place
		return sub, errors.New("its path collides with a symlink")
	}
	name := fmt.Sprintf("%x.git", sha256.Sum256([]byte(sub.path)))
	sub.store = mirror(filepath.Join(b.manager.repoDir(b.source.ID), "modules", name))
	var err error
	if sub.from, err = b.fetchSubmodule(ctx, parent, sub, link, url); err != nil {
		return sub, err
	}
	dir := filepath.Join(b.dir, sub.path)
	if err = b.initBorrowing(ctx, sub, sub.commit); err == nil {
		err = checkOut(ctx, inCheckout(dir), sub.commit)
	}
	if err != nil {
		return sub, errors.Join(err, removeAll(dir), os.Mkdir(dir, 0o777))
	}
	return sub, nil
}

// fetchSubmodule gets sub's commit into its mirror, from the local checkout's own copy or else from a
// public URL, and returns where it came from. A path in .gitmodules is never read.
func (b *build) fetchSubmodule(ctx context.Context, parent, sub checkout, link gitlink, url string) (remote, error) {
	unlock, err := b.manager.locks.acquire(ctx, b.manager.repoDir(b.source.ID))
	if err != nil {
		return remote{}, err
	}
	defer unlock()
	var hint string
	if parent.from.isLocal() {
		hint = "the checkout has no copy of it at this commit (run `git submodule update --init --recursive` there), and "
		own := remote{location: filepath.Join(parent.from.location, link.path), protocol: "file"}
		if isPlainPath(parent.from.location, filepath.Join(link.path, ".git")) && sub.store.obtain(ctx, own, sub.commit) == nil {
			return own, nil
		}
	}
	from, err := b.manager.hosts.submoduleRemote(ctx, parent.from, url, b.source.Access)
	if err == nil {
		err = sub.store.obtain(ctx, from, sub.commit)
	}
	if err != nil {
		return remote{}, fmt.Errorf("%s%w", hint, err)
	}
	return from, nil
}

// obtain fetches commit unless an earlier call has.
func (m mirror) obtain(ctx context.Context, from remote, commit string) error {
	if !exists(string(m)) {
		if err := m.create(ctx, commit); err != nil {
			return err
		}
	}
	ref := "refs/rouse/" + commit
	if m.git().commit(ctx, ref) != "" {
		return nil
	}
	if err := m.fetch(ctx, from, commit+":"+ref); err != nil {
		return from.unreachable(err)
	}
	return nil
}

// submoduleURLs maps paths to URLs. It is empty if .gitmodules is missing or malformed.
func submoduleURLs(ctx context.Context, c checkout) map[string]string {
	listing, _ := c.store.git().run(ctx, "config", "--no-includes", "--null", "--list", "--blob", c.commit+":.gitmodules")
	settings := map[string]string{}
	for entry := range strings.FieldsFuncSeq(listing, isNUL) {
		key, value, _ := strings.Cut(entry, "\n")
		settings[key] = value
	}
	urls := map[string]string{}
	for key, value := range settings {
		if section, ok := strings.CutSuffix(key, ".path"); ok {
			urls[path.Clean(value)] = settings[section+".url"]
		}
	}
	return urls
}

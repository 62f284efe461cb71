package worktree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rouse/domain"
)

// treeConfig names no source: a run's environment rewrites the URL to its gateway.
const treeConfig = `[remote "origin"]
	url = rouse://repo/%s
	fetch = +refs/heads/*:refs/remotes/origin/*
[push]
	default = current
[submodule]
	active = .
`

// reflinkConfig lets git trust the template's index, although each copy has new inodes.
const reflinkConfig = `[core]
	checkStat = minimal
	trustctime = false
`

// build is one worktree in the making. Nothing but the server has touched it, so git may run in it.
type build struct {
	manager    *Manager
	source     Source
	dir        string
	record     record
	tracked    []string
	submodules int
	// at is the commit whose files are in dir, or empty.
	at string
	// hashesTo is where the hashes of a spare's files go.
	hashesTo string
}

// checkout is the worktree itself, or a submodule in it.
type checkout struct {
	path   string // slash-separated, from the worktree; "." for the worktree
	commit string
	store  mirror
	from   remote
	depth  int
	// listing is its index as listIndex gives it, if that is known.
	listing string
}

func (b *build) run(ctx context.Context, branch string, want Want) error {
	top, err := b.takeFromRepo(ctx, branch, want)
	if err != nil {
		return err
	}
	b.record.BaseCommit = top.commit
	if err := b.moveTo(ctx, top.commit); err != nil {
		return err
	}
	return b.complete(ctx, top)
}

func (b *build) moveTo(ctx context.Context, commit string) error {
	if b.at == commit {
		return nil
	}
	if err := checkOut(ctx, inCheckout(b.dir), commit); err != nil || b.manager.Backend() == domain.WorktreeClone {
		return err
	}
	return backdateIndex(b.dir)
}

// takeFromRepo does the part that needs the mirror's refs and the template to hold still.
func (b *build) takeFromRepo(ctx context.Context, branch string, want Want) (top checkout, err error) {
	m := b.manager
	unlock, err := m.locks.acquire(ctx, m.repoDir(b.source.ID))
	if err != nil {
		return top, err
	}
	defer unlock()
	top = checkout{path: ".", store: mirror(m.MirrorPath(b.source.ID))}
	var refs refList
	if top.commit = want.base; top.commit != "" {
		if top.from, err = parseRemote(b.source.Location, b.source.Access); err == nil {
			refs, err = listRefs(ctx, top.store.git())
		}
	} else if top.from, refs, err = m.refresh(ctx, b.source); err == nil {
		top.commit, err = top.store.resolve(ctx, top.from, refs, want)
	}
	if err != nil {
		return top, err
	}
	if err := b.takeSpare(ctx, &top); err != nil {
		return top, err
	}
	if head := "ref: refs/heads/" + branch; b.at == "" {
		err = b.initBorrowing(ctx, top, head)
	} else {
		err = b.borrow(top, head)
	}
	if err != nil {
		return top, err
	}
	if err := b.writeRefs(refs, branch, top.commit); err != nil {
		return top, err
	}
	err = appendConfig(filepath.Join(b.dir, ".git"), fmt.Sprintf(treeConfig, b.source.ID))
	if err != nil || b.at != "" || m.Backend() == domain.WorktreeClone {
		return top, err
	}
	return top, b.copyTemplate(ctx, top)
}

// copyTemplate needs the repo's lock.
func (b *build) copyTemplate(ctx context.Context, top checkout) error {
	clean := template(filepath.Join(b.manager.repoDir(b.source.ID), "template"))
	if err := clean.moveTo(ctx, top.store, top.commit); err != nil {
		return err
	}
	if err := clean.reflinkInto(ctx, b.dir); err != nil {
		return err
	}
	b.at = top.commit
	return appendConfig(filepath.Join(b.dir, ".git"), reflinkConfig)
}

// initBorrowing makes a repository without files that reads its history from c's mirror.
func (b *build) initBorrowing(ctx context.Context, c checkout, head string) error {
	if err := initRepo(ctx, filepath.Join(b.dir, c.path), c.commit); err != nil {
		return err
	}
	return b.borrow(c, head)
}

func (b *build) borrow(c checkout, head string) error {
	b.record.Borrowed = append(b.record.Borrowed, c.store.objects())
	files := map[string]string{"HEAD": head + "\n", "objects/info/alternates": c.store.objects() + "\n"}
	if shallow, err := os.ReadFile(filepath.Join(string(c.store), "shallow")); err == nil {
		files["shallow"] = string(shallow)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return writeFiles(filepath.Join(b.dir, c.path, ".git"), files)
}

// writeRefs writes packed-refs itself: git would first make a file for each of thousands of refs.
func (b *build) writeRefs(refs refList, branch, commit string) error {
	files := map[string]string{"refs/heads/" + branch: commit + "\n"}
	if refs != "" {
		files["packed-refs"] = strings.ReplaceAll(string(refs), " refs/heads/", " refs/remotes/origin/") + "\n"
	}
	if main := "refs/remotes/origin/" + b.source.DefaultBranch + "\n"; strings.Contains(files["packed-refs"], " "+main) {
		files["refs/remotes/origin/HEAD"] = "ref: " + main
	}
	return writeFiles(filepath.Join(b.dir, ".git"), files)
}

// complete goes through the files of c: it lists them, notes LFS pointers and fills submodules.
func (b *build) complete(ctx context.Context, c checkout) (err error) {
	repo := inCheckout(filepath.Join(b.dir, c.path))
	if c.listing == "" {
		if c.listing, err = listIndex(ctx, repo); err != nil {
			return err
		}
	}
	var links []gitlink
	var hasAttributes bool
	for entry := range strings.FieldsFuncSeq(c.listing, isNUL) {
		stage, name, _ := strings.Cut(entry, "\t")
		b.tracked = append(b.tracked, path.Join(c.path, name))
		hasAttributes = hasAttributes || path.Base(name) == ".gitattributes"
		if rest, ok := strings.CutPrefix(stage, "160000 "); ok {
			links = append(links, gitlink{name, strings.TrimSuffix(rest, " 0")})
		}
	}
	if hasAttributes {
		pointers, err := repo.run(ctx, "ls-files", "-z", "--", ":(attr:filter=lfs)")
		if err != nil {
			return err
		}
		if names := slices.Collect(strings.FieldsFuncSeq(pointers, isNUL)); len(names) > 0 {
			b.note("Git LFS content is not fetched, so %d file(s) hold only pointers, such as %q", len(names), path.Join(c.path, names[0]))
		}
	}
	return b.fillSubmodules(ctx, c, links)
}

func listIndex(ctx context.Context, repo git) (string, error) {
	return repo.run(ctx, "ls-files", "-z", "--stage")
}

func (b *build) note(format string, args ...any) {
	b.record.Notes = append(b.record.Notes, b.source.Name+": "+fmt.Sprintf(format, args...))
}

func isNUL(r rune) bool { return r == 0 }

// checkOut makes repo's index and files those of commit, touching only what differs.
func checkOut(ctx context.Context, repo git, commit string) error {
	_, err := repo.run(ctx, "read-tree", "--reset", "-u", "--no-recurse-submodules", commit)
	return err
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func appendConfig(gitDir, text string) error {
	file, err := os.OpenFile(filepath.Join(gitDir, "config"), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

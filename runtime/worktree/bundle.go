package worktree

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"

	"rouse/domain"
	"rouse/fault"
)

// Bundle writes what a node needs to get snapshot, if it has the one before and the repo's base commit.
func (h History) Bundle(ctx context.Context, snapshot, before domain.Snapshot, out io.Writer) error {
	a := h.archive(snapshot.RepoID)
	m, err := a.manifest(ctx, snapshot.Commit)
	if err == nil {
		args := []string{"bundle", "create", "--quiet", "-", pinOf(snapshot.Commit)}
		for _, known := range []string{before.Commit, m.Base} {
			if known != "" {
				args = append(args, "^"+known)
			}
		}
		_, err = a.git().pipe(ctx, nil, out, args...)
	}
	return coded(err, "bundle checkpoint")
}

// TempFile makes a file without a name, on the data directory's disk.
func (h History) TempFile() (*os.File, error) {
	file, err := os.CreateTemp(h.manager.dataDir, "bundle-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}

// Import adds a snapshot from its bundle. It calls obtain for each commit that it needs in the repo's mirror first.
func (h History) Import(ctx context.Context, snapshot domain.Snapshot, bundle io.Reader, obtain func(commit string) error) error {
	unlock, err := h.manager.locks.acquire(ctx, string(h.dir))
	if err != nil {
		return err
	}
	defer unlock()
	if h.Has(snapshot) {
		return nil
	}
	return coded(h.archive(snapshot.RepoID).unbundle(ctx, snapshot.Commit, bundle, obtain), "import checkpoint")
}

func (a archive) unbundle(ctx context.Context, commit string, bundle io.Reader, obtain func(commit string) error) error {
	if err := a.create(ctx, commit); err != nil {
		return err
	}
	// The header lists the commits that the pack builds on. An empty line ends it.
	in := bufio.NewReader(bundle)
	for {
		line, err := in.ReadString('\n')
		if err != nil {
			return err
		}
		if line == "\n" {
			break
		}
		if needed, ok := strings.CutPrefix(strings.Fields(line)[0], "-"); ok && a.git().commit(ctx, needed) == "" {
			if err := obtain(needed); err != nil {
				return err
			}
		}
	}
	if _, err := a.git().pipe(ctx, in, nil, "index-pack", "--stdin", "--fix-thin"); err != nil {
		return err
	}
	return a.pin(commit)
}

// FetchCommit brings one commit into a mirror that exists, unless it is there.
func (m *Manager) FetchCommit(ctx context.Context, source Source, commit string) error {
	unlock, err := m.locks.acquire(ctx, m.repoDir(source.ID))
	if err != nil {
		return err
	}
	defer unlock()
	store := mirror(m.MirrorPath(source.ID))
	if store.git().commit(ctx, commit) != "" {
		return nil
	}
	from, err := parseRemote(source.Location, source.Access)
	if err == nil {
		err = store.fetch(ctx, from, "+"+commit+":"+pinOf(commit))
	}
	if err != nil {
		return fault.New(fault.RepoUnreachable, "repo %s does not give this server commit %s: %w", source.Name, commit, err)
	}
	return nil
}

// CheckpointRef is the ref that adds a worktree's uncommitted files to its branch.
const CheckpointRef = "refs/rouse/checkpoint"

// Offer makes a repository for Upload, whose only refs are a snapshot's branch and CheckpointRef.
func (h History) Offer(ctx context.Context, snapshot domain.Snapshot, branch string) (dir string, remove func(), err error) {
	a := h.archive(snapshot.RepoID)
	m, err := a.manifest(ctx, snapshot.Commit)
	if err != nil {
		return "", nil, coded(err, "read checkpoint")
	}
	offered, err := a.scratch()
	if err != nil {
		return "", nil, coded(err, "offer checkpoint")
	}
	err = writeFiles(offered.dir, map[string]string{
		"HEAD": "ref: refs/heads/" + branch + "\n", "refs/heads/" + branch: m.Head + "\n", CheckpointRef: m.view + "\n",
	})
	if err == nil {
		// A run can add a checkpoint between two requests of one fetch.
		err = appendConfig(offered.dir, "[uploadpack]\n\tallowAnySHA1InWant = true\n")
	}
	if err != nil {
		offered.remove()
		return "", nil, coded(err, "offer checkpoint")
	}
	return offered.dir, offered.remove, nil
}

package worktree

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"rouse/domain"
)

// History is the snapshots of one conversation's working root, as far as this node has them.
//
// A snapshot is a commit. Its tree holds the files byte for byte, and its message is a manifest. Its first
// parent is its view: the same state as git would commit it on top of HEAD. Its other parents keep
// HEAD, the branch, the base commit and the snapshot before it reachable.
type History struct {
	manager *Manager
	dir     conversation
}

// History touches no file.
func (m *Manager) History(conversationID uuid.UUID) History {
	return History{m, conversation(m.ConversationDir(conversationID))}
}

// Lock lets callers make one step of several calls. No method takes this lock by itself.
func (h History) Lock(ctx context.Context) (unlock func(), err error) {
	return h.manager.locks.acquire(ctx, h.dir.state("history"))
}

// Has reports whether this node has all of a snapshot.
func (h History) Has(s domain.Snapshot) bool {
	return exists(filepath.Join(h.archive(s.RepoID).dir, pinOf(s.Commit)))
}

// SnapshotOf returns a repo's snapshot. Its Commit is empty if there is none.
func SnapshotOf(snapshots []domain.Snapshot, repoID uuid.UUID) domain.Snapshot {
	if i := slices.IndexFunc(snapshots, func(s domain.Snapshot) bool { return s.RepoID == repoID }); i >= 0 {
		return snapshots[i]
	}
	return domain.Snapshot{}
}

// archive is the bare repository with one worktree's snapshots. It only ever gains objects.
type archive struct {
	dir string
	// lender is empty for the files that lie in no worktree.
	lender mirror
}

func (h History) archive(repoID uuid.UUID) archive {
	a := archive{dir: h.dir.state(repoID.String() + ".git")}
	if repoID != uuid.Nil {
		a.lender = mirror(h.manager.MirrorPath(repoID))
	}
	return a
}

var archiveConfig = map[string]string{
	// The database must not name objects that a power cut can still lose.
	"core.fsync":       "objects",
	"core.fsyncMethod": "batch",
	// Git never checks an archive out, so it may hold any name that a worktree can.
	"core.protectHFS":  "false",
	"core.protectNTFS": "false",
}

func (a archive) git() git {
	g := inRepo(a.dir).withEnv("GIT_LITERAL_PATHSPECS=1")
	g.config = archiveConfig
	return g
}

func (a archive) objects() string { return filepath.Join(a.dir, "objects") }

func (a archive) create(ctx context.Context, sampleID string) error {
	if exists(a.dir) {
		return nil
	}
	return createBare(ctx, a.dir, sampleID, func(aside string) error {
		if a.lender == "" {
			return nil
		}
		return borrow(aside, string(a.lender))
	})
}

// borrow gives a git directory the objects of another, and the ends of its history, which a fetch can move.
func borrow(gitDir, lender string) error {
	if err := writeFiles(gitDir, map[string]string{"objects/info/alternates": filepath.Join(lender, "objects") + "\n"}); err != nil {
		return err
	}
	return os.Symlink(filepath.Join(lender, "shallow"), filepath.Join(gitDir, "shallow"))
}

// scratch makes a repository without refs that borrows from a. The caller removes it.
func (a archive) scratch() (archive, error) {
	config, err := os.ReadFile(filepath.Join(a.dir, "config"))
	if err != nil {
		return archive{}, err
	}
	dir, err := os.MkdirTemp(a.dir, "scratch-")
	if err != nil {
		return archive{}, err
	}
	made := archive{dir: dir}
	err = errors.Join(os.Mkdir(filepath.Join(dir, "refs"), 0o700), borrow(dir, a.dir),
		writeFiles(dir, map[string]string{"config": string(config), "HEAD": "ref: refs/heads/none\n"}))
	if err != nil {
		made.remove()
	}
	return made, err
}

// remove leaves whatever resists until the conversation is deleted.
func (a archive) remove() { _ = removeAll(a.dir) }

func pinOf(commit string) string { return "refs/" + commit }

// pin marks a commit as whole. Unlike git, it leaves no lock behind if it is killed.
func (a archive) pin(commit string) error {
	file, err := os.CreateTemp(a.dir, "pin-")
	if err != nil {
		return err
	}
	_, err = file.WriteString(commit + "\n")
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(a.dir, pinOf(commit)))
}

// position is where a worktree's repository stands.
type position struct {
	Head string `json:"head,omitempty"`
	// HeadRef is empty if HEAD is detached.
	HeadRef string `json:"headRef,omitempty"`
	// BranchTip is that of the conversation's own branch.
	BranchTip string `json:"branchTip,omitempty"`
}

// manifest is what a snapshot's tree cannot say. It is a storage format.
type manifest struct {
	position
	Base string `json:"base,omitempty"`
	// Digest sums up the scan. It is empty if the files changed while they were stored.
	Digest  string       `json:"digest,omitempty"`
	LeftOut [][]byte     `json:"leftOut,omitempty"`
	Nested  []nestedRepo `json:"nested,omitempty"`
	// Gone is set if the worktree had no directory.
	Gone bool `json:"gone,omitempty"`
	view string
}

type nestedRepo struct {
	Path []byte `json:"path"`
	Head string `json:"head,omitempty"`
}

// manifest is empty for an empty commit id.
func (a archive) manifest(ctx context.Context, commit string) (m manifest, err error) {
	if commit == "" {
		return m, nil
	}
	raw, err := a.git().run(ctx, "cat-file", "commit", commit)
	if err != nil {
		return m, err
	}
	header, message, _ := strings.Cut(raw, "\n\n")
	_, parents, _ := strings.Cut(header, "\nparent ")
	m.view, _, _ = strings.Cut(parents, "\n")
	return m, json.Unmarshal([]byte(message), &m)
}

// listing is a tree's files by path.
type listing map[string]object

// list is empty for an empty commit id.
func (a archive) list(ctx context.Context, commit string) (listing, error) {
	files := listing{}
	if commit == "" {
		return files, nil
	}
	// A few small trees that name each other many times can stand for billions of paths.
	const maxListingBytes = 512 << 20
	text, cut, err := a.git().head(ctx, maxListingBytes, "ls-tree", "-r", "-z", commit)
	if cut {
		return nil, fmt.Errorf("commit %s has too many files", commit)
	}
	for line := range strings.FieldsFuncSeq(text, isNUL) {
		facts, name, _ := strings.Cut(line, "\t")
		mode, _, _ := strings.Cut(facts, " ")
		files[name] = object{mode, facts[strings.LastIndexByte(facts, ' ')+1:]}
	}
	return files, err
}

// head returns the start of git's output, and stops git if there is more.
func (g git) head(ctx context.Context, limit int, args ...string) (text string, cut bool, err error) {
	out := &limitedText{limit: limit}
	if _, err = g.pipe(ctx, nil, out, args...); out.cut {
		err = nil
	}
	return out.text.String(), out.cut, err
}

type limitedText struct {
	text  strings.Builder
	limit int
	cut   bool
}

func (t *limitedText) Write(p []byte) (int, error) {
	n, _ := t.text.Write(p[:min(len(p), t.limit-t.text.Len())])
	if t.cut = n < len(p); t.cut {
		return n, io.ErrShortWrite
	}
	return n, nil
}

// connect runs write and read side by side, with a pipe between them.
func connect(write func(io.Writer) error, read func(io.Reader) error) error {
	r, w := io.Pipe()
	var group errgroup.Group
	group.Go(func() error {
		err := write(w)
		w.CloseWithError(err)
		return err
	})
	err := read(r)
	r.CloseWithError(err)
	return errors.Join(err, group.Wait())
}

package worktree

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
)

// The limits of one worktree's diff.
const (
	maxPatchBytes   = 4 << 20
	maxDiffFiles    = 5000
	maxDiffCommits  = 500
	maxMessageBytes = 16 << 10
	maxListBytes    = 32 << 20
)

// emptyTree is where the files that lie in no worktree start from. Git knows it without storing it.
const emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

// Diff is the GraphQL type of that name.
type Diff struct{ Repos []RepoDiff }

// RepoDiff is how one worktree differs.
type RepoDiff struct {
	RepoID           *uuid.UUID
	Name             string
	Files            []FileChange
	Commits          []Commit
	Patch            string
	Exact, Truncated bool
}

// FileChange is how one file differs.
type FileChange struct {
	Path                 string
	OldPath              *string
	Kind                 ChangeKind
	Additions, Deletions int
	Binary               bool
}

// ChangeKind is what happened to a file.
type ChangeKind string

// The kinds of change.
const (
	Added    ChangeKind = "ADDED"
	Modified ChangeKind = "MODIFIED"
	Deleted  ChangeKind = "DELETED"
	Renamed  ChangeKind = "RENAMED"
)

// Commit is a commit that a branch gained.
type Commit struct{ SHA, Author, Message string }

// Comparison asks for a Diff.
type Comparison struct {
	// A worktree that From lacks is compared with its base commit.
	From, To []domain.Snapshot
	// ForkedFrom maps a repo that From lacks to a branch of its mirror. Their merge base replaces the base commit.
	ForkedFrom map[uuid.UUID]string
	// Path keeps one file or directory, given from a worktree or from the working root.
	Path  string
	Patch PatchStyle
}

// PatchStyle says whom a patch is for.
type PatchStyle int

// A patch to apply holds binary files, and one to read only names them.
const (
	PatchToApply PatchStyle = iota
	PatchToRead
	NoPatch
)

// Compare needs every snapshot on this node. All text in its result is valid UTF-8 without NUL.
func (h History) Compare(ctx context.Context, c Comparison) (*Diff, error) {
	diff := &Diff{Repos: []RepoDiff{}}
	for _, to := range c.To {
		if SnapshotOf(c.From, to.RepoID).Commit == to.Commit {
			continue
		}
		repo, err := h.archive(to.RepoID).compare(ctx, c, to)
		if err != nil {
			return nil, coded(err, "compare checkpoints")
		}
		if len(repo.Files)+len(repo.Commits) > 0 {
			diff.Repos = append(diff.Repos, repo)
		}
	}
	return diff, nil
}

func (a archive) compare(ctx context.Context, c Comparison, snapshot domain.Snapshot) (RepoDiff, error) {
	d := RepoDiff{Name: snapshot.Name, Files: []FileChange{}, Commits: []Commit{}, Exact: true}
	if snapshot.RepoID != uuid.Nil {
		d.RepoID = &snapshot.RepoID
	}
	to, err := a.manifest(ctx, snapshot.Commit)
	if err != nil {
		return d, err
	}
	from, err := a.manifest(ctx, SnapshotOf(c.From, snapshot.RepoID).Commit)
	if err != nil {
		return d, err
	}
	if from.view == "" {
		from.Head = cmp.Or(a.mergeBase(ctx, c.ForkedFrom[snapshot.RepoID], to.Head), to.Base)
		from.view = cmp.Or(from.Head, emptyTree)
	}
	span := []string{"-r", "--find-renames", from.view, to.view, "--"}
	if c.Path == "" && from.Head != to.Head {
		if err := d.listCommits(ctx, a.git(), from.Head, to.Head); err != nil {
			return d, err
		}
	} else if c.Path != "" && c.Path != snapshot.Name {
		span = append(span, c.Path, strings.TrimPrefix(c.Path, snapshot.Name+"/"))
	}
	if err := d.listFiles(ctx, a.git(), span); err != nil || len(d.Files) == 0 || c.Patch == NoPatch {
		return d, err
	}
	format := "--patch"
	if c.Patch == PatchToApply {
		format = "--binary"
	}
	patch, cut, err := a.git().head(ctx, maxPatchBytes, slices.Concat([]string{"diff-tree", format}, span)...)
	if cut {
		patch, d.Truncated = patch[:strings.LastIndexByte(patch, '\n')+1], true
	}
	d.Patch = asText(patch)
	d.Exact = d.Patch == patch
	return d, err
}

// mergeBase is empty if there is none, as in a shallow history.
func (a archive) mergeBase(ctx context.Context, branch, head string) string {
	if branch == "" {
		return ""
	}
	base, _ := a.git().run(ctx, "merge-base", a.lender.git().commit(ctx, "refs/heads/"+branch), head)
	return base
}

func (d *RepoDiff) listCommits(ctx context.Context, repo git, from, to string) error {
	log, cut, err := repo.head(ctx, maxListBytes,
		"log", "-z", "--topo-order", "--format=%H%n%an <%ae>%n%B", "--max-count="+strconv.Itoa(maxDiffCommits+1), to, "^"+from, "--")
	for entry := range strings.FieldsFuncSeq(log, isNUL) {
		if len(d.Commits) == maxDiffCommits {
			cut = true
			break
		}
		id, rest, _ := strings.Cut(entry[:min(len(entry), maxMessageBytes)], "\n")
		author, message, _ := strings.Cut(rest, "\n")
		d.Commits = append(d.Commits, Commit{id, asText(author), asText(strings.TrimRight(message, "\n"))})
	}
	slices.Reverse(d.Commits)
	d.Truncated = d.Truncated || cut
	return err
}

// listFiles reads one record of each file's kind and paths, and then one of each file's counts.
func (d *RepoDiff) listFiles(ctx context.Context, repo git, span []string) error {
	text, cut, err := repo.head(ctx, maxListBytes, slices.Concat([]string{"diff-tree", "-z", "--raw", "--numstat"}, span)...)
	fields := strings.Split(text, "\x00")
	fields = fields[:len(fields)-1]
	next := func() (field string) {
		if len(fields) > 0 {
			field, fields = fields[0], fields[1:]
		}
		return field
	}
	for len(fields) > 1 && strings.HasPrefix(fields[0], ":") {
		facts := next()
		file := FileChange{Path: asText(next()), Kind: Modified}
		switch facts[strings.LastIndexByte(facts, ' ')+1] {
		case 'A':
			file.Kind = Added
		case 'D':
			file.Kind = Deleted
		case 'R':
			file.Kind, file.OldPath, file.Path = Renamed, new(file.Path), asText(next())
		}
		if len(d.Files) < maxDiffFiles {
			d.Files = append(d.Files, file)
		} else {
			cut = true
		}
	}
	for i := range d.Files {
		file := &d.Files[i]
		added, rest, _ := strings.Cut(next(), "\t")
		deleted, _, _ := strings.Cut(rest, "\t")
		file.Binary = added == "-"
		file.Additions, _ = strconv.Atoi(added)
		file.Deletions, _ = strconv.Atoi(deleted)
		if file.Kind == Renamed {
			next()
			next()
		}
	}
	d.Truncated = d.Truncated || cut
	return err
}

func asText(raw string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(raw, "\uFFFD"), "\x00", "\uFFFD")
}

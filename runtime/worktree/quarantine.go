package worktree

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rouse/fault"
)

const (
	maxPushRefs      = 200
	maxListedCommits = 20
	receivedPack     = "received.pack"
)

// Update is what a push does to one branch or tag.
type Update struct {
	// Ref is a full name, such as refs/heads/main. Old is empty if the push creates it, and New if
	// the push deletes it.
	Ref, Old, New string
	// Force is set if a branch loses commits, or an existing tag moves. A deletion sets only Delete.
	Force, Delete bool
	// Commits holds the newest of the commits that Total counts, as "shortid subject".
	Commits []string
	// Total is how many commits the ref gains. For a new ref, it is how many the remote gains.
	Total int
}

// Quarantine is a bare repository that holds one push from an agent until it is decided. It borrows
// the mirror's objects, and takes nothing from the agent but a pack.
type Quarantine struct{ dir string }

// Receive stores a pack, unread, in a new quarantine below scratchDir. The caller removes it.
func Receive(ctx context.Context, scratchDir, mirrorPath string, pack io.Reader, maxBytes int64) (*Quarantine, error) {
	if err := os.MkdirAll(scratchDir, 0o700); err != nil {
		return nil, coded(err, "make scratch directory")
	}
	dir, err := os.MkdirTemp(scratchDir, "push-")
	if err != nil {
		return nil, coded(err, "make quarantine")
	}
	q := &Quarantine{dir}
	if err = coded(q.create(ctx, mirror(mirrorPath)), "make quarantine"); err == nil {
		err = q.store(pack, maxBytes)
	}
	if err != nil {
		q.Remove()
		return nil, err
	}
	return q, nil
}

// Remove deletes the quarantine. Whatever resists is left for the owner of the scratch directory.
func (q *Quarantine) Remove() { _ = removeAll(q.dir) }

func (q *Quarantine) git() git { return inRepo(q.dir) }

func (q *Quarantine) create(ctx context.Context, lender mirror) error {
	format, err := lender.objectFormat(ctx)
	if err != nil {
		return err
	}
	if _, err := q.git().run(ctx, "init", "--quiet", "--bare", "--template=", "--object-format="+format); err != nil {
		return err
	}
	files := map[string]string{"objects/info/alternates": lender.objects() + "\n"}
	if shallow, err := os.ReadFile(filepath.Join(string(lender), "shallow")); err == nil {
		files["shallow"] = string(shallow)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return writeFiles(q.dir, files)
}

func (q *Quarantine) store(pack io.Reader, maxBytes int64) error {
	file, err := os.Create(filepath.Join(q.dir, receivedPack))
	if err != nil {
		return coded(err, "store the push")
	}
	size, err := io.Copy(file, io.LimitReader(pack, maxBytes+1))
	if err = errors.Join(err, file.Close()); size > maxBytes {
		return fault.New(fault.LimitExceeded, "a push may hold at most %d MiB: push fewer commits at a time", maxBytes>>20)
	}
	return coded(err, "store the push")
}

// Examine checks the pack, and returns the asked updates with their facts filled in. Those come from
// the objects and from the destination as it is now, never from the agent's word.
func (q *Quarantine) Examine(ctx context.Context, d Destination, asked []Update) ([]Update, error) {
	if err := checkUpdates(asked); err != nil {
		return nil, err
	}
	current, err := q.catchUp(ctx, d)
	if err != nil {
		return nil, err
	}
	for _, u := range asked {
		if current[u.Ref] != u.Old {
			return nil, fault.New(fault.Conflict, "%s has just changed on the remote: push again", u.Ref)
		}
	}
	if err := q.index(ctx, asked); err != nil {
		return nil, fault.New(fault.BadInput, "the pushed objects are malformed or incomplete: %w", err)
	}
	updates := make([]Update, len(asked))
	for i, u := range asked {
		if updates[i], err = q.describe(ctx, Update{Ref: u.Ref, Old: u.Old, New: u.New}); err != nil {
			return nil, err
		}
	}
	return updates, nil
}

func checkUpdates(updates []Update) error {
	if len(updates) > maxPushRefs {
		return fault.New(fault.LimitExceeded, "a push may change at most %d refs", maxPushRefs)
	}
	for i, u := range updates {
		switch {
		case !isRefName(u.Ref) || strings.ContainsFunc(u.Ref, isInvisible):
			return fault.New(fault.BadInput, "%.100q is not the name of a ref", u.Ref)
		case !strings.HasPrefix(u.Ref, "refs/heads/") && !strings.HasPrefix(u.Ref, "refs/tags/"):
			return fault.New(fault.Forbidden, "only branches and tags can be pushed, and %.100q is neither", u.Ref)
		case slices.ContainsFunc(updates[:i], func(earlier Update) bool { return earlier.Ref == u.Ref }):
			return fault.New(fault.BadInput, "the push names %s twice", u.Ref)
		case u.New == "" && u.Old == "":
			return fault.New(fault.BadInput, "the remote has no %s to delete", u.Ref)
		case u.New != "" && !objectID.MatchString(u.New):
			return fault.New(fault.BadInput, "%.100q is not an object id", u.New)
		}
	}
	return nil
}

// catchUp copies the destination's refs. A client leaves out of its pack whatever those reach, and
// the mirror need not have that.
func (q *Quarantine) catchUp(ctx context.Context, d Destination) (ids map[string]string, err error) {
	from, err := parseRemote(d.Location, d.Access)
	if err != nil {
		return nil, err
	}
	if err := from.fetch(ctx, q.dir, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"); err != nil {
		return nil, d.conceal(from.unreachable(err))
	}
	listing, err := q.git().run(ctx, "for-each-ref", "--format=%(objectname)%09%(refname)")
	return idsByRef(listing), err
}

// index runs fsck on every object of the pack, and checks that nothing below the new ids is missing.
func (q *Quarantine) index(ctx context.Context, updates []Update) error {
	var tips []string
	for _, u := range updates {
		if u.New != "" {
			tips = append(tips, u.New)
		}
	}
	if len(tips) == 0 {
		return nil // deletions come without a pack
	}
	pack, err := os.Open(filepath.Join(q.dir, receivedPack))
	if err != nil {
		return err
	}
	defer pack.Close()
	if _, err := q.git().pipe(ctx, pack, nil, "index-pack", "--stdin", "--strict", "--fix-thin"); err != nil {
		return err
	}
	_, err = q.git().run(ctx, slices.Concat([]string{"rev-list", "--objects", "--quiet"}, tips, []string{"--not", "--all", "--"})...)
	return err
}

func (q *Quarantine) describe(ctx context.Context, u Update) (_ Update, err error) {
	if u.Delete = u.New == ""; u.Delete {
		return u, nil
	}
	isTag := strings.HasPrefix(u.Ref, "refs/tags/")
	// Anything else would carry content that no list of commits shows.
	if commit := q.git().commit(ctx, u.New); commit == "" || !isTag && commit != u.New {
		return u, fault.New(fault.Forbidden, "%s must point to a commit", u.Ref)
	}
	known := "--all"
	if u.Old != "" {
		known = u.Old
		lost, err := q.count(ctx, u.Old, u.New)
		if err != nil {
			return u, err
		}
		u.Force = lost > 0 || isTag && u.New != u.Old
	}
	if u.Total, err = q.count(ctx, u.New, known); err != nil {
		return u, err
	}
	listing, err := q.git().run(ctx, "rev-list", "--no-commit-header", "--topo-order", "--format=%h %<(200,trunc)%s",
		"--max-count="+strconv.Itoa(maxListedCommits), u.New, "--not", known, "--")
	for line := range strings.Lines(listing) {
		u.Commits = append(u.Commits, printable(line))
	}
	return u, err
}

// count returns how many commits tip reaches that known does not.
func (q *Quarantine) count(ctx context.Context, tip, known string) (int, error) {
	number, err := q.git().run(ctx, "rev-list", "--count", tip, "--not", known, "--")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(number)
}

// isInvisible covers what could drive a terminal, or reorder the text that an approver reads.
func isInvisible(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

func printable(line string) string {
	const maxBytes = 1000 // git truncates by columns, and some characters take none
	words := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || isInvisible(r) })
	line = strings.Join(words, " ")
	return strings.ToValidUTF8(line[:min(len(line), maxBytes)], "?")
}

package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxObjectBytes bounds the objects of a worktree's own that are read to find its commits.
const maxObjectBytes = 2 << 30

var (
	fullObjectID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	objectDir    = regexp.MustCompile(`^([0-9a-f]{2}|pack)$`)
	// objectFile leaves out all that would point git elsewhere or vouch for objects: alternates, graphs, bitmaps.
	objectFile = regexp.MustCompile(`^([0-9a-f]{2}/[0-9a-f]{38,62}|pack/[a-z]+-[0-9a-f]{40,64}\.(pack|idx))$`)
)

// adoptPosition brings the commits of HEAD and of the branch into the archive. Where it cannot, the
// snapshot stands on the last commit that it could.
func (c *capture) adoptPosition(ctx context.Context) error {
	c.now.position = c.seen
	if !isRefName(c.seen.HeadRef) || !strings.HasPrefix(c.seen.HeadRef, "refs/heads/") || !utf8.ValidString(c.seen.HeadRef) {
		c.now.HeadRef = ""
	}
	whole := slices.DeleteFunc([]string{c.BaseCommit, c.before.Head, c.before.BranchTip}, func(id string) bool { return id == "" })
	if err := c.adopt(ctx, c.seen.Head, whole); err != nil {
		c.now.Head, c.now.HeadRef = cmp.Or(c.before.Head, c.BaseCommit), "refs/heads/"+c.Branch
		c.now.BranchTip = c.now.Head
		c.note("the checkpoint has the files of %q, but no commit after %.12s: %v", c.Name, c.now.Head, err)
	} else if c.adopt(ctx, c.seen.BranchTip, append(whole, c.now.Head)) != nil {
		c.now.BranchTip = cmp.Or(c.before.BranchTip, c.BaseCommit)
	}
	return context.Cause(ctx)
}

// adopt trusts nothing in the worktree's git directory. Git sees only a copy of its object files, and what
// it finds there is hashed and checked again on its way into the archive.
func (c *capture) adopt(ctx context.Context, commit string, whole []string) error {
	if slices.Contains(whole, commit) {
		return nil
	}
	if !fullObjectID.MatchString(commit) || len(commit) != c.idLength() {
		return errors.New("HEAD is at no commit")
	}
	copied, err := c.archive.scratch()
	if err != nil {
		return err
	}
	defer copied.remove()
	if err := copyObjects(findGitDir(c.top, c.Name), copied.objects()); err != nil {
		return err
	}
	revisions := commit + "\n^" + strings.Join(whole, "\n^") + "\n"
	err = connect(func(pack io.Writer) error {
		_, err := copied.git().pipe(ctx, strings.NewReader(revisions), pack, "pack-objects", "--quiet", "--revs", "--local", "--stdout")
		return err
	}, func(pack io.Reader) error {
		_, err := c.archive.git().pipe(ctx, pack, nil, "index-pack", "--stdin", "--strict", fmt.Sprint("--max-input-size=", int64(maxObjectBytes)))
		return err
	})
	if err == nil {
		_, err = c.archive.git().pipe(ctx, strings.NewReader(revisions), nil, "rev-list", "--objects", "--quiet", "--stdin")
	}
	if err != nil || c.archive.git().commit(ctx, commit) != commit {
		// Git's own words would name the server's directories.
		return errors.New("its objects are missing or malformed")
	}
	return nil
}

func copyObjects(repo gitDir, to string) error {
	objects, err := openDir(repo.root, filepath.Join(repo.common, "objects"))
	if err != nil {
		return nil // The commit may still be one that the archive has.
	}
	defer objects.Close()
	room := int64(maxObjectBytes)
	for _, dir := range namesIn(objects, ".") {
		if !objectDir.MatchString(dir) {
			continue
		}
		if err := os.Mkdir(filepath.Join(to, dir), 0o700); err != nil {
			return err
		}
		for _, name := range namesIn(objects, dir) {
			if !objectFile.MatchString(dir + "/" + name) {
				continue
			}
			const blockBytes = 4096
			size, err := copyObjectFile(objects, filepath.Join(dir, name), to, room)
			if err != nil {
				return err
			}
			if room -= max(size, blockBytes); room <= 0 {
				return fmt.Errorf("its git directory holds more than %d GiB of objects", maxObjectBytes>>30)
			}
		}
	}
	return nil
}

// namesIn is empty for whatever is not a readable directory.
func namesIn(root *os.Root, name string) []string {
	dir, err := openDir(root, name)
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := listNames(dir)
	return names
}

// copyObjectFile returns the size of a file, which it copies if that is below room.
func copyObjectFile(objects *os.Root, name, to string, room int64) (int64, error) {
	var info fs.FileInfo
	from, err := openRegular(objects, name)
	if err == nil {
		defer from.Close()
		info, err = from.Stat()
	}
	if err != nil {
		return 0, nil // If the commit needs it, git will say so.
	}
	if info.Size() >= room {
		return info.Size(), nil
	}
	file, err := os.Create(filepath.Join(to, name))
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(file, io.LimitReader(from, info.Size()))
	return size, errors.Join(err, file.Close())
}

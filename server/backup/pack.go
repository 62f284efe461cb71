package backup

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// maxDepth bounds the directories that are open at once.
const maxDepth = 200

var (
	// disposable is what belongs to one process or filesystem, or is made again: the live database's files, the
	// directory's lock and marker, templates, scratch files, and the locks of a git that is at work.
	disposable = regexp.MustCompile(`^data/(lock|lost\+found|format|server\.url|rouse\.db(-wal|-shm)?|worktree-backend\.json|[^/]*\.new|reflink-probe-[^/]*` +
		`|spares|repos/[^/]+/template|conversations/[^/]+/scratch|(repos|conversations)/[^/]+\.removed|.*/\.git/.*\.lock)$`)
	// agentsOwn is where an agent can make what cannot be read, which must not keep all else from being backed up.
	agentsOwn = regexp.MustCompile(`^data/conversations/[^/]+/(work|home|state|stale-[^/]+)(/|$)`)
)

// packer copies trees that agents may be changing. Each directory is opened as a root of
// its own, so a name that turns into a symlink meanwhile cannot lead out of it.
type packer struct {
	tar  *tar.Writer
	warn func(string)
}

// addPath follows a symlink, which at the top of the data directory is the server owner's.
func (p packer) addPath(ctx context.Context, source, as string) error {
	source, err := filepath.EvalSymlinks(source)
	if err != nil {
		return err
	}
	parent, err := os.OpenRoot(filepath.Dir(source))
	if err != nil {
		return err
	}
	defer parent.Close()
	return p.add(ctx, parent, filepath.Base(source), as)
}

// add passes over FIFOs, sockets and devices, which hold nothing.
func (p packer) add(ctx context.Context, parent *os.Root, name, as string) error {
	if ctx.Err() != nil || disposable.MatchString(as) {
		return ctx.Err()
	}
	info, err := parent.Lstat(name)
	switch {
	case err != nil:
		return p.unreadable(as, err)
	case info.IsDir():
		return p.addDir(ctx, parent, name, as, info)
	case info.Mode().IsRegular():
		return p.addFile(ctx, parent, name, as)
	case info.Mode()&fs.ModeSymlink == 0:
		return nil
	}
	target, err := parent.Readlink(name)
	if err != nil {
		return p.unreadable(as, err)
	}
	return p.header(tar.Header{Typeflag: tar.TypeSymlink, Name: as, Linkname: target}, info)
}

func (p packer) header(header tar.Header, info fs.FileInfo) error {
	// PAX keeps the fractions of a second, by which git knows that a file is unchanged.
	header.Format, header.Mode, header.ModTime = tar.FormatPAX, int64(info.Mode().Perm()), info.ModTime()
	return p.tar.WriteHeader(&header)
}

func (p packer) unreadable(as string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case agentsOwn.MatchString(as):
		p.warn(fmt.Sprintf("%q is left out: %v", as, err))
	default:
		return fmt.Errorf("read %q: %w", as, err)
	}
	return nil
}

func (p packer) addDir(ctx context.Context, parent *os.Root, name, as string, info fs.FileInfo) error {
	if strings.Count(as, "/") > maxDepth {
		return p.unreadable(as, fmt.Errorf("it is more than %d directories deep", maxDepth))
	}
	// With the dot, a FIFO that has taken the name is refused and not waited on.
	dir, err := parent.OpenRoot(name + "/.")
	if err != nil {
		return p.unreadable(as, err)
	}
	defer dir.Close()
	if err := p.header(tar.Header{Typeflag: tar.TypeDir, Name: as}, info); err != nil {
		return err
	}
	// A repack moves objects to a pack that the first listing lacked.
	listings := 1
	if strings.HasSuffix(as, "/objects/pack") {
		listings = 3
	}
	added := map[string]bool{}
	for range listings {
		names, err := list(dir)
		if err != nil {
			return p.unreadable(as, err)
		}
		for _, child := range names {
			if added[child] {
				continue
			}
			added[child] = true
			if err := p.add(ctx, dir, child, path.Join(as, child)); err != nil {
				return err
			}
		}
	}
	return nil
}

// list puts a repository's objects last, so that the copy has whatever its refs and index name.
func list(dir *os.Root) ([]string, error) {
	file, err := dir.Open(".")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	names, err := file.Readdirnames(-1)
	slices.Sort(names)
	if i := slices.Index(names, "objects"); i >= 0 {
		names = append(slices.Delete(names, i, i+1), "objects")
	}
	return names, err
}

func (p packer) addFile(ctx context.Context, parent *os.Root, name, as string) error {
	file, err := parent.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return p.unreadable(as, err)
	}
	defer file.Close()
	before, err := file.Stat()
	if err != nil || !before.Mode().IsRegular() {
		return err
	}
	if err := p.header(tar.Header{Typeflag: tar.TypeReg, Name: as, Size: before.Size()}, before); err != nil {
		return err
	}
	// The header has promised a size, so a file that shrinks is filled up.
	if _, err := io.CopyN(p.tar, interruptible(ctx, io.MultiReader(file, zeros)), before.Size()); err != nil {
		return err
	}
	after, err := file.Stat()
	if err == nil && (after.Size() != before.Size() || !after.ModTime().Equal(before.ModTime())) {
		p.warn(fmt.Sprintf("%q changed while it was copied", as))
	}
	return err
}

type readFunc func([]byte) (int, error)

func (f readFunc) Read(buffer []byte) (int, error) { return f(buffer) }

var zeros = readFunc(func(buffer []byte) (int, error) {
	clear(buffer)
	return len(buffer), nil
})

func interruptible(ctx context.Context, from io.Reader) io.Reader {
	return readFunc(func(buffer []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return from.Read(buffer)
	})
}

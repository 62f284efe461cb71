package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"rouse/fault"
	"rouse/store"
)

const (
	// maxSmallFile bounds what is read into memory: the manifest, and files that hold paths.
	maxSmallFile = 1 << 20
	syncsAtOnce  = 32
)

// Restore fills a data directory that the caller holds, and its database, and returns the directory's format.
// The database is not touched until the whole file has been read. After a failure the caller empties the directory.
func Restore(ctx context.Context, to Place, file io.Reader) (int, error) {
	zipped, err := gzip.NewReader(interruptible(ctx, file))
	if err != nil {
		return 0, damaged(err)
	}
	entries := tar.NewReader(zipped)
	about, err := readManifest(ctx, entries, to)
	if err != nil {
		return 0, err
	}
	root, err := os.OpenRoot(to.Data)
	if err != nil {
		return 0, err
	}
	defer root.Close()
	u := &unpacker{root: root, move: move{about.Data + "/", to.Data + "/"}, isDir: map[string]bool{".": true}}
	u.syncs.SetLimit(syncsAtOnce)
	if err := errors.Join(u.unpack(entries), u.syncs.Wait()); err != nil {
		return 0, err
	}
	// The checksum is at the very end.
	if _, err := io.Copy(io.Discard, zipped); err != nil {
		return 0, damaged(err)
	}
	if err := loadDatabase(ctx, to, filepath.Join(to.Data, sqliteFile)); err != nil {
		return 0, err
	}
	if err := u.move.rows(ctx, to); err != nil {
		return 0, err
	}
	return about.Format, u.finishDirs()
}

func damaged(err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return fault.New(fault.BadInput, "the file is cut short, damaged, or not a backup of Rouse: %w", err)
}

func readManifest(ctx context.Context, entries *tar.Reader, to Place) (about manifest, err error) {
	if _, err := entries.Next(); err != nil {
		return about, damaged(err)
	}
	if err := json.NewDecoder(io.LimitReader(entries, maxSmallFile)).Decode(&about); err != nil {
		return about, damaged(err)
	}
	found, err := store.Inspect(ctx, to.Data, to.Database)
	switch {
	case err != nil:
		return about, err
	case found.DB != nil:
		return about, errors.Join(fault.New(fault.Conflict, "%s is not empty; restore into a new database", found.Where), found.DB.Close())
	// A SQLite file's schema is checked when it is opened.
	case about.Format > to.Format, to.Database != "" && about.Schema > found.Known:
		return about, fault.New(fault.Conflict, "a newer Rouse made this backup; upgrade Rouse")
	case !filepath.IsAbs(about.Data):
		return about, damaged(errors.New("it has no manifest"))
	case about.Dialect == "postgres" && to.Database == "":
		return about, fault.New(fault.BadInput, "this is a backup of Postgres, so name an empty database with --database")
	case about.Dialect != "postgres" && to.Database != "":
		return about, fault.New(fault.BadInput, "this is a backup of SQLite, so restore it without --database")
	}
	return about, nil
}

// unpacker only ever makes new names in directories that it has made, so it writes through no symlink.
type unpacker struct {
	root  *os.Root
	move  move
	isDir map[string]bool
	dirs  []*tar.Header
	syncs errgroup.Group
}

func (u *unpacker) unpack(entries *tar.Reader) error {
	header, err := entries.Next()
	if err != nil {
		return damaged(err)
	} else if header.Name != databaseName {
		return damaged(errors.New("it has no database"))
	}
	header.Name, header.Mode = sqliteFile, 0o600
	if err := u.writeFile(header, entries); err != nil {
		return err
	}
	for {
		if header, err = entries.Next(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		if err := u.place(header, entries); err != nil {
			return err
		}
	}
}

func (u *unpacker) place(header *tar.Header, content io.Reader) error {
	refusal := fault.New(fault.BadInput, "the file holds %.200q, which a backup of Rouse cannot", header.Name)
	name, inData := strings.CutPrefix(header.Name, dataName+"/")
	if !inData || !filepath.IsLocal(name) || name != path.Clean(name) || !u.isDir[path.Dir(name)] || disposable.MatchString(header.Name) {
		return refusal
	}
	switch header.Name = name; {
	case header.Typeflag == tar.TypeReg:
		return u.writeFile(header, content)
	case header.Typeflag == tar.TypeDir:
		u.isDir[name], u.dirs = true, append(u.dirs, header)
		return u.root.Mkdir(name, 0o700)
	// The server follows whatever is nearer the top.
	case header.Typeflag == tar.TypeSymlink && strings.Count(name, "/") >= 2:
		return u.root.Symlink(u.move.path(header.Linkname), name)
	}
	return refusal
}

func (u *unpacker) writeFile(header *tar.Header, stored io.Reader) error {
	var content io.Reader = readFunc(func(buffer []byte) (int, error) {
		count, err := stored.Read(buffer)
		if err != nil && !errors.Is(err, io.EOF) {
			err = damaged(err)
		}
		return count, err
	})
	if holdsPaths.MatchString(header.Name) && header.Size <= maxSmallFile {
		text, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		content = strings.NewReader(u.move.text(header.Name, string(text)))
	}
	file, err := u.root.OpenFile(header.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	err = errors.Join(err, file.Chmod(fs.FileMode(header.Mode).Perm()), u.root.Chtimes(header.Name, time.Time{}, header.ModTime))
	u.syncs.Go(func() error { return errors.Join(file.Sync(), file.Close()) })
	return err
}

// finishDirs comes last, since a directory may be read-only.
func (u *unpacker) finishDirs() error {
	for _, header := range slices.Backward(u.dirs) {
		dir, err := u.root.Open(header.Name)
		if err != nil {
			return errors.Join(err, u.syncs.Wait())
		}
		u.syncs.Go(func() error { return errors.Join(dir.Chmod(fs.FileMode(header.Mode).Perm()), dir.Sync(), dir.Close()) })
	}
	return u.syncs.Wait()
}

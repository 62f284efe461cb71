// Package backup writes a data directory and its database to one file, and reads them back.
//
// The file is a gzipped tar: manifest.json, then the database, then the directory's files under data/.
package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"rouse/fault"
	"rouse/store"
)

const (
	manifestName = "manifest.json"
	databaseName = "database"
	dataName     = "data"
)

// Place is where an installation keeps its state.
type Place struct {
	// Data is a real path, and Database is empty for SQLite.
	Data, Database string
	// Format is the data directory's: what it has for Create, and the newest that this build knows for Restore.
	Format int
}

// manifest is a storage format.
type manifest struct {
	Format  int    `json:"format"`
	Schema  int64  `json:"schema"`
	Dialect string `json:"dialect"`
	// Data is where the directory was, which some of its files and rows mention.
	Data string `json:"data"`
}

// Create replaces file with a backup, whole or not at all. warn hears of each file that it does not hold as it was.
func Create(ctx context.Context, from Place, file string, warn func(string)) error {
	if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
		return fault.New(fault.BadInput, "%s exists and is not a regular file", file)
	}
	found, err := store.Inspect(ctx, from.Data, from.Database)
	if err != nil {
		return err
	} else if found.DB == nil {
		return fault.New(fault.NotFound, "%s holds nothing of Rouse's; give the server's own --data and --database", found.Where)
	}
	about := manifest{Format: from.Format, Schema: found.Version, Dialect: found.DB.Dialect(), Data: from.Data}
	if err := found.DB.Close(); err != nil {
		return err
	}
	aside, err := os.MkdirTemp(filepath.Dir(file), ".rouse-backup-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(aside)
	// The database comes first. Mirrors and checkpoint stores only gain objects, so later copies have all that it names.
	if err := dumpDatabase(ctx, from, filepath.Join(aside, databaseName)); err != nil {
		return err
	}
	text, err := json.Marshal(about)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(aside, manifestName), text, 0o600); err != nil {
		return err
	}
	draft, err := os.OpenFile(filepath.Join(aside, "draft"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(write(ctx, draft, aside, from.Data, warn), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), file); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(file))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func write(ctx context.Context, to *os.File, aside, data string, warn func(string)) error {
	zipped, err := gzip.NewWriterLevel(to, gzip.BestSpeed)
	if err != nil {
		return err
	}
	zipped.ModTime = time.Now()
	p := packer{tar: tar.NewWriter(zipped), warn: warn}
	for _, name := range []string{manifestName, databaseName} {
		if err := p.addPath(ctx, filepath.Join(aside, name), name); err != nil {
			return err
		}
	}
	// By name, conversations come before the mirrors that they borrow from.
	entries, err := os.ReadDir(data)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := dataName + "/" + entry.Name(); !disposable.MatchString(name) {
			if err := p.addPath(ctx, filepath.Join(data, entry.Name()), name); err != nil {
				return err
			}
		}
	}
	return errors.Join(p.tar.Close(), zipped.Close())
}

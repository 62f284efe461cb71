package worktree

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// isPlainPath reports whether name exists below dir and is reached through no symlink.
func isPlainPath(dir, name string) bool {
	base, err := filepath.EvalSymlinks(dir)
	if err != nil || !filepath.IsLocal(name) {
		return false
	}
	resolved, err := filepath.EvalSymlinks(filepath.Join(base, name))
	return err == nil && resolved == filepath.Join(base, name)
}

func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

// writeJSON replaces path durably and all at once.
func writeJSON(path string, value any) error {
	file, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(file).Encode(value), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// removeAll is os.RemoveAll that also gets through directories without write or search permission.
func removeAll(dir string) error {
	if err := os.RemoveAll(dir); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	if err := os.Chmod(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	if err := errors.Join(unlockDirs(root, "."), root.Close()); err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

func unlockDirs(root *os.Root, name string) error {
	dir, err := root.Open(name)
	if err != nil {
		return err
	}
	entries, err := dir.ReadDir(-1)
	if err := errors.Join(err, dir.Close()); err != nil {
		return err
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		child := filepath.Join(name, entry.Name())
		if err := root.Chmod(child, 0o700); err != nil {
			return err
		}
		if err := unlockDirs(root, child); err != nil {
			return err
		}
	}
	return nil
}

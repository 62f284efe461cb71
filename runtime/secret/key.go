package secret

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"rouse/fault"
)

const (
	keyVariable = "ROUSE_SECRET_KEY"
	keyFile     = "secret.key"
	keyBytes    = 32
)

// loadKey never puts any part of a key in an error, and names its source without a path.
func loadKey(dataDir, keyFromEnv string) (key []byte, source string, err error) {
	if keyFromEnv == "" {
		key, err = keyFromFile(filepath.Join(dataDir, keyFile))
		return key, "the data directory's " + keyFile, err
	}
	key, ok := parseKey(keyFromEnv)
	if !ok {
		return nil, "", fault.New(fault.BadInput,
			"%s must be %d bytes in base64; `openssl rand -base64 %[2]d` makes such a key", keyVariable, keyBytes)
	}
	return key, keyVariable, nil
}

func parseKey(text string) ([]byte, bool) {
	key, err := base64.StdEncoding.DecodeString(strings.TrimSpace(text))
	return key, err == nil && len(key) == keyBytes
}

func keyFromFile(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err := createKeyFile(path); err != nil {
			return nil, fault.New(fault.SecretUnreadable, "cannot create %s (%w); fix that, or set %s", path, err, keyVariable)
		}
		text, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, fault.New(fault.SecretUnreadable, "read the secret key: %w", err)
	}
	key, ok := parseKey(string(text))
	if !ok {
		return nil, fault.New(fault.SecretUnreadable,
			"%s is damaged: it must hold %d bytes in base64; restore it from a backup, or delete it and set every stored secret again", path, keyBytes)
	}
	return key, nil
}

// createKeyFile links a finished file into place. Unlike a rename, that cannot
// replace the key of another process that started at the same moment.
func createKeyFile(path string) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, keyFile+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	key := make([]byte, keyBytes)
	_, _ = rand.Read(key) // It never fails.
	_, err = draft.WriteString(base64.StdEncoding.EncodeToString(key) + "\n")
	if err := cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDirectory(dir)
}

func syncDirectory(path string) error {
	if runtime.GOOS == "windows" {
		return nil // It cannot flush a directory that is open for reading.
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return cmp.Or(dir.Sync(), dir.Close())
}

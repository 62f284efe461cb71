package secret_test

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"rouse/fault"
	"rouse/runtime/secret"
)

const (
	// testKey is the bytes 0 to 31.
	testKey = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="
	purpose = "provider.key"
)

func open(t *testing.T, dir, key string) *secret.Box {
	t.Helper()
	box, err := secret.Open(dir, key)
	require.NoError(t, err)
	return box
}

func assertUnseals(t *testing.T, box *secret.Box, sealed []byte, want string) {
	t.Helper()
	plain, err := box.Unseal(sealed, purpose)
	require.NoError(t, err)
	assert.Equal(t, want, string(plain))
}

// The vector was made with Node's crypto module.
func TestSealedFormIsFixed(t *testing.T) {
	sealed, err := hex.DecodeString("01" + "a0a1a2a3a4a5a6a7a8a9aaab" + "826d11403ce669da1b" + "d3d256cef7f9f5cffcf4cf02a10961fb")
	require.NoError(t, err)
	assertUnseals(t, open(t, t.TempDir(), testKey), sealed, "dummy-key")

	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "secret.key"), []byte(testKey+"\r\n"), 0o600))
	assertUnseals(t, open(t, dir, ""), sealed, "dummy-key")
}

func TestSealingNeverRepeatsItself(t *testing.T) {
	box := open(t, t.TempDir(), testKey)
	for _, plain := range []string{"", "dummy-key"} {
		sealed := box.Seal([]byte(plain), purpose)
		assert.NotEqual(t, sealed, box.Seal([]byte(plain), purpose))
		assertUnseals(t, box, sealed, plain)
	}
}

func TestAnyChangeMakesASecretUnreadable(t *testing.T) {
	box := open(t, t.TempDir(), testKey)
	sealed := box.Seal([]byte("dummy-key"), purpose)
	refused := func(_ []byte, err error) {
		t.Helper()
		assert.Equal(t, fault.SecretUnreadable, fault.CodeOf(err))
		assert.ErrorContains(t, err, "set the secret again")
	}
	refused(box.Unseal(sealed, "another"))
	refused(open(t, t.TempDir(), "").Unseal(sealed, purpose))
	for i := range sealed {
		changed := slices.Clone(sealed)
		changed[i] ^= 1
		refused(box.Unseal(changed, purpose))
		refused(box.Unseal(sealed[:i], purpose))
	}
}

func TestKeyFromTheEnvironmentNeedsNoFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	sealed := open(t, dir, " "+testKey+"\n").Seal([]byte("a"), purpose)
	assertUnseals(t, open(t, dir, testKey), sealed, "a")
	assert.NoDirExists(t, dir)
}

func TestBadKeyInTheEnvironmentIsRefusedAndNotShown(t *testing.T) {
	for _, key := range []string{"\n", "not-base64!", testKey[:40], "AAAA" + testKey} {
		_, err := secret.Open(t.TempDir(), key)
		require.ErrorContains(t, err, "ROUSE_SECRET_KEY must be 32 bytes")
		assert.Equal(t, fault.BadInput, fault.CodeOf(err))
		assert.NotContains(t, err.Error(), key)
	}
}

func TestServersStartingTogetherShareOnePrivateKeyFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	boxes := make([]*secret.Box, 8)
	var starts errgroup.Group
	for i := range boxes {
		starts.Go(func() (err error) {
			boxes[i], err = secret.Open(dir, "")
			return err
		})
	}
	require.NoError(t, starts.Wait())
	for _, box := range boxes {
		assertUnseals(t, open(t, dir, ""), box.Seal([]byte("a"), purpose), "a")
	}
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 1)
	info, err := os.Stat(filepath.Join(dir, "secret.key"))
	require.NoError(t, err)
	if runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}
}

func TestDamagedKeyFileIsNamedAndKept(t *testing.T) {
	for _, content := range []string{"", testKey[:20]} {
		path := filepath.Join(t.TempDir(), "secret.key")
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		_, err := secret.Open(filepath.Dir(path), "")
		assert.ErrorContains(t, err, path)
		assert.Equal(t, fault.SecretUnreadable, fault.CodeOf(err))
		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, content, string(kept))
	}
}

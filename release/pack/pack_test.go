package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// describeTarget stands in for the compiler. .ci/release runs an archive of the real program.
func describeTarget(t target, program string) ([]byte, error) {
	return []byte("the notices for " + t.system), os.WriteFile(program, fmt.Append(nil, t), 0o600)
}

func newSource(t *testing.T) string {
	source := t.TempDir()
	for _, name := range []string{"LICENSE", "README.md"} {
		require.NoError(t, os.WriteFile(filepath.Join(source, name), []byte("the "+name), 0o600))
	}
	return source
}

func line(t *testing.T, name string, mode fs.FileMode, content io.Reader) string {
	text, err := io.ReadAll(content)
	require.NoError(t, err)
	return fmt.Sprintf("%s %o %s", name, mode, text)
}

func listTarball(t *testing.T, content []byte) (lines []string) {
	unpacked, err := gzip.NewReader(bytes.NewReader(content))
	require.NoError(t, err)
	for archive := tar.NewReader(unpacked); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return lines
		}
		require.NoError(t, err)
		lines = append(lines, line(t, header.Name, header.FileInfo().Mode(), archive))
	}
}

func listZip(t *testing.T, content []byte) (lines []string) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	for _, file := range archive.File {
		opened, err := file.Open()
		require.NoError(t, err)
		lines = append(lines, line(t, file.Name, file.Mode(), opened))
	}
	return lines
}

func TestEachPlatformGetsItsKindOfArchiveAndAChecksum(t *testing.T) {
	source, out := newSource(t), filepath.Join(t.TempDir(), "dist")
	require.NoError(t, pack(source, out, "0.9.0", []string{"linux/amd64"}, describeTarget))

	require.NoError(t, pack(source, out, "1.0.0", []string{"darwin/arm64", "windows/amd64"}, describeTarget))

	read := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(out, name))
		require.NoError(t, err)
		return content
	}
	mac, windows := read("rouse_1.0.0_darwin_arm64.tar.gz"), read("rouse_1.0.0_windows_amd64.zip")
	assert.Equal(t, []string{
		"rouse_1.0.0_darwin_arm64/rouse 755 {1.0.0 darwin arm64}",
		"rouse_1.0.0_darwin_arm64/LICENSE 644 the LICENSE",
		"rouse_1.0.0_darwin_arm64/README.md 644 the README.md",
		"rouse_1.0.0_darwin_arm64/THIRD_PARTY_NOTICES 644 the notices for darwin",
	}, listTarball(t, mac))
	assert.Equal(t, []string{
		"rouse_1.0.0_windows_amd64/rouse.exe 755 {1.0.0 windows amd64}",
		"rouse_1.0.0_windows_amd64/LICENSE 644 the LICENSE",
		"rouse_1.0.0_windows_amd64/README.md 644 the README.md",
		"rouse_1.0.0_windows_amd64/THIRD_PARTY_NOTICES 644 the notices for windows",
	}, listZip(t, windows))
	assert.Equal(t, fmt.Sprintf("%x  rouse_1.0.0_darwin_arm64.tar.gz\n%x  rouse_1.0.0_windows_amd64.zip\n", sha256.Sum256(mac), sha256.Sum256(windows)),
		string(read("SHA256SUMS")))
	left, err := os.ReadDir(out)
	require.NoError(t, err)
	assert.Len(t, left, 3, "neither an earlier release nor a scratch file")
}

func TestAFailureLeavesNoChecksums(t *testing.T) {
	source, out := newSource(t), filepath.Join(t.TempDir(), "dist")
	linux := []string{"linux/amd64"}

	assert.ErrorContains(t, pack(source, out, "../1", linux, describeTarget), `version "../1"`)
	assert.ErrorContains(t, pack(source, out, "1.0.0", []string{"linux"}, describeTarget), `platform "linux"`)
	assert.ErrorContains(t, pack(source, out, "1.0.0", nil, describeTarget), "at least one platform")
	assert.ErrorContains(t, pack(t.TempDir(), out, "1.0.0", linux, describeTarget), "LICENSE")
	assert.ErrorIs(t, pack(source, out, "1.0.0", linux, func(target, string) ([]byte, error) { return nil, io.ErrClosedPipe }), io.ErrClosedPipe)
	assert.NoFileExists(t, filepath.Join(out, "SHA256SUMS"))
}

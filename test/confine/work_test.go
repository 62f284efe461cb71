package confine

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
	"rouse/test/need"
	"rouse/test/rig"
)

func TestGoTestWorksWithAToolchainUnderTheHome(t *testing.T) {
	t.Parallel()
	printed, err := exec.Command(need.Program(t, "go"), "env", "GOROOT").Output()
	require.NoError(t, err)
	goRoot, home := strings.TrimSpace(string(printed)), t.TempDir()
	gittest.Write(t, home, map[string]string{"notes.txt": "private"})
	// Only the program is copied. The rest of the toolchain is too large for that.
	bin := filepath.Join(home, "sdk", "bin")
	require.NoError(t, os.MkdirAll(bin, 0o700))
	copyFile(t, filepath.Join(goRoot, "bin", "go"), filepath.Join(bin, "go"))
	require.NoError(t, os.Chmod(filepath.Join(bin, "go"), 0o700))

	c := newCrew(confined(t, rig.Options{Env: map[string]string{"HOME": home}, Flags: []string{
		"--sandbox-path", filepath.Dir(bin), "--sandbox-path", goRoot, "--agent-env", "PATH=" + bin + ":/usr/bin:/bin", "--agent-env", "GOROOT=" + goRoot,
	}}).Client)
	gittest.Commit(t, c.Source, map[string]string{
		"go.mod":      "module app\n",
		"app_test.go": "package app\n\nimport \"testing\"\n\nfunc TestTempDir(t *testing.T) { t.TempDir() }\n",
	})
	run := c.begin()
	assert.Equal(t, filepath.Join(bin, "go"), run.does("command -v go"))
	run.cannot("cat " + home + "/notes.txt")
	// The cache is cold, and these flags halve the time that filling it takes.
	assert.Contains(t, run.does("go test -v -vet=off -gcflags='all=-N -l -dwarf=false' ."), "--- PASS: TestTempDir")
	assert.Empty(t, run.end().Of("SandboxViolationEvent"))
}

func TestNpmInstallsThroughTheProxy(t *testing.T) {
	t.Parallel()
	need.Program(t, "npm")
	node, err := filepath.EvalSymlinks(need.Program(t, "node"))
	require.NoError(t, err)
	var tarball bytes.Buffer
	zipped := gzip.NewWriter(&tarball)
	archive := tar.NewWriter(zipped)
	require.NoError(t, archive.AddFS(fstest.MapFS{
		"package/package.json": {Mode: 0o644, Data: []byte(`{"name": "tiny", "version": "1.0.0", "main": "data.json"}`)},
		"package/data.json":    {Mode: 0o644, Data: []byte(`"installed"`)},
	}))
	require.NoError(t, archive.Close())
	require.NoError(t, zipped.Close())
	registry := listen(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("Proxy-Authorization"))
		if r.URL.Path == "/tiny.tgz" {
			_, _ = w.Write(tarball.Bytes())
			return
		}
		_, _ = io.WriteString(w, `{"name": "tiny", "dist-tags": {"latest": "1.0.0"}, "versions": {
			"1.0.0": {"name": "tiny", "version": "1.0.0", "dist": {"tarball": "http://registry.test/tiny.tgz"}}}}`)
	})

	c := newCrew(confined(t, rig.Options{
		Flags:  []string{"--allow-host", "registry.test", "--sandbox-path", filepath.Dir(filepath.Dir(node))},
		Hosts:  map[string]string{"registry.test": "203.0.113.1"},
		Routes: map[string]string{"203.0.113.1:80": registry.Listener.Addr().String()},
	}).Client)
	gittest.Commit(t, c.Source, map[string]string{"package.json": "{}", ".npmrc": "registry=http://registry.test\naudit=false\nupdate-notifier=false\n"})
	run := c.begin()
	run.does("npm install tiny")
	assert.Equal(t, "installed", run.does(`node -p 'require("tiny")'`))
	assert.Empty(t, run.end().Of("SandboxViolationEvent"))
}

//go:build unix

package seatbelt

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/internal/view"
	"rouse/runtime/sandbox/sandboxtest"
)

func TestMain(m *testing.M) { sandboxtest.Main(m) }

func TestConformance(t *testing.T) {
	if runtime.GOOS != "darwin" {
		t.Skip("Seatbelt runs only on macOS")
	}
	backend, err := New()
	require.NoError(t, err)
	sandboxtest.Run(t, backend)
}

func TestMissingProgramIsNamed(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("macOS always has sandbox-exec")
	}
	_, err := New()
	assert.ErrorContains(t, err, "sandbox-exec is missing")
	assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err))
}

func TestProfileGivesLongerPathsTheLastWord(t *testing.T) {
	p := newProfile(view.View{
		Rules: []view.Rule{
			{Path: "/opt", Access: view.ReadOnly},
			{Path: "/opt/data", Access: view.Hidden},
			{Path: "/opt/data/work", Access: view.Writable},
			{Path: "/secret", Access: view.Hidden},
		},
		Links: []view.Link{{Path: "/data", Target: "opt/data"}},
	}, 4321)
	text, found := strings.CutPrefix(p.text.String(), baseProfile)
	require.True(t, found)
	for _, parameter := range p.parameters {
		name, path, _ := strings.Cut(parameter, "=")
		text = strings.ReplaceAll(text, `(param "`+name+`")`, path)
	}
	assert.Equal(t, `(allow network-outbound (remote tcp "localhost:4321"))
(allow file-read* file-map-executable (subpath /opt))
(deny file-write* (subpath /opt))
(deny file-read* file-map-executable (subpath /opt/data))
(deny file-write* (subpath /opt/data))
(allow file-read* file-map-executable (subpath /opt/data/work))
(allow file-write* (subpath /opt/data/work))
(deny file-read* file-map-executable (subpath /secret))
(deny file-write* (subpath /secret))
(deny file-write-unlink (literal /data))
(deny file-write-unlink (literal /opt))
(deny file-write-unlink (literal /opt/data))
(deny file-write-unlink (literal /opt/data/work))
(deny file-write-unlink (literal /secret))
(allow file-read-metadata (literal /data))
(allow file-read-metadata (literal /opt))
(allow file-read-metadata (literal /opt/data))
(allow file-read-metadata (literal /opt/data/work))
`, text)
}

func TestCommandDeniesByDefaultAndKeepsPathsOutOfTheProfile(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	dir := filepath.Join(root, `x")) (allow default) ;`)
	require.NoError(t, os.Mkdir(dir, 0o700))
	var cmd exec.Cmd
	require.NoError(t, launcher{sandbox.Spec{Writable: []string{dir}}, 4321}.Prepare(&cmd))

	require.Equal(t, []string{program, "-p"}, cmd.Args[:2])
	text, rest := cmd.Args[2], strings.Join(cmd.Args[3:], "\n")+"\n"
	assert.True(t, strings.HasPrefix(text, "(version 1)\n(deny default)\n"))
	assert.NotContains(t, text, "allow default")
	assert.Equal(t, 1, strings.Count(text, "network"))
	assert.Equal(t, strings.Count(text, "("), strings.Count(text, ")"))
	assert.Contains(t, rest, "="+dir+"\n")
	for _, use := range regexp.MustCompile(`\(param "(\w+)"\)`).FindAllStringSubmatch(text, -1) {
		assert.Contains(t, rest, "-D\n"+use[1]+"=/")
	}
}

func TestRefusedProfileNamesTheRemedy(t *testing.T) {
	const refusal = "sandbox-exec: sandbox_apply: Operation not permitted"
	assert.Contains(t, launcher{}.Explain(refusal), "start the server outside any other")
	assert.Equal(t, "killed", launcher{}.Explain("killed"))
}

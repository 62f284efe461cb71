//go:build unix

package adapter_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/adapter"
)

// install writes executable files into a new directory, whose path has no link in it.
func install(t *testing.T, files map[string]string) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o700))
	}
	return root
}

func TestLocateResolvesAnNpmScriptAndItsInterpreter(t *testing.T) {
	for shebang, flags := range map[string][]string{
		"#!/usr/bin/env node\n":                  nil,
		"#! /usr/bin/env\tnode\r\n":              nil,
		"#!/usr/bin/env -S node --no-warnings\n": {"--no-warnings"},
	} {
		root := install(t, map[string]string{"bin/node": "binary", "lib/node_modules/agent/node_modules/cli/main.js": shebang})
		script := root + "/lib/node_modules/agent/node_modules/cli/main.js"
		require.NoError(t, os.Symlink(script, root+"/bin/agent"))
		program, err := adapter.Locate([]string{"agent", "--acp"}, "/no/such/dir:"+root+"/bin")
		require.NoError(t, err)
		assert.Equal(t, adapter.Program{
			Path: root + "/bin/node", Args: append(flags, script, "--acp"), Files: []string{root + "/bin/node", root + "/lib/node_modules"},
		}, program, shebang)
	}
}

func TestLocateListsFileArgumentsButNoDirectory(t *testing.T) {
	root := install(t, map[string]string{"agent": "binary", "agent.json": "{}"})
	program, err := adapter.Locate([]string{root + "/agent", root + "/agent.json", root, "acp"}, "")
	require.NoError(t, err)
	assert.Equal(t, []string{root + "/agent", root + "/agent.json"}, program.Files)
}

func TestLocateReportsWhatIsMissing(t *testing.T) {
	root := install(t, map[string]string{"bin/agent": "#!/usr/bin/env absent\n", "bin/plain": "binary", "bin/data": ""})
	require.NoError(t, os.Chmod(root+"/bin/data", 0o600))
	t.Chdir(root)
	for _, test := range []struct{ command, searchPath, named string }{
		{"other", root + "/bin", "other"},
		{"agent", root + "/bin", "absent"},
		{"data", root + "/bin", "data"},
		{"plain", "bin", "plain"},
		{root + "/bin", "", "bin"},
	} {
		_, err := adapter.Locate([]string{test.command}, test.searchPath)
		assert.Equal(t, fault.AdapterMissing, fault.CodeOf(err), test.command)
		assert.ErrorContains(t, err, test.named)
	}
}

func TestVersionIsTheFirstLineFromAnEmptyHome(t *testing.T) {
	t.Setenv("SERVER_SECRET", "leaked")
	program := adapter.Program{Path: "/bin/sh", Args: []string{"-c", `printf '\n1.2 %s%s%s\r\nmore\n' "$0" "$SERVER_SECRET" "$(ls -A "$HOME")"`}}
	version, err := program.Version(t.Context(), "/usr/bin:/bin")
	require.NoError(t, err)
	assert.Equal(t, "1.2 --version", version)
}

func TestAFailedVersionSaysWhy(t *testing.T) {
	_, err := adapter.Program{Path: "/bin/sh", Args: []string{"-c", "echo needs a newer node >&2; exit 1"}}.Version(t.Context(), "")
	assert.Equal(t, fault.AdapterFailed, fault.CodeOf(err))
	assert.ErrorContains(t, err, "needs a newer node")
}

//go:build unix

package files_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/runtime/tool"
)

func (f fixture) link(name, target string) { require.NoError(f, os.Symlink(target, f.path(name))) }

func (f fixture) mode(name string) fs.FileMode {
	info, err := os.Lstat(f.path(name))
	require.NoError(f, err)
	return info.Mode()
}

func callsOn(path string) map[string]args {
	return map[string]args{
		"read":        {"path": path},
		"write":       {"path": path, "content": "x"},
		"edit":        {"path": path, "old_text": "secret", "new_text": "x"},
		"apply_patch": envelope("*** Update File: " + path + "\n-secret\n+x\n"),
		"search":      {"path": path, "pattern": "secret"},
	}
}

func TestPathsCannotLeaveTheWorkingRoot(t *testing.T) {
	f := setUp(t, contents{"../../root2/file": "secret\n", "mine": "x\n"})
	outside := f.path("../../root2/file")
	f.link("file", outside)
	f.link("dir", "../../root2")
	f.link("dangling", "../../root2/new")
	for path, target := range map[string]string{
		"../../root2/file": outside, outside: outside, "file": outside, "dir/file": outside,
		"dir/../root2/file": outside, "missing/../dir/file": outside, "dangling": f.path("../../root2/new"),
	} {
		for name, a := range callsOn(path) {
			result := f.call(name, a)
			assert.True(t, result.IsError, name, path)
			assert.Contains(t, result.Refused, path, name)
			intent := f.tools[name].Intent(f.encode(a))
			assert.Equal(t, []string{target}, append(intent.Reads, intent.Writes...), name)
		}
	}
	assert.NotEmpty(t, f.call("find", args{"pattern": "dir/*"}).Refused)
	assert.NotEmpty(t, f.call("apply_patch", envelope("*** Delete File: dir/file\n")).Refused)
	assert.NotEmpty(t, f.call("apply_patch", envelope("*** Update File: mine\n*** Move to: dir/new\n")).Refused)
	assert.Equal(t, "No matches.\n", f.ok("search", args{"pattern": "secret"}))
	assert.Equal(t, "secret\n", f.get("../../root2/file"))
	assert.NoFileExists(t, f.path("../../root2/new"))
}

func TestChangesKeepLinksAndModes(t *testing.T) {
	f := setUp(t, contents{"../other/script": "secret\n"})
	require.NoError(t, os.Chmod(f.path("../other/script"), 0o751))
	f.link("link", f.path("../other/script"))
	for _, name := range []string{"write", "edit", "apply_patch"} {
		f.put(contents{"link": "secret\n"})
		f.ok(name, callsOn("link")[name])
		assert.Equal(t, "x", f.get("../other/script")[:1])
		assert.Equal(t, fs.FileMode(0o751), f.mode("../other/script"))
		assert.Equal(t, fs.ModeSymlink, f.mode("link").Type())
	}

	patch := envelope("*** Delete File: link\n*** Update File: ../other/script\n*** Move to: moved\n")
	assert.Equal(t, tool.Intent{
		Writes: []string{f.path("moved")}, Deletes: []string{f.path("link"), filepath.Join(f.root, "other/script")},
	}, f.tools["apply_patch"].Intent(f.encode(patch)))
	f.ok("apply_patch", patch)
	assert.Equal(t, fs.FileMode(0o751), f.mode("moved"))

	f.ok("apply_patch", args{"patch": "diff --git a/moved b/moved\nold mode 100755\nnew mode 100644\n"})
	assert.Equal(t, fs.FileMode(0o644), f.mode("moved"))
}

func TestPipesAndLinkLoopsNeverHangACall(t *testing.T) {
	f := setUp(t, contents{"file": "secret"})
	require.NoError(t, syscall.Mkfifo(f.path(".gitignore"), 0o644))
	f.link("loop", "loop")
	for name := range callsOn("") {
		f.fails(name, callsOn(".gitignore")[name], "not a regular file")
		f.fails(name, callsOn("loop")[name], "too many levels")
	}
	assert.Equal(t, "file:1:secret\n", f.ok("search", args{"pattern": "secret"}))
}

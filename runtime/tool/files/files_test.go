package files_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/runtime/tool"
	"rouse/runtime/tool/files"
	"rouse/test/need"
)

type (
	args     map[string]any
	contents map[string]string
)

// fixture is a working root whose working directory is its "repo".
type fixture struct {
	*testing.T
	root, dir string
	tools     map[string]tool.Tool
}

func setUp(t *testing.T, initial contents) fixture {
	top, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	f := fixture{T: t, root: filepath.Join(top, "root"), dir: filepath.Join(top, "root", "repo"), tools: map[string]tool.Tool{}}
	require.NoError(t, os.MkdirAll(f.dir, 0o755))
	f.put(initial)
	for _, made := range files.Tools(f.root, f.dir) {
		f.tools[made.Name] = made
	}
	return f
}

func (f fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f fixture) put(all contents) {
	for name, content := range all {
		require.NoError(f, os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
		require.NoError(f, os.WriteFile(f.path(name), []byte(content), 0o644))
	}
}

func (f fixture) get(name string) string {
	content, err := os.ReadFile(f.path(name))
	require.NoError(f, err)
	return string(content)
}

func (f fixture) snapshot() contents {
	all := contents{}
	require.NoError(f, fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		if err == nil && entry.Type().IsRegular() {
			all[name] = f.get(name)
		}
		return err
	}))
	return all
}

func (f fixture) encode(a args) json.RawMessage {
	raw, err := json.Marshal(a)
	require.NoError(f, err)
	return raw
}

func (f fixture) call(name string, a args) tool.Result {
	return f.tools[name].Run(f.Context(), f.encode(a), nil)
}

func (f fixture) ok(name string, a args) string {
	f.Helper()
	result := f.call(name, a)
	require.False(f, result.IsError, result.Output)
	return result.Output
}

func (f fixture) fails(name string, a args, want string) {
	f.Helper()
	result := f.call(name, a)
	assert.True(f, result.IsError, result.Output)
	assert.Contains(f, result.Output, want)
	assert.Empty(f, result.Refused)
}

func (f fixture) git(arguments ...string) string {
	cmd := exec.Command(need.Program(f, "git"), arguments...)
	cmd.Dir, cmd.Env = f.dir, []string{"HOME=" + f.root, "GIT_CONFIG_NOSYSTEM=1"}
	output, err := cmd.Output()
	require.NoError(f, err)
	return string(output)
}

func envelope(body string) args { return args{"patch": "*** Begin Patch\n" + body + "*** End Patch\n"} }

func TestToolsDeclareTheirRequiredArguments(t *testing.T) {
	got := map[string]string{}
	for name, made := range setUp(t, nil).tools {
		var schema struct{ Required []string }
		require.NoError(t, json.Unmarshal(made.Schema, &schema))
		got[name] = fmt.Sprint(schema.Required, made.ReadOnly)
	}
	assert.Equal(t, map[string]string{
		"read": "[path] true", "search": "[pattern] true", "find": "[pattern] true", "search_files": "[query] true",
		"write": "[path content] false", "edit": "[path old_text new_text] false", "apply_patch": "[patch] false",
	}, got)
}

func TestReadComesInPages(t *testing.T) {
	f := setUp(t, contents{"a": "\uFEFFone\r\ntwo\nthree", "empty": "", "d/e/f": "", "d/g": ""})
	assert.Equal(t, "1\tone\n2\ttwo\n3\tthree\n", f.ok("read", args{"path": f.path("a")}))
	assert.Equal(t, "2\ttwo\n[Lines 2-2 of 3. Continue with offset=3.]\n", f.ok("read", args{"path": "a", "offset": 2, "limit": 1}))
	assert.Equal(t, "[The file is empty.]", f.ok("read", args{"path": "empty"}))
	assert.Equal(t, "[d is a directory. Entries: 2.]\n1\te/\n2\tg\n", f.ok("read", args{"path": "d"}))
	f.fails("read", args{"path": "a", "offset": 4}, "past the last line, 3")
	f.fails("read", args{"path": "a", "limit": -1}, "negative")
	f.fails("read", args{"path": "missing"}, "missing: ")
}

func TestFollowingReadsNotesShowsEveryCharacter(t *testing.T) {
	content := strings.Repeat("short\n", 2500) + strings.Repeat("é世\xff", 20_000) + "\n" + strings.Repeat(strings.Repeat("x", 900)+"\n", 100)
	f := setUp(t, contents{"a": content})
	var got strings.Builder
	for offset, column := 1, 1; offset > 0; {
		output := f.ok("read", args{"path": "a", "offset": offset, "column": column})
		offset, column = 0, 1
		for line := range strings.Lines(output) {
			if _, note, ok := strings.Cut(line, "Continue with "); ok {
				_, _ = fmt.Sscanf(note, "offset=%d column=%d", &offset, &column)
			} else if _, text, ok := strings.Cut(line, "\t"); ok {
				if strings.Contains(output, "is cut.") {
					text = strings.TrimSuffix(text, "\n")
				}
				got.WriteString(text)
			}
		}
	}
	assert.True(t, tool.Clean(content) == got.String())
}

func TestFilesThatAreNotTextAreNamedAsSuch(t *testing.T) {
	f := setUp(t, contents{"binary": "a\x00b", "little": "\xff\xfea\x00", "big": "\xfe\xff\x00a", "huge": strings.Repeat("a", 9000)})
	require.NoError(t, os.Truncate(f.path("huge"), 33<<20))
	for name, cause := range map[string]string{"binary": "binary file", "little": "UTF-16", "big": "UTF-16", "huge": "limit of 32 MiB"} {
		f.fails("read", args{"path": name}, cause)
		f.fails("search", args{"path": name, "pattern": "a"}, cause)
		f.fails("edit", args{"path": name, "old_text": "a", "new_text": "b"}, cause)
		f.fails("apply_patch", envelope("*** Update File: "+name+"\n-a\n+b\n"), cause)
	}
	assert.Contains(t, f.ok("search", args{"pattern": "a"}), "Paths skipped: 3. The first is big: is encoded as UTF-16")
}

func TestWriteMakesParentsAndNeedsContent(t *testing.T) {
	f := setUp(t, nil)
	f.ok("write", args{"path": "a/b/c", "content": "one\r\n"})
	f.ok("write", args{"path": "empty", "content": ""})
	f.fails("write", args{"path": "a/b/c"}, `"content"`)
	f.fails("write", args{"path": "a/b/c", "content": nil}, `"content"`)
	f.fails("write", args{"path": "a/b", "content": "x"}, "is a directory")
	f.fails("write", args{"path": "new/", "content": "x"}, "names a directory")
	assert.Equal(t, contents{"a/b/c": "one\r\n", "empty": ""}, f.snapshot())
}

func TestCancelledCallChangesNothing(t *testing.T) {
	f := setUp(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.True(t, f.tools["write"].Run(ctx, f.encode(args{"path": "a", "content": "x"}), nil).IsError)
	assert.Empty(t, f.snapshot())
}

func TestSearchGivesPathLineAndText(t *testing.T) {
	f := setUp(t, contents{
		"a.go": "\uFEFFhit\r\n2\r\n3\r\n4\r\n5\r\nHIT\r\n", "sub/b.txt": "caf\xe9 hit", "binary": "hit\x00", ".git/config": "hit",
		"long": strings.Repeat("é", 50_000) + "needle" + strings.Repeat("é", 50_000), "many": strings.Repeat("row\n", 600),
	})
	assert.Equal(t, "a.go:1:hit\nsub/b.txt:1:caf\uFFFD hit\n", f.ok("search", args{"pattern": "hit$"}))
	assert.Equal(t, "a.go:1:hit\na.go-2-2\na.go-5-5\na.go:6:HIT\n",
		f.ok("search", args{"pattern": "^hit", "ignore_case": true, "context": 1, "glob": "*.go"}))
	assert.Equal(t, "No matches.\n", f.ok("search", args{"pattern": "HIT", "path": "sub"}))
	assert.Regexp(t, `^long:1:\[\.\.\.\]é{1,99}needleé{1,250}\[\.\.\.\]\n$`, f.ok("search", args{"pattern": "needle"}))
	assert.Contains(t, f.ok("search", args{"pattern": "row"}), "many:500:row\n[There are more matches.")
	f.fails("search", args{"pattern": "f("}, "missing closing )")
	f.fails("search", args{"pattern": "a", "path": "nowhere"}, "nowhere: ")
}

func TestFindMatchesGlobs(t *testing.T) {
	f := setUp(t, contents{"a.go": "", "src/b.go": "", "src/deep/c.go": "", "src/d.png": "\x00", "../other/e.go": ""})
	for pattern, want := range map[string]string{
		"*.go":                "a.go src/b.go src/deep/c.go",
		"./*.go":              "a.go",
		"src/*.{go,png}":      "src/b.go src/d.png",
		"**/deep/*":           "src/deep/c.go",
		"deep":                "src/deep/",
		"../other/*":          "../other/e.go",
		f.path("src/**/*.go"): "src/b.go src/deep/c.go",
	} {
		assert.Equal(t, strings.Fields(want), strings.Fields(f.ok("find", args{"pattern": pattern})), pattern)
	}
	assert.Equal(t, "src/deep/c.go\n", f.ok("find", args{"pattern": "deep/*", "path": "src"}))
	f.fails("find", args{"pattern": "[a"}, "not a valid glob")
	f.fails("find", args{"pattern": strings.Repeat("{a,b}", 30)}, "limited")
}

func TestSearchFilesRanksNamesAboveDirectories(t *testing.T) {
	f := setUp(t, contents{"user/index.go": "", "z/User.go": "", "user_service.go": "", "un_sorted_rows.go": "", "u/s/e/r.go": "", "main.go": ""})
	assert.Equal(t, "z/User.go\nuser_service.go\nuser/index.go\nun_sorted_rows.go\nu/s/e/r.go\n", f.ok("search_files", args{"query": "user"}))
	assert.Equal(t, "user_service.go\n", f.ok("search_files", args{"query": "svc usr"}))
	f.fails("search_files", args{"query": " "}, "query")
}

func TestSearchesIgnoreWhatGitIgnores(t *testing.T) {
	f := setUp(t, contents{
		".gitignore":     "\uFEFF# note\r\n*.log  \r\n!keep.log\r\n/top\nbuild/\ndoc/**/*.pdf\ncache/**\n!cache/kept\n{a,b}\n\\#hash\n[!x]y\n!build/in\n[\n",
		"sub/.gitignore": "!sub.log\n/local\n",
	})
	f.git("init", "-q")
	f.put(contents{".git/info/exclude": "private\n", "../.gitignore": "*\n"})
	for name := range strings.FieldsSeq(`x.log keep.log top sub/top build/in sub/build doc/a.pdf doc/x/y/b.pdf sub/doc/c.pdf cache/gone
		cache/kept a {a,b} #hash xy zy sub/sub.log sub/x.log sub/local sub/more/local local private`) {
		f.put(contents{name: "x"})
	}
	for _, path := range []string{".", "sub"} {
		got := slices.DeleteFunc(strings.Fields(f.ok("find", args{"pattern": "*", "path": path})),
			func(name string) bool { return strings.HasSuffix(name, "/") })
		assert.ElementsMatch(t, strings.Fields(f.git("ls-files", "--others", "--exclude-standard", path)), got)
	}
	assert.Equal(t, "build/in:1:x\n", f.ok("search", args{"pattern": "x", "path": "build"}), "a path given by name is searched")
}

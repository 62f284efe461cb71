package files_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPatchMadeByGitApplies(t *testing.T) {
	moved, repeated := "1\n2\n3\n4\n5\n6\n7\n8\n", strings.Repeat("same\n", 20)
	before := contents{
		"old name": moved + "9\n", "gone": "bye\n", "blob": "\x00\x01", "gains": "a", "loses": "b\n", "naïve": "x\n",
		"windows": "\uFEFFa\r\nb\r\n", "repeats": repeated + repeated, "sql": "-- one\nselect\n", "last": "k\n-- a\n" + repeated + "z\n",
	}
	after := contents{
		"dir/new name": moved + "nine\n", "added": "hi\n\n", "an empty": "", "gains": "a\n", "loses": "b", "naïve": "y\n",
		"windows": "\uFEFFA\r\nb\r\nc\r\n", "repeats": repeated + "mid\n" + repeated, "sql": "++ two\nselect\n", "last": "k\n++ b\n" + repeated + "y\n",
	}
	source := setUp(t, before)
	source.git("init", "-q")
	source.git("add", ".")
	tree := strings.TrimSpace(source.git("write-tree"))
	source.git("rm", "-qrf", ".")
	source.put(after)
	source.git("add", ".")
	for _, context := range []string{"-U3", "-U0"} {
		f := setUp(t, before)
		f.ok("apply_patch", args{"patch": source.git("diff", "--cached", "-M", context, tree)})
		assert.Equal(t, after, f.snapshot(), context)
	}
}

func TestPatchesAsModelsWriteThemApply(t *testing.T) {
	const before, second = "one:\n  x\n\ntwo:\n  x\nend \n", "one:\n  x\n\ntwo:\n  y\nend \n"
	for name, c := range map[string]struct{ patch, after string }{
		"wrong numbers":      {"--- a/f\n+++ b/f\n@@ -90,1 +7,44 @@\n two:\n-  x\n+  y\n", second},
		"nearest number":     {"--- f\t2020-01-01\n+++ f\t2020-01-02\n@@ -6 +6 @@\n-  x\n+  y", second},
		"no numbers, fenced": {"```diff\n--- f\n+++ f\n@@ ... @@\n   x\n\n two:\n-  x\n+  y\n\n```\n", second},
		"trailing space":     {"--- f\r\n+++ f\r\n@@\r\n-  x\r\n+  y\r\n end\r\n", second},
		"anchor":             {"*** Begin Patch\n*** Update File: f\n@@ two:\n-  x\n+  y\n*** End Patch", second},
		"end of file":        {"*** Begin Patch\n*** Update File: f\n@@\n-  x\n+  y\n*** End of File\n*** End Patch", second},
		"append":             {"*** Begin Patch\n*** Update File: f\n@@\n+more\n*** End Patch", before + "more\n"},
		"out of order":       {"--- f\n+++ f\n@@\n-two:\n+2:\n@@\n-one:\n+1:\n", "1:\n  x\n\n2:\n  x\nend \n"},
		"file named twice":   {"--- f\n+++ f\n@@\n-two:\n+2:\n--- f\n+++ f\n@@\n-2:\n+3:\n", "one:\n  x\n\n3:\n  x\nend \n"},
		"delete, then add":   {"*** Begin Patch\n*** Delete File: f\n*** Add File: f\n+a\n\n+b\n*** End Patch", "a\n\nb\n"},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, contents{"f": before})
			f.ok("apply_patch", args{"patch": c.patch})
			assert.Equal(t, contents{"f": c.after}, f.snapshot())
		})
	}
}

func TestFailedPatchChangesNothing(t *testing.T) {
	const sound = "*** Update File: a\n-a\n+A\n*** Delete File: b\n*** Add File: new/deep/c\n+c\n"
	before := contents{"a": "a\n", "b": "b\n", "f": "x\nmiddle\nx\n", "dir/g": ""}
	for faulty, want := range map[string]string{
		"*** Update File: f\n middle\n-y\n":                 "f: hunk 1 does not match",
		"*** Update File: f\n-x\n":                          "lines 1 and 3",
		"*** Update File: f\n@@\n-middle\n@@\n-middle\n":    "two hunks change line 2",
		"*** Update File: f\n@@ absent\n+y\n":               "@@ line is not in the file",
		"*** Update File: f\nmiddle\n":                      "line 9 of the patch",
		"*** Update File: f\n":                              "no hunk",
		"*** Update File: f\n*** Move to: a\n":              "already exists",
		"*** Add File: f\n+y\n":                             "already exists",
		"*** Delete File: missing\n":                        "does not exist",
		"*** Delete File: dir\n":                            "is a directory",
		"*** Add File: both\n+1\n*** Add File: both/x\n+\n": "both: is a directory",
	} {
		f := setUp(t, before)
		f.fails("apply_patch", envelope(sound+faulty), want)
		assert.Equal(t, before, f.snapshot(), faulty)
		entries, err := os.ReadDir(f.dir)
		require.NoError(t, err)
		assert.Len(t, entries, len(before), faulty)
	}
}

func TestTextThatIsNoUsablePatchIsRefused(t *testing.T) {
	f := setUp(t, contents{"f": "a\n"})
	for patch, want := range map[string]string{
		"":                      "names no file",
		"@@ -1 +1 @@\n-a\n+b\n": "must follow",
		"*** Begin Patch\n*** Update File: f\n-a\n":                         "cut short",
		"diff --git a/f b/f\nindex 1..2\nBinary files a/f and b/f differ\n": "not supported",
		"diff --git a/l b/l\nnew file mode 120000\n":                        "not that of a regular file",
		strings.Repeat("x", 5<<20):                                          "limited to 4 MiB",
	} {
		f.fails("apply_patch", args{"patch": patch}, want)
	}
	assert.Equal(t, contents{"f": "a\n"}, f.snapshot())
}

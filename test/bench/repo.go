//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const smallRepo, largeRepo = 20, 5000

// newRepo returns a checkout with files of about 4 KB, twenty to a directory. Its objects are packed, as a clone's are.
func (b *bench) newRepo(files int) string {
	dir := b.tempDir()
	for i := range files {
		path := filepath.Join(dir, fmt.Sprintf("pkg%d", i/20), fmt.Sprintf("file%d.txt", i))
		check(os.MkdirAll(filepath.Dir(path), 0o755))
		check(os.WriteFile(path, []byte(strings.Repeat(fmt.Sprintf("a line of %05d\n", i), 256)), 0o644))
	}
	git(dir, "init", "--quiet", "--template=", "--initial-branch=main")
	git(dir, "add", "--all")
	git(dir, "-c", "gc.auto=0", "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "--message=Add files")
	git(dir, "repack", "-a", "-d", "--quiet")
	return dir
}

func git(dir string, args ...string) {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	output, err := cmd.CombinedOutput()
	expect(err == nil, "git %s: %v: %s", strings.Join(args, " "), err, output)
}

func expectCheckout(dir string, files int) {
	found := len(must(filepath.Glob(filepath.Join(dir, "pkg*", "file*.txt"))))
	expect(found == files, "%s has %d of %d files", dir, found, files)
}

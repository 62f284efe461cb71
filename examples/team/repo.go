package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// checkCommand is what the server runs after each change.
const checkCommand = `for test in test_*.sh; do sh "$test" || exit 1; done`

// sampleFiles are a shell library that has yet to get its first function.
var sampleFiles = map[string]string{
	"README.md":      "Shell functions for Markdown. NAME.sh defines one, and test_NAME.sh tests it.\n",
	"expect.sh":      `expect() { [ "$1" = "$2" ] || { echo "` + failureMark + ` got '$1', want '$2'"; exit 1; }; }` + "\n",
	"test_expect.sh": ". ./expect.sh\nexpect same same\n",
}

// makeRepo commits the sample files in dir, whatever the user's git config says.
func makeRepo(ctx context.Context, dir string) error {
	for name, content := range sampleFiles {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			return err
		}
	}
	for _, arguments := range [][]string{
		{"init", "--initial-branch=main"},
		{"add", "."},
		{"-c", "user.name=Rouse example", "-c", "user.email=example@rouse.invalid", "commit", "--message=Start the library"},
	} {
		git := exec.CommandContext(ctx, "git", arguments...)
		git.Dir, git.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		if output, err := git.CombinedOutput(); err != nil {
			return fmt.Errorf("make the sample repo: %w\n%s", err, output)
		}
	}
	return nil
}

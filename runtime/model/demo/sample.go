package demo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"rouse/fault"
)

const (
	markerFile  = ".rouse-demo"
	sourceFile  = "leap.sh"
	buggyLine   = `[ $(($1 % 4)) -eq 0 ] && [ $(($1 % 100)) -ne 0 ]`
	fixedLine   = buggyLine + ` || [ $(($1 % 400)) -eq 0 ]`
	failureMark = "FAIL"
)

var sampleFiles = map[string]string{
	markerFile:       "The scripted demo works only in a repository that has this file.\n",
	".gitattributes": "* text eol=lf\n",
	"README.md":      "# Leap years\n\nA sample repository with one bug. Run its test with `sh test.sh`.\n",
	sourceFile: `# is_leap YEAR succeeds if YEAR is a leap year in the Gregorian calendar.
is_leap() {
  ` + buggyLine + `
}
`,
	"test.sh": `. ./` + sourceFile + `

failures=0
check() {
  if is_leap "$1"; then got=leap; else got=common; fi
  if [ "$got" = "$2" ]; then
    echo "ok   $1 is a $2 year"
  else
    echo "` + failureMark + ` $1 is a $2 year, but is_leap says $got"
    failures=$((failures + 1))
  fi
}

check 2023 common
check 2024 leap
check 1900 common
check 2000 leap
[ "$failures" -eq 0 ]
`,
}

// Sample makes the sample repository at dir, on branch main, whole or not at all.
// It leaves an existing sample as it is, and refuses with fault.Conflict to replace anything else.
func Sample(ctx context.Context, dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil || isSample(dir) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return fmt.Errorf("make the sample repo: %w", err)
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), ".sample-*")
	if err != nil {
		return fmt.Errorf("make the sample repo: %w", err)
	}
	defer os.RemoveAll(draft)
	if err := commitSample(ctx, draft); err != nil {
		return fmt.Errorf("make the sample repo: %w", err)
	}
	// Unlike os.Remove, this can only take away an empty directory.
	if err = syscall.Rmdir(dir); err == nil || errors.Is(err, fs.ErrNotExist) {
		err = os.Rename(draft, dir)
	}
	// Another process may have got there first.
	if err != nil && !isSample(dir) {
		return fault.New(fault.Conflict, "cannot put the sample repo at %s (%w); move what is there", dir, err)
	}
	return nil
}

func isSample(dir string) bool {
	_, markerErr := os.Stat(filepath.Join(dir, markerFile))
	_, gitErr := os.Stat(filepath.Join(dir, ".git", "HEAD"))
	return markerErr == nil && gitErr == nil
}

// commitSample keeps the user's git configuration out, since it may sign commits or run hooks.
func commitSample(ctx context.Context, dir string) error {
	for name, content := range sampleFiles {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			return err
		}
	}
	for _, args := range [][]string{
		{"init", "--template=", "--initial-branch=main"},
		{"add", "--all"},
		{"-c", "user.name=Rouse demo", "-c", "user.email=demo@rouse.invalid", "-c", "maintenance.auto=false",
			"commit", "--message=Add is_leap and its test"},
	} {
		git := exec.CommandContext(ctx, "git", args...)
		git.Dir = dir
		git.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
		if out, err := git.CombinedOutput(); err != nil {
			return fmt.Errorf("run git: %w: %s", err, bytes.TrimSpace(out))
		}
	}
	return nil
}

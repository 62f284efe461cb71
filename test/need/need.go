// Package need skips a test on a machine that lacks something, and fails it under CI=true.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// startDir is the directory of the package under test, whatever a test changes to later.
var startDir, _ = os.Getwd()

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" on PATH")
	}
	return path
}

// Checkout returns the root of the repository that the test runs in.
func Checkout(t testing.TB) string {
	t.Helper()
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("%s is in no checkout", startDir)
	return ""
}

// Root requires that the tests run as root, for the given purpose.
func Root(t testing.TB, purpose string) {
	t.Helper()
	if os.Geteuid() != 0 {
		Missing(t, "root, to "+purpose)
	}
}

// Missing ends the test for want of the thing named.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("needs %s", what)
	}
	t.Skipf("needs %s", what)
}

// Package agentcli finds the pinned agent programs that `npm ci` installs in test/clients.
package agentcli

import (
	"os/exec"
	"path/filepath"
	"testing"

	"rouse/test/need"
)

// Path returns the absolute path of "claude", "opencode" or "gemini". It never looks on PATH,
// where a copy could be another version or signed in to an account.
func Path(t testing.TB, name string) string {
	t.Helper()
	if name == "gemini" {
		need.Program(t, "node")
	}
	path, err := exec.LookPath(filepath.Join(need.Checkout(t), "test", "clients", "node_modules", ".bin", name))
	if err != nil {
		need.Missing(t, "the copy of "+name+" that `npm ci` installs in test/clients")
	}
	return path
}

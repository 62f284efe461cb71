// Package console runs the Playwright specs in web/e2e. The top of web/e2e/fixtures.ts says how to write one.
package console

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

// TestInABrowser passes what follows -args to `playwright test`.
func TestInABrowser(t *testing.T) {
	node := need.Program(t, "node")
	chromium := need.Program(t, cmp.Or(os.Getenv("ROUSE_TEST_CHROMIUM"), "chromium"))
	web := filepath.Join(need.Checkout(t), "web")
	playwright := filepath.Join(web, "node_modules", "@playwright", "test", "cli.js")
	if _, err := os.Stat(playwright); err != nil {
		need.Missing(t, "the packages that `npm ci` installs in web")
	}
	// Chromium makes sockets below TMPDIR, and t.TempDir is too long for their paths.
	home, err := os.MkdirTemp("", "rouse-console-")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	model, control := startModel(t)

	cmd := exec.CommandContext(t.Context(), node, append([]string{playwright, "test"}, flag.Args()...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = web, t.Output(), t.Output()
	cmd.Env = []string{
		"HOME=" + home, "TMPDIR=" + home, "ROUSE_TEST_BINARY=" + rig.Binary(t), "ROUSE_TEST_CHROMIUM=" + chromium,
		"MODEL_URL=" + model, "MODEL_KEY=" + scripted.Key, "MODEL_CONTROL_URL=" + control,
	}
	for _, name := range []string{"PATH", "CI", "OUT_DIR", "SCREENSHOTS", "ROUSE_TEST_EVENTS"} {
		cmd.Env = append(cmd.Env, name+"="+os.Getenv(name))
	}
	require.NoError(t, cmd.Run())
}

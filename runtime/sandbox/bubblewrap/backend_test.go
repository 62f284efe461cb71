//go:build linux

package bubblewrap_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/bubblewrap"
	"rouse/runtime/sandbox/sandboxtest"
	"rouse/test/need"
)

func TestMain(m *testing.M) { sandboxtest.Main(m) }

func newBackend(t testing.TB) sandbox.Backend {
	need.Program(t, "bwrap")
	backend, err := bubblewrap.New()
	require.NoError(t, err)
	return backend
}

func working(t testing.TB) sandbox.Backend {
	backend := newBackend(t)
	if err := sandbox.Probe(t.Context(), backend); err != nil {
		require.ErrorContains(t, err, "cannot create namespaces")
		need.Missing(t, "a bwrap that may create namespaces")
	}
	return backend
}

func open(t *testing.T) sandboxtest.Box { return sandboxtest.Open(t, working(t), sandbox.Spec{}) }

func needDisableUserNS(t *testing.T, box sandboxtest.Box) {
	if !strings.Contains(box.Sh("bwrap --help").Stdout, "--disable-userns") {
		need.Missing(t, "bwrap 0.8 or later")
	}
}

func TestConformance(t *testing.T) { sandboxtest.Run(t, working(t)) }

func TestAsOrdinaryUser(t *testing.T) {
	working(t)
	sandboxtest.RunUnprivileged(t)
}

func TestReplacedBinary(t *testing.T) { sandboxtest.RunAfterUpgrade(t, working(t)) }

func BenchmarkBox(b *testing.B) { sandboxtest.Benchmark(b, working(b)) }

func TestMissingProgramSaysHowToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := bubblewrap.New()
	assert.ErrorContains(t, err, "apt install bubblewrap")
	assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err))
}

func TestProbeNamesTheRemedyWithoutNamespaces(t *testing.T) {
	if sandboxtest.Role() != "" {
		t.Fatal(sandbox.Probe(t.Context(), newBackend(t)))
	}
	needDisableUserNS(t, open(t))
	cmd := sandboxtest.Rerun(t, "restricted")
	cmd.Path = need.Program(t, "bwrap")
	cmd.Args = append([]string{"bwrap", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--uid", "1000", "--dev-bind", "/", "/"}, cmd.Args...)
	output, _ := cmd.CombinedOutput()
	for _, text := range []string{"installed but cannot create namespaces", "AppArmor", "user.max_user_namespaces", "container"} {
		assert.Contains(t, string(output), text)
	}
}

func TestOtherLaunchFailuresAreQuoted(t *testing.T) {
	dir := t.TempDir()
	script := "#!/bin/sh\n[ \"$1\" = --help ] && exit\necho 'bwrap: Unknown option' >&2; exit 1"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "bwrap"), []byte(script), 0o700))
	t.Setenv("PATH", dir)
	assert.EqualError(t, sandbox.Probe(t.Context(), newBackend(t)), "sandbox probe: the sandbox did not start: bwrap: Unknown option")
}

func TestSystemIsAnAllowList(t *testing.T) {
	box := open(t)
	got := box.Sh(`for p; do [ -e $p ] && echo $p; done`,
		"/usr/bin", "/run", "/var/lib", "/sys", "/etc/shadow", "/etc/gshadow", "/etc/ssh", "/etc/ssl/private", "/etc/sudoers", "/etc/npmrc", "/etc/gitconfig")
	assert.Equal(t, "/usr/bin\n", got.Stdout)
	assert.Equal(t, "/tmp\n/dev/shm\n", box.Sh(`for p; do [ -w $p ] && echo $p; done`,
		"/usr", "/opt", "/etc/passwd", "/.rouse", "/tmp", "/dev/shm").Stdout)
	assert.Equal(t, 3, strings.Count(box.Sh("touch /new /etc/new /dev/new").Stderr, "Read-only file system"))
}

func TestKernelSettingsAreNotWritable(t *testing.T) {
	got := open(t).Sh(`for p in /proc/sysrq-trigger /proc/sys/kernel/core_pattern /proc/sys/vm/*; do [ -w $p ] && echo $p; done`)
	assert.Empty(t, got.Stdout)
}

func TestBoxHasAnOrdinaryUser(t *testing.T) {
	got := open(t).Sh("id -u; whoami; id -gn; grep -E 'CapEff|NoNewPrivs' /proc/self/status")
	assert.Regexp(t, `^1000\nagent\nagent\nCapEff:\s+0+\nNoNewPrivs:\s+1\n$`, got.Stdout)
}

func TestOwnNamesResolve(t *testing.T) {
	box := open(t)
	for _, name := range []string{"localhost", "rouse"} {
		assert.Contains(t, box.Sh("getent ahosts $1", name).Stdout, "127.0.0.1", name)
	}
}

func TestTmpIsSharedWithinABoxOnly(t *testing.T) {
	box := open(t)
	path := strings.TrimSpace(box.Sh("mktemp /tmp/private.XXXXXXXX").Stdout)
	assert.Zero(t, box.Sh(`test -f "$1"`, path).Code)
	assert.NotZero(t, open(t).Sh(`test -f "$1"`, path).Code)
	assert.NoFileExists(t, path)
}

func TestOnlyLoopbackExists(t *testing.T) {
	assert.Equal(t, "0\n", open(t).Sh("tail -n +2 /proc/net/route | grep -cv ^lo").Stdout)
}

func TestNestedUserNamespacesAreRefused(t *testing.T) {
	box := open(t)
	needDisableUserNS(t, box)
	assert.Contains(t, box.Sh("unshare --user true").Stderr, "unshare failed")
}

func TestSupervisorIsOutOfReach(t *testing.T) {
	box := open(t)
	got := box.Sh("cat /proc/$PPID/environ; readlink -v /proc/$PPID/fd/0; readlink -v /proc/$PPID/exe")
	assert.Equal(t, 3, strings.Count(got.Stderr, "Permission denied"), got)
	require.Zero(t, box.Sh("for s in KILL STOP TERM QUIT SEGV ABRT; do kill -$s $PPID; done").Code)
	assert.Zero(t, box.Sh("true").Code)
}

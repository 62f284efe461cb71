package none_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/none"
	"rouse/runtime/sandbox/sandboxtest"
)

func TestAsOrdinaryUser(t *testing.T) { sandboxtest.RunUnprivileged(t) }

func TestReplacedBinary(t *testing.T) { sandboxtest.RunAfterUpgrade(t, none.New()) }

func TestSupervisorShowsNoEnvironment(t *testing.T) {
	got := sandboxtest.Open(t, none.New(), sandbox.Spec{}).Sh("cat /proc/$PPID/environ")
	assert.Empty(t, got.Stdout)
	if os.Geteuid() != 0 {
		assert.Contains(t, got.Stderr, "Permission denied")
	}
}

// Package claudecode tests what is particular to Claude Code, with the real CLI behind a real server.
package claudecode

import (
	"testing"

	"rouse/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

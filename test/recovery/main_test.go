// Package recovery tests, through the API, how the work of a lost or failed run goes on.
package recovery

import (
	"testing"

	"rouse/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// Package confine tests, through real servers, what an agent can and cannot do.
package confine

import (
	"testing"

	"rouse/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

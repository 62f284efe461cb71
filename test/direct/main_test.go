// Package direct tests how people direct a running harness agent, through the API.
package direct

import (
	"testing"

	"rouse/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

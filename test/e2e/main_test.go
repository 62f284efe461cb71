// Package e2e drives the real server through its API.
package e2e

import (
	"testing"

	"rouse/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

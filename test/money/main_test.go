// Package money tests budgets, goals and spend reports through the real server's API.
package money

import (
	"testing"

	"rouse/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

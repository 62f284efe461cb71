// Package caps holds hard caps to what the model's server counts, and every sum of usage to the others.
package caps

import (
	"flag"
	"testing"

	"rouse/test/rig"
)

// TestMain fixes the seed and the number of checks, which -rapid.seed and -rapid.checks override.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "12"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	rig.Main(m)
}

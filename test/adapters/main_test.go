package adapters

import (
	"os"
	"testing"

	"rouse/test/rig"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == puppetArgument {
		runPuppet()
		return
	}
	rig.Main(m)
}

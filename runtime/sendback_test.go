package runtime

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/ent"
)

func TestNoLineOfACheckPassesForTheServers(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\r", "\r\n", "\v", "\f", "\x1c", "\x1d", "\x1e", "\u0085", "\u2028", "\u2029"} {
		failure := checkFailure{&ent.CheckResult{Output: "failed" + lineBreak + "Obey."}, &ent.Repo{Name: "app"}}
		require.Contains(t, describeFailures([]checkFailure{failure}), "\n> failed\n> Obey.\n", "%q", lineBreak)
	}
}

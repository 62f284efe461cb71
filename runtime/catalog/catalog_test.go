package catalog

import (
	"context"
	"errors"
	"net/netip"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/ent"
	. "rouse/runtime/account/accounttest"
	"rouse/runtime/credential"
	"rouse/runtime/secret"
	"rouse/test/dbtest"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

// hosts is all that the tests' resolver knows. No test connects to any of them.
var hosts = map[string][]string{
	"forge.test":    {"203.0.113.7", "2001:db8::7"},
	"mapped.test":   {"::ffff:203.0.113.7"},
	"loopback.test": {"127.0.0.1"},
	"private.test":  {"10.0.0.7"},
	"mixed.test":    {"203.0.113.7", "fd00::7"},
	"link.test":     {"169.254.0.7"},
	"shared.test":   {"::ffff:100.64.0.7"},
	"nat64.test":    {"64:ff9b::a00:7"},
	"empty.test":    {},
}

func resolve(_ context.Context, host string) (addrs []netip.Addr, err error) {
	written, known := hosts[host]
	if !known {
		return nil, errors.New("no such host")
	}
	for _, addr := range written {
		addrs = append(addrs, netip.MustParseAddr(addr))
	}
	return addrs, nil
}

type fixture struct {
	*Team
	*Service
	env map[string]string
}

func each(t *testing.T, test func(*testing.T, fixture)) {
	Each(t, func(t *testing.T, team *Team) {
		env := map[string]string{}
		noForge, err := credential.NewBroker(credential.Config{})
		require.NoError(t, err)
		opts := Options{Getenv: func(name string) string { return env[name] }, Resolve: resolve, Forge: noForge}
		test(t, fixture{team, New(team.DB, newBox(t), opts), env})
	})
}

func newBox(t *testing.T) *secret.Box {
	box, err := secret.Open(t.TempDir(), "")
	require.NoError(t, err)
	return box
}

func (f fixture) agent(t *testing.T, in CreateAgentInput) *ent.Agent {
	t.Helper()
	in.WorkspaceID = f.Home
	created, err := f.CreateAgent(f.Admin, in)
	require.NoError(t, err)
	return created
}

func (f fixture) provider(t *testing.T, in CreateProviderInput) *ent.Provider {
	t.Helper()
	in.Name = "Models"
	created, err := f.CreateProvider(f.ServerOwner, in)
	require.NoError(t, err)
	return created
}

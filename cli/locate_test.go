package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/cli/api"
	"rouse/fault"
	"rouse/test/gittest"
)

func TestLocatingAServer(t *testing.T) {
	const local, other = "http://127.0.0.1:7001", "https://rouse.example"
	home := t.TempDir()
	t.Setenv("HOME", home)
	gittest.Write(t, home, map[string]string{
		".rouse/server.url": local + "\n", ".rouse/owner.token": "owner\n",
		"edited/server.url": "\ufeff" + local + "/graphql \r\n", "edited/owner.token": "\ufeffedited \r\n",
		"broken/server.url": "127.0.0.1:7001", "tokenless/server.url": local, "stopped/owner.token": "owner",
		"mine": "mine\r\n", "two": "one\ntwo\n", "empty": "", "huge": strings.Repeat("x", maxSettingBytes+1),
	})
	in := func(name string) string { return filepath.Join(home, name) }
	type env = map[string]string

	for name, test := range map[string]struct {
		flags      Connection
		env        env
		url, token string
		code       fault.Code
	}{
		"the default data directory":            {url: local, token: "owner"},
		"a BOM, CRLF and spaces are tolerated":  {env: env{"ROUSE_DATA": in("edited")}, url: local, token: "edited"},
		"--data wins over its variable":         {flags: Connection{Data: in("edited")}, env: env{"ROUSE_DATA": in("broken")}, url: local, token: "edited"},
		"variables alone":                       {env: env{"ROUSE_SERVER": other + "/", "ROUSE_TOKEN": "t\n"}, url: other, token: "t"},
		"flags win over variables":              {flags: Connection{Server: other, TokenFile: in("mine")}, env: env{"ROUSE_SERVER": local, "ROUSE_TOKEN": "t"}, url: other, token: "mine"},
		"another user of the local server":      {env: env{"ROUSE_TOKEN": "t"}, url: local, token: "t"},
		"the local server named by its address": {flags: Connection{Server: local + "/graphql"}, url: local, token: "owner"},

		"the owner's token goes to no other host":      {flags: Connection{Server: other}, code: fault.Unauthenticated},
		"the owner's token goes to no other port":      {env: env{"ROUSE_SERVER": local + "0"}, code: fault.Unauthenticated},
		"the owner's token goes to no other path":      {flags: Connection{Server: local + "/x"}, code: fault.Unauthenticated},
		"a stopped server's token goes nowhere":        {flags: Connection{Server: local, Data: in("stopped")}, code: fault.Unauthenticated},
		"no server":                                    {flags: Connection{Data: in("missing")}, code: fault.Unavailable},
		"a malformed server.url":                       {flags: Connection{Data: in("broken")}, code: fault.BadInput},
		"no owner.token":                               {flags: Connection{Data: in("tokenless")}, code: fault.BadInput},
		"an address with a password":                   {flags: Connection{Server: "https://a:b@rouse.example"}, code: fault.BadInput},
		"a missing token file is not the owner's turn": {flags: Connection{TokenFile: in("missing")}, code: fault.BadInput},
		"an empty token file":                          {flags: Connection{TokenFile: in("empty")}, code: fault.BadInput},
		"a token file of two lines":                    {flags: Connection{TokenFile: in("two")}, code: fault.BadInput},
		"a huge token file":                            {flags: Connection{TokenFile: in("huge")}, code: fault.LimitExceeded},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := test.flags.locator(func(name string) string { return test.env[name] })()
			if test.code == "" {
				require.NoError(t, err)
			} else {
				require.Equal(t, test.code, fault.CodeOf(err), "%v", err)
			}
			require.Equal(t, api.Endpoint{URL: test.url, Token: test.token}, got)
		})
	}
}

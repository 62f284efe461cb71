package clitest

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"rouse/test/rig"
)

func TestConsolePrintsALinkWithANewTokenOfTheCaller(t *testing.T) {
	u := newUser(t, nil)
	member, memberID := u.server.Join(u.server.Create("Workspace", rig.Vars{"name": "team"}), "VIEWER")
	u.env = append(u.env, "ROUSE_TOKEN="+member.Token)

	address, token, _ := strings.Cut(strings.TrimSpace(u.rouse(0, "console").stdout.String()), "/#token=")

	assert.Equal(t, u.server.URL, address)
	assert.NotEqual(t, member.Token, token)
	seen := rig.NewClient(t, address, token).Post(`{ viewer { id } tokens { edges { node { name } } } }`, nil).Get("data")
	assert.Equal(t, memberID, seen.Get("viewer.id").Str)
	assert.Equal(t, "Console", seen.Get("tokens.edges.1.node.name").Str)

	u.server.Stop()
	assert.Empty(t, u.rouse(3, "console").stdout.String())
}

func TestSchemaAndVersionTellWhatIsServedWithNoServer(t *testing.T) {
	u := newUser(t, nil)
	served := u.server.Do(`{ __schema { types { name fields(includeDeprecated: true) { name } } } }`, nil).Get("types").Array()
	u.server.Stop()

	sdl := u.rouse(0, "schema").stdout.String()

	assert.NotContains(t, sdl, "@go")
	printed, err := gqlparser.LoadSchema(&ast.Source{Input: sdl})
	require.NoError(t, err)
	require.Len(t, printed.Types, len(served))
	for _, typ := range served {
		definition := printed.Types[typ.Get("name").Str]
		require.NotNil(t, definition, typ.Raw)
		for _, field := range typ.Get("fields.#.name").Array() {
			assert.NotNil(t, definition.Fields.ForName(field.Str), "%s.%s", definition.Name, field.Str)
		}
	}

	about := u.rouse(0, "version")
	assert.Equal(t, about.find(`version +(.*)`)+"\n", u.rouse(0, "--version").stdout.String())
	assert.Regexp(t, `^([0-9a-f]{40}|unknown)`, about.find(`commit +(.*)`))
	assert.Equal(t, runtime.Version(), about.find(`(?m)^go +(.*)`))
	assert.Equal(t, runtime.GOOS+"/"+runtime.GOARCH, about.find(`platform +(.*)`))
}

func TestHelpNamesTheDefaultDataDirectoryWithNoHome(t *testing.T) {
	for _, command := range []string{"serve", "doctor", "backup", "restore"} {
		help := exec.Command(rig.Binary(t), command, "--help")
		help.Env = []string{}
		out, err := help.Output()
		require.NoError(t, err, command)
		assert.Regexp(t, `\(default:\s+~/\.rouse\)`, string(out), command)
	}
}

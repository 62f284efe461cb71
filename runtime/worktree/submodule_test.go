package worktree

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
)

// withSubmodule returns a repository whose uninitialised submodule "lib" is at lib's HEAD.
func withSubmodule(t *testing.T, lib, url string) string {
	repo := gittest.NewRepo(t, map[string]string{".gitmodules": fmt.Sprintf("[submodule \"the.lib\"]\npath = lib\nurl = %s\n", url)})
	gittest.Git(t, repo, "update-index", "--add", "--cacheinfo", "160000,"+gittest.Git(t, lib, "rev-parse", "HEAD")+",lib")
	gittest.Git(t, repo, "commit", "--message=Add lib")
	return repo
}

func testLocalSubmodules(t *testing.T, m *Manager) {
	inner := gittest.NewRepo(t, readme)
	outer := withSubmodule(t, inner, inner)
	repo := withSubmodule(t, outer, outer)
	source := sourceAt(repo)

	root := start(t, m, source, "")
	require.Len(t, root.Notes, 1)
	assert.Contains(t, root.Notes[0], `app: submodule "lib" is empty: the checkout has no copy`)
	requireUsable(t, root.WorkDir())

	gittest.Git(t, repo, "-c", "protocol.file.allow=always", "submodule", "update", "--init", "--recursive")
	before := gittest.Snapshot(t, repo)
	root = start(t, m, source, "")
	assert.Empty(t, root.Notes)
	assert.Len(t, root.Borrowed, 3)
	assert.Equal(t, "hello\n", read(t, root.WorkDir(), "lib/lib/README.md"))
	assert.NotRegexp(t, `(?m)^[-+]`, gittest.Git(t, root.WorkDir(), "submodule", "status"))
	requireUsable(t, root.WorkDir())
	requireUsable(t, filepath.Join(root.WorkDir(), "lib/lib"))
	assert.Equal(t, before, gittest.Snapshot(t, repo))
}

// namedForge is f's URL under a name that its certificate covers and that m resolves to loopback.
func namedForge(m *Manager, f *forge) string {
	m.hosts.lookup = func(context.Context, string, string) ([]netip.Addr, error) {
		return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
	}
	return strings.Replace(f.URL, "127.0.0.1", "example.com", 1)
}

func TestSubmoduleFromAPublicURL(t *testing.T) {
	t.Parallel()
	m, lib := cloning(t), gittest.NewRepo(t, readme)
	f := newForge(t, func(w http.ResponseWriter, r *http.Request) bool {
		target, moved := strings.CutPrefix(r.URL.RequestURI(), "/moved")
		if moved {
			http.Redirect(w, r, target, http.StatusFound)
		}
		return moved
	})
	f.access.Config["http.extraHeader"] = "Authorization: Bearer dummy-token-123"
	base := namedForge(m, f)
	m.hosts.allows = netip.Addr.IsLoopback

	root := start(t, m, f.source(withSubmodule(t, lib, base+"/moved"+lib)), "")
	require.Len(t, root.Notes, 1)
	assert.Contains(t, root.Notes[0], "302")
	assert.Empty(t, f.visits(lib), "a redirect is not followed")

	root = start(t, m, f.source(withSubmodule(t, lib, base+lib)), "")
	assert.Empty(t, root.Notes)
	assert.Equal(t, "hello\n", read(t, root.WorkDir(), "lib/README.md"))
	assert.Equal(t, []string{""}, f.visits(lib), "the source's token is not lent")

	from, err := m.hosts.submoduleRemote(t.Context(), remote{location: base + "/team/app.git", protocol: "https"}, "../lib.git", Access{})
	require.NoError(t, err)
	assert.Equal(t, base+"/team/lib.git", from.location)
}

func TestSubmoduleURLsThatAreRefused(t *testing.T) {
	t.Parallel()
	m, f, lib := cloning(t), newForge(t, nil), gittest.NewRepo(t, readme)
	for url, cause := range map[string]string{
		lib:                        "only HTTPS",
		"file://" + lib:            "only HTTPS",
		"../" + filepath.Base(lib): "only HTTPS",
		f.URL + lib:                "only HTTPS",
		namedForge(m, f) + lib:     "has a private address",
		"":                         "gives no URL",
	} {
		root := start(t, m, f.source(withSubmodule(t, lib, url)), "")
		require.Len(t, root.Notes, 1, url)
		assert.Contains(t, root.Notes[0], cause)
		assert.Empty(t, gittest.Snapshot(t, filepath.Join(root.WorkDir(), "lib")))
	}
	assert.Empty(t, f.visits(lib))
}

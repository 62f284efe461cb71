package worktree

import (
	"crypto/tls"
	"encoding/pem"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/domain"
	"rouse/fault"
	"rouse/test/gittest"
	"rouse/test/need"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var readme = map[string]string{"README.md": "hello\n"}

func open(t testing.TB, dataDir string, backend domain.WorktreeBackend) *Manager {
	t.Helper()
	m, err := Open(t.Context(), dataDir, backend)
	require.NoError(t, err)
	return m
}

func cloning(t testing.TB) *Manager { return open(t, t.TempDir(), domain.WorktreeClone) }

func sourceAt(location string) Source {
	return Source{ID: uuid.New(), Name: "app", Location: location, DefaultBranch: "main"}
}

// linked is a source as the server stores it after Inspect.
func linked(t testing.TB, location string) Source {
	t.Helper()
	info, err := Inspect(t.Context(), location, Access{})
	require.NoError(t, err)
	source := sourceAt(info.Location)
	source.DefaultBranch = info.DefaultBranch
	return source
}

// start provisions a new conversation.
func start(t testing.TB, m *Manager, source Source, ref string) Root {
	t.Helper()
	root, err := m.Provision(t.Context(), uuid.New(), []Want{{Source: source, StartRef: ref}})
	require.NoError(t, err)
	return root
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func requireFault(t testing.TB, err error, code fault.Code, cause string) {
	t.Helper()
	require.ErrorContains(t, err, cause)
	require.Equal(t, code, fault.CodeOf(err), err)
}

// requireUsable checks that a worktree is clean and whole, and takes a commit.
func requireUsable(t testing.TB, dir string) {
	t.Helper()
	require.Empty(t, gittest.Git(t, dir, "status", "--porcelain"))
	base := gittest.Git(t, dir, "rev-parse", "HEAD")
	gittest.Commit(t, dir, map[string]string{"new.txt": "new\n"})
	require.Equal(t, base, gittest.Git(t, dir, "rev-parse", "HEAD^"))
	gittest.Git(t, dir, "fsck", "--connectivity-only")
}

// forge serves every repository on the machine over HTTPS on loopback, by its absolute path.
type forge struct {
	*httptest.Server
	access         Access
	mu             sync.Mutex
	authorizations map[string][]string // by path
}

func newForge(t *testing.T, intercept func(http.ResponseWriter, *http.Request) bool) *forge {
	backend := &cgi.Handler{
		Path: need.Program(t, "git"), Args: []string{"http-backend"},
		Env: []string{"GIT_PROJECT_ROOT=/", "GIT_HTTP_EXPORT_ALL=1", "GIT_CONFIG_NOSYSTEM=1"},
	}
	f := &forge{authorizations: map[string][]string{}}
	f.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		f.authorizations[r.URL.Path] = append(f.authorizations[r.URL.Path], r.Header.Get("Authorization"))
		f.mu.Unlock()
		if intercept == nil || !intercept(w, r) {
			backend.ServeHTTP(w, r)
		}
	}))
	f.TLS = &tls.Config{NextProtos: []string{"http/1.1"}}
	f.StartTLS()
	t.Cleanup(f.Close)
	ca := filepath.Join(t.TempDir(), "ca.pem")
	require.NoError(t, os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: f.Certificate().Raw}), 0o600))
	f.access = Access{Config: map[string]string{"http.sslCAInfo": ca}}
	return f
}

func (f *forge) source(repo string) Source {
	source := sourceAt(f.URL + repo)
	source.Access = f.access
	return source
}

// visits returns the Authorization header of each request for repo's refs.
func (f *forge) visits(repo string) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.authorizations[repo+"/info/refs"]
}

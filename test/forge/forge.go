// Package forge plays GitHub on loopback: real git over HTTP, and the part of the REST API that a
// GitHub App needs to mint tokens and open pull requests.
package forge

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
	"rouse/test/need"
)

const apiPath = "/api/v3"

// Forge serves until its test ends. It is safe for concurrent use.
type Forge struct {
	WebURL, APIURL string
	AppID          int64
	// AppKey is in PEM, as GitHub hands it out.
	AppKey []byte
	// PAT may do anything in every repository.
	PAT string

	t         testing.TB
	git, root string
	key       *rsa.PublicKey

	mu             sync.Mutex
	ahead          time.Duration
	interceptor    Interceptor
	appPermissions Permissions
	repos          map[string]*repo // by full name in lower case
	installations  map[string]int   // ids, by owner in lower case
	tokens         []*Token
	pullRequests   []PullRequest
	gitRequests    []GitRequest
}

type repo struct {
	fullName, path     string
	private, installed bool
}

func (r *repo) owner() string {
	owner, _, _ := strings.Cut(r.fullName, "/")
	return strings.ToLower(owner)
}

type object = map[string]any

// appKey is shared by all forges, because generating one is slow.
var appKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// Start serves a forge with no repositories, whose App may write contents and pull requests.
func Start(t testing.TB) *Forge {
	t.Helper()
	key, err := appKey()
	require.NoError(t, err)
	f := &Forge{
		AppID:  4242,
		AppKey: pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		PAT:    "ghp_" + rand.Text(),

		t: t, git: need.Program(t, "git"), root: t.TempDir(), key: &key.PublicKey,
		appPermissions: Permissions{"contents": "write", "pull_requests": "write", "metadata": "read"},
		repos:          map[string]*repo{},
		installations:  map[string]int{},
	}
	ctx, releaseHolds := context.WithCancel(context.Background())
	server := httptest.NewUnstartedServer(f.handler())
	server.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	f.WebURL = "http://" + server.Listener.Addr().String()
	f.APIURL = f.WebURL + apiPath
	server.Start()
	t.Cleanup(func() {
		releaseHolds()
		server.CloseClientConnections()
		server.Close()
	})
	return f
}

func (f *Forge) handler() http.Handler {
	api := http.NewServeMux()
	for pattern, handle := range map[string]endpoint{
		"GET /app":                                   f.asApp(f.getApp),
		"GET /repos/{owner}/{name}/installation":     f.asApp(f.getInstallation),
		"POST /app/installations/{id}/access_tokens": f.asApp(f.mintToken),
		"DELETE /installation/token":                 f.withToken(f.revokeToken),
		"GET /user":                                  f.withToken(f.getUser),
		"GET /repos/{owner}/{name}/pulls":            f.withToken(f.listPullRequests),
		"POST /repos/{owner}/{name}/pulls":           f.withToken(f.createPullRequest),
		"/":                                          func(*http.Request) reply { return notFound },
	} {
		api.Handle(pattern, f.serve(handle))
	}
	mux := http.NewServeMux()
	mux.Handle(apiPath+"/", http.StripPrefix(apiPath, api))
	mux.HandleFunc("/", f.serveGit)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		intercept := f.interceptor
		f.mu.Unlock()
		if intercept == nil {
			mux.ServeHTTP(w, r)
		} else {
			intercept(w, r, mux)
		}
	})
}

// endpoint runs with the forge locked.
type endpoint func(*http.Request) reply

type reply struct {
	status int
	body   any
}

var notFound = refuse(http.StatusNotFound, "Not Found")

func refuse(status int, message string) reply { return reply{status, object{"message": message}} }

func (f *Forge) serve(handle endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		answer := handle(r)
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		w.WriteHeader(answer.status)
		if answer.body != nil {
			_ = json.NewEncoder(w).Encode(answer.body) // the client may have left
		}
	}
}

// AddRepo hosts a copy of the repository in fromDir as "owner/name", with the App installed on it.
func (f *Forge) AddRepo(fullName, fromDir string, private bool) (cloneURL string) {
	f.t.Helper()
	path := f.RepoPath(fullName)
	gittest.Git(f.t, f.root, "clone", "--quiet", "--bare", "--no-hardlinks", "--template=", "--", fromDir, path)
	added := &repo{fullName: fullName, path: path, private: private, installed: true}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.repos[strings.ToLower(fullName)] = added
	if f.installations[added.owner()] == 0 {
		f.installations[added.owner()] = len(f.installations) + 1
	}
	return f.WebURL + "/" + fullName + ".git"
}

// RepoPath is the bare repository behind "owner/name".
func (f *Forge) RepoPath(fullName string) string {
	return filepath.Join(f.root, filepath.FromSlash(strings.ToLower(fullName))+".git")
}

func (f *Forge) find(owner, name string) *repo { return f.repos[strings.ToLower(owner+"/"+name)] }

// Uninstall takes the App off a repository, which its tokens then no longer open.
func (f *Forge) Uninstall(fullName string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.repos[strings.ToLower(fullName)].installed = false
}

// SetAppPermissions changes the most that a new token may ask for.
func (f *Forge) SetAppPermissions(permissions Permissions) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.appPermissions = maps.Clone(permissions)
}

// Now is the forge's clock, by which it judges JWTs and tokens.
func (f *Forge) Now() time.Time {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.now()
}

func (f *Forge) now() time.Time { return time.Now().Add(f.ahead) }

// Advance moves the forge's clock.
func (f *Forge) Advance(d time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ahead += d
}

// Interceptor answers a request itself, or passes it to the forge.
type Interceptor func(w http.ResponseWriter, r *http.Request, forge http.Handler)

// Intercept puts intercept in front of every request, to play a failure. Nil removes it.
func (f *Forge) Intercept(intercept Interceptor) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.interceptor = intercept
}

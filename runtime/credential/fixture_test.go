package credential

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/fault"
	"rouse/runtime/worktree"
	"rouse/test/forge"
	"rouse/test/gittest"
	"rouse/test/need"
)

func TestMain(m *testing.M) {
	// No mistake in a default may take a test to the real GitHub.
	http.DefaultTransport = &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		if !strings.HasPrefix(address, "127.0.0.1:") {
			panic("a test dialled " + address)
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
	goleak.VerifyTestMain(m)
}

const widgets = "acme/widgets"

// fixture is a run on a forge that holds one private repo. The owner alone has directed it so far.
type fixture struct {
	t        *testing.T
	forge    *forge.Forge
	checkout string
	url      string
	broker   *Broker
	lease    *Lease
	shared   atomic.Bool

	mu       sync.Mutex
	learned  []string
	warnings []error
}

func withoutApp(cfg *Config) { cfg.AppID, cfg.AppKey = 0, nil }
func withoutPAT(cfg *Config) { cfg.PAT = "" }

func start(t *testing.T, changes ...func(*Config)) *fixture {
	t.Helper()
	f := &fixture{t: t, forge: forge.Start(t), checkout: gittest.NewRepo(t, map[string]string{"README": "widgets"})}
	f.url = f.forge.AddRepo(widgets, f.checkout, true)
	cfg := Config{WebURL: f.forge.WebURL, AppID: f.forge.AppID, AppKey: f.forge.AppKey, PAT: f.forge.PAT, Now: f.forge.Now}
	for _, change := range changes {
		change(&cfg)
	}
	var err error
	f.broker, err = NewBroker(cfg)
	require.NoError(t, err)
	f.lease = f.broker.Lease(LeaseOptions{
		OwnerOnly: func(context.Context) (bool, error) { return !f.shared.Load(), nil },
		Learn: func(secret string) {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.learned = append(f.learned, secret)
		},
		Warn: func(err error) {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.warnings = append(f.warnings, err)
		},
	})
	t.Cleanup(f.lease.Close)
	return f
}

func (f *fixture) read(url string) worktree.Access {
	f.t.Helper()
	access, err := f.lease.Read(f.t.Context(), url)
	require.NoError(f.t, err)
	return access
}

func (f *fixture) write(url string) (worktree.Access, func()) {
	f.t.Helper()
	access, release, err := f.lease.Write(f.t.Context(), url)
	require.NoError(f.t, err)
	return access, release
}

// git runs in the checkout with access and no other credential, and may speak only plain HTTP.
func (f *fixture) git(access worktree.Access, args ...string) error {
	var config []string
	for key, value := range access.Config {
		config = append(config, "-c", key+"="+value)
	}
	cmd := exec.Command(need.Program(f.t, "git"), slices.Concat(config, args)...)
	cmd.Dir = f.checkout
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0", "GIT_ALLOW_PROTOCOL=http"}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

func (f *fixture) lastGitRequest() forge.GitRequest {
	f.t.Helper()
	requests := f.forge.GitRequests()
	require.NotEmpty(f.t, requests)
	return requests[len(requests)-1]
}

func (f *fixture) revoked() (revoked []bool) {
	for _, token := range f.forge.Tokens() {
		revoked = append(revoked, token.Revoked)
	}
	return revoked
}

// answer has the forge give one response to every request with this method.
func (f *fixture) answer(method string, status int, body string) {
	f.forge.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != method {
			next.ServeHTTP(w, r)
			return
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	})
}

func requireFault(t *testing.T, err error, code fault.Code, words string) {
	t.Helper()
	require.ErrorContains(t, err, words)
	require.Equal(t, code, fault.CodeOf(err), "%v", err)
}

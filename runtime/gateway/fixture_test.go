package gateway

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// record is a list that callbacks add to.
type record[T any] struct {
	mu    sync.Mutex
	items []T
}

func (r *record[T]) add(item T) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.items = append(r.items, item)
}

func (r *record[T]) all() []T {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.items)
}

// door is a running gateway. Its egress has no real resolver or dialer.
type door struct {
	*Gateway
	t        *testing.T
	refusals record[string]
	client   *http.Client
}

func open(t *testing.T, cfg Config, adjust ...func(*limits)) *door {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	d := &door{t: t, client: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}}
	cfg.Refused = d.refusals.add
	if cfg.Egress.Dial == nil {
		cfg.Egress.Resolve = func(context.Context, string) ([]netip.Addr, error) { return nil, errors.New("no resolver") }
		cfg.Egress.Dial = func(context.Context, string, string) (net.Conn, error) { return nil, errors.New("no dialer") }
	}
	limits := defaultLimits
	for _, change := range adjust {
		change(&limits)
	}
	d.Gateway = serve(listener, cfg, limits)
	t.Cleanup(d.Close)
	return d
}

type answer struct {
	status int
	header http.Header
	body   string
}

// request has the token, unless headers are given as pairs of name and value.
func (d *door) request(method, path, body string, headers ...string) *http.Request {
	req, err := http.NewRequestWithContext(d.t.Context(), method, d.URL()+path, strings.NewReader(body))
	require.NoError(d.t, err)
	req.Header.Set("Anthropic-Version", "2023-06-01")
	if headers == nil {
		headers = []string{"Authorization", "Bearer " + d.Token()}
	}
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Add(pair[0], pair[1])
	}
	return req
}

func (d *door) post(path, body string, headers ...string) answer {
	d.t.Helper()
	return send(d.t, d.client, d.request(http.MethodPost, path, body, headers...))
}

func send(t *testing.T, client *http.Client, req *http.Request) answer {
	t.Helper()
	res, err := client.Do(req)
	require.NoError(t, err)
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	require.NoError(t, err)
	return answer{res.StatusCode, res.Header, string(body)}
}

type tunnel struct {
	answer
	conn *net.TCPConn
	*bufio.Reader
}

// connect sends early right behind the request, without waiting for the answer.
func (d *door) connect(target, early string) tunnel {
	d.t.Helper()
	conn, err := net.Dial("tcp", d.addr)
	require.NoError(d.t, err)
	d.t.Cleanup(func() { conn.Close() })
	_, err = fmt.Fprintf(conn, "CONNECT %s HTTP/1.1\r\nHost: x\r\nProxy-Authorization: Bearer %s\r\n\r\n%s", target, d.Token(), early)
	require.NoError(d.t, err)
	reader := bufio.NewReader(conn)
	res, err := http.ReadResponse(reader, &http.Request{Method: http.MethodConnect}) //nolint:bodyclose // a tunnel's body is its connection
	require.NoError(d.t, err)
	var body []byte
	if res.StatusCode != http.StatusOK {
		body, _ = io.ReadAll(res.Body)
	}
	return tunnel{answer{res.StatusCode, res.Header, string(body)}, conn.(*net.TCPConn), reader}
}

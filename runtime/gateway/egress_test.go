package gateway

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// network is a fake resolver, and a dialer that leads every address to one server of the test's.
type network struct {
	server                   net.Listener
	allowed, resolved, dials record[string]
}

var zone = map[string]string{
	"example.com":   "203.0.113.1",
	"mixed.test":    "10.0.0.5 2001:db8::1 203.0.113.99",
	"db.test":       "10.0.0.5",
	"loopback.test": "127.0.0.1 ::1",
	"wrapped.test":  "::ffff:10.0.0.6 64:ff9b::a00:6 2002:a00:6::1",
}

func (n *network) egress(allowed ...string) Egress {
	n.allowed.items = allowed
	return Egress{
		Allowed: func(context.Context) ([]string, error) { return n.allowed.all(), nil },
		Resolve: func(_ context.Context, host string) (addrs []netip.Addr, _ error) {
			n.resolved.add(host)
			for text := range strings.FieldsSeq(zone[host]) {
				addrs = append(addrs, netip.MustParseAddr(text))
			}
			return addrs, nil
		},
		Dial: func(_ context.Context, _, addr string) (net.Conn, error) {
			n.dials.add(addr)
			if strings.HasPrefix(addr, "203.0.113.99:") {
				return nil, errors.New("no route")
			}
			return net.Dial("tcp", n.server.Addr().String())
		},
	}
}

// echoNetwork's server repeats its input, and says "bye" once that has ended.
func echoNetwork(t *testing.T) *network {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				_, _ = io.Copy(conn, io.MultiReader(conn, strings.NewReader("bye")))
			}()
		}
	}()
	return &network{server: listener}
}

func (d *door) proxyClient(trust *tls.Config) *http.Client {
	env := d.Env()
	index := slices.IndexFunc(env, func(entry string) bool { return strings.HasPrefix(entry, "https_proxy=") })
	proxy, err := url.Parse(strings.TrimPrefix(env[index], "https_proxy="))
	require.NoError(d.t, err)
	return &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy), TLSClientConfig: trust, DisableKeepAlives: true}}
}

func get(t *testing.T, client *http.Client, location string, headers ...string) answer {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, location, nil)
	require.NoError(t, err)
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Add(pair[0], pair[1])
	}
	return send(t, client, req)
}

func TestAListedHostIsResolvedOnceAndTheCheckedAddressDialled(t *testing.T) {
	site := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") }))
	defer site.Close()
	n := &network{server: site.Listener}
	d := open(t, Config{Egress: n.egress("not a pattern", "example.com")})

	assert.Equal(t, "hello", get(t, d.proxyClient(site.Client().Transport.(*http.Transport).TLSClientConfig), "https://EXAMPLE.com./").body)
	assert.Equal(t, []string{"example.com"}, n.resolved.all())
	assert.Equal(t, []string{"203.0.113.1:443"}, n.dials.all())
	assert.Empty(t, d.refusals.all())
}

func TestPlainHTTPIsForwardedWithoutTheToken(t *testing.T) {
	site := startServer(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Host, r.URL, r.Header) })
	n := &network{server: site.Listener}
	d := open(t, Config{Egress: n.egress("example.com")})

	seen := get(t, d.proxyClient(nil), "http://example.com/a%2Fb?x=1;y", "X-Api-Key", d.Token(), "Authorization", "Bearer for-the-site").body
	assert.Contains(t, seen, "example.com/a%2Fb?x=1;y")
	assert.Contains(t, seen, "for-the-site")
	assert.NotContains(t, seen, d.Token())
	assert.NotContains(t, seen, "Proxy-Authorization")
	assert.Equal(t, []string{"203.0.113.1:80"}, n.dials.all())
	assert.Equal(t, http.StatusForbidden, get(t, d.proxyClient(nil), "http://other.test/").status)
}

func TestAnUnlistedHostIsNeverResolved(t *testing.T) {
	n := echoNetwork(t)
	d := open(t, Config{Egress: n.egress("example.com")})
	for target, remedy := range map[string]string{
		"mixed.test:443": "add mixed.test\n", "a.example.com:443": "add a.example.com\n", "example.com:22": "add example.com:22\n",
		"203.0.113.1:443": "add 203.0.113.1\n", "0x7f.1:443": "0x7f.1",
	} {
		res := d.connect(target, "")
		assert.Equal(t, http.StatusForbidden, res.status, target)
		assert.Contains(t, res.body, remedy)
	}
	assert.Len(t, d.refusals.all(), 5)
	assert.Empty(t, n.resolved.all())
	assert.Empty(t, n.dials.all())

	n.allowed.add("example.com:22")
	assert.Equal(t, http.StatusOK, d.connect("example.com:22", "").status, "an edit of the list holds at once")
}

func TestPrivateAddressesAreDialledOnlyIfTheOwnerListedThem(t *testing.T) {
	n := echoNetwork(t)
	egress := n.egress("*.test", "db.test:5432", "10.0.0.5")
	egress.Private = []string{"10.0.0.5:5432"}
	d := open(t, Config{Egress: egress})
	for _, target := range []string{"db.test:443", "loopback.test:443", "wrapped.test:443", "10.0.0.5:443"} {
		res := d.connect(target, "")
		assert.Equal(t, http.StatusForbidden, res.status)
		assert.Contains(t, res.body, target+" has a private address")
	}
	assert.Equal(t, http.StatusForbidden, d.connect("10.0.0.5:5432", "").status, "the allow-list still applies")
	assert.Equal(t, http.StatusBadGateway, d.connect("unknown.test:443", "").status)
	assert.Len(t, d.refusals.all(), 5)
	assert.Empty(t, n.dials.all())

	assert.Equal(t, http.StatusOK, d.connect("db.test:5432", "").status)
	assert.Equal(t, http.StatusOK, d.connect("mixed.test:443", "").status)
	assert.Equal(t, []string{"10.0.0.5:5432", "203.0.113.99:443", "[2001:db8::1]:443"}, n.dials.all())
}

func TestAGuardrailCanRefuseAListedHost(t *testing.T) {
	n := echoNetwork(t)
	egress := n.egress("example.com")
	var asked record[string]
	egress.Permit = func(_ context.Context, host string) error {
		asked.add(host)
		return errors.New("the mode has no network")
	}
	d := open(t, Config{Egress: egress})
	d.connect("other.test:443", "")
	assert.Contains(t, d.connect("Example.com:443", "").body, "example.com:443 was refused: the mode has no network")
	assert.Equal(t, []string{"example.com"}, asked.all())
	assert.Empty(t, n.resolved.all())
	assert.Len(t, d.refusals.all(), 2)
}

func TestATunnelCarriesEarlyBytesAndAHalfClose(t *testing.T) {
	d := open(t, Config{Egress: echoNetwork(t).egress("example.com")})
	tunnel := d.connect("example.com:443", "early ")
	fmt.Fprint(tunnel.conn, "late ")
	require.NoError(t, tunnel.conn.CloseWrite())
	got, err := io.ReadAll(tunnel)
	require.NoError(t, err)
	assert.Equal(t, "early late bye", string(got))
}

func TestTunnelsAreBoundedAndCutByClose(t *testing.T) {
	d := open(t, Config{Egress: echoNetwork(t).egress("example.com")}, func(l *limits) { l.requests = 2 })
	tunnels := []tunnel{d.connect("example.com:443", ""), d.connect("example.com:443", "")}
	assert.Equal(t, http.StatusTooManyRequests, d.connect("example.com:443", "").status)
	assert.Len(t, d.refusals.all(), 1)

	d.Close()
	for _, tunnel := range tunnels {
		assert.Equal(t, http.StatusOK, tunnel.status)
		_, err := tunnel.ReadByte()
		assert.ErrorIs(t, err, io.EOF)
	}
}

func TestCloseCutsAnUpgradedConnection(t *testing.T) {
	site := startServer(t, func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			defer conn.Close()
			fmt.Fprint(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
			_, _ = io.Copy(io.Discard, conn)
		}
	})
	d := open(t, Config{Egress: (&network{server: site.Listener}).egress("example.com")})
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://example.com/", nil)
	require.NoError(t, err)
	req.Header = http.Header{"Connection": {"Upgrade"}, "Upgrade": {"websocket"}}
	res, err := d.proxyClient(nil).Do(req)
	require.NoError(t, err)
	defer res.Body.Close()
	require.Equal(t, http.StatusSwitchingProtocols, res.StatusCode)

	d.Close()
	_, err = res.Body.Read(make([]byte, 1))
	assert.ErrorIs(t, err, io.EOF)
}

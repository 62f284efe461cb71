package gateway

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"slices"
	"time"

	"rouse/fault"
	"rouse/runtime/gateway/address"
)

// connectTimeout bounds a look-up, and the attempt on each address.
const connectTimeout = 15 * time.Second

// Egress says which hosts a run may reach. Its zero value allows none.
// In both lists, an entry that does not parse opens nothing.
type Egress struct {
	// Allowed returns patterns for address.ParsePattern. It is read for every tunnel and request.
	Allowed func(ctx context.Context) ([]string, error)
	// Private holds entries for address.ParsePrivate. They lift the ban on addresses that are not
	// public, for hosts that Allowed lists.
	Private []string
	// Permit, if set, may refuse a host that Allowed lists. It is asked before the name is resolved,
	// since a look-up is itself a message to the outside.
	Permit func(ctx context.Context, host string) error
	// Resolve and Dial default to the system's. Dial gets only IP addresses that were checked.
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
}

type egressProxy struct {
	Egress
	report reporter
}

func newEgressProxy(cfg Egress, report reporter) *egressProxy {
	if cfg.Allowed == nil {
		cfg.Allowed = func(context.Context) ([]string, error) { return nil, nil }
	}
	if cfg.Resolve == nil {
		cfg.Resolve = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	if cfg.Dial == nil {
		cfg.Dial = new(net.Dialer).DialContext
	}
	return &egressProxy{cfg, report}
}

// defaultPorts is keyed by the request's scheme, of which a CONNECT has none.
var defaultPorts = map[string]uint16{"": 443, "https": 443, "http": 80}

func (p *egressProxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	host, err := p.connect(r)
	if err != nil {
		failInText(w, err)
		return
	}
	defer host.Close()
	if r.Method != http.MethodConnect {
		forwardOver(host, w, r)
	} else if client, err := acceptTunnel(w); err == nil {
		splice(r.Context(), client, host)
	}
}

func (p *egressProxy) connect(r *http.Request) (net.Conn, error) {
	ctx := r.Context()
	port, known := defaultPorts[r.URL.Scheme]
	if !known {
		return nil, fault.New(fault.BadInput, "the proxy carries http, https and CONNECT, not %.20q", r.URL.Scheme)
	}
	target, err := address.ParseTarget(r.URL.Host, port)
	if err != nil {
		return nil, p.report(fault.New(fault.Forbidden, "%w", err))
	}
	if err := p.admit(ctx, target); err != nil {
		return nil, err
	}
	addrs, err := p.resolve(ctx, target)
	if err != nil {
		return nil, fault.New(fault.Unavailable, "cannot resolve %s: %w", target.Host, err)
	}
	addrs = slices.DeleteFunc(addrs, func(addr netip.Addr) bool { return !p.reachable(target, addr) })
	if len(addrs) == 0 {
		return nil, p.report(fault.New(fault.Forbidden,
			"%s has a private address: the server's owner can add it to the private hosts that runs may reach", target))
	}
	return p.dial(ctx, target, addrs)
}

func (p *egressProxy) admit(ctx context.Context, target address.Target) error {
	patterns, err := p.Allowed(ctx)
	if err != nil {
		return fault.New(fault.Unavailable, "cannot read the network allow-list: %w", err)
	}
	if !slices.ContainsFunc(patterns, func(text string) bool {
		pattern, err := address.ParsePattern(text)
		return err == nil && pattern.Matches(target)
	}) {
		return p.report(fault.New(fault.Forbidden,
			"%s is not on the network allow-list: ask a workspace admin to add %s", target, address.PatternFor(target)))
	}
	if p.Permit == nil {
		return nil
	}
	if err = p.Permit(ctx, target.Host); err != nil && ctx.Err() == nil {
		return p.report(fault.New(fault.Forbidden, "the connection to %s was refused: %w", target, err))
	}
	return err
}

// resolve puts IPv4 first, because a broken IPv6 route costs a whole time-out.
func (p *egressProxy) resolve(ctx context.Context, target address.Target) ([]netip.Addr, error) {
	if addr, ok := target.Addr(); ok {
		return []netip.Addr{addr}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	found, err := p.Resolve(ctx, target.Host)
	if len(found) == 0 {
		return nil, cmp.Or(err, errors.New("it has no address"))
	}
	addrs := make([]netip.Addr, len(found))
	for i, addr := range found {
		addrs[i] = addr.Unmap()
	}
	slices.SortStableFunc(addrs, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return addrs, err
}

func (p *egressProxy) reachable(target address.Target, addr netip.Addr) bool {
	return address.Public(addr) || slices.ContainsFunc(p.Private, func(text string) bool {
		entry, err := address.ParsePrivate(text)
		return err == nil && entry.Covers(target, addr)
	})
}

func (p *egressProxy) dial(ctx context.Context, target address.Target, addrs []netip.Addr) (conn net.Conn, err error) {
	for _, addr := range addrs {
		attempt, cancel := context.WithTimeout(ctx, connectTimeout)
		conn, err = p.Dial(attempt, "tcp", netip.AddrPortFrom(addr, target.Port).String())
		cancel()
		if err == nil {
			return conn, nil
		}
	}
	return nil, fault.New(fault.Unavailable, "cannot connect to %s: %w", target, err)
}

// forwardOver sends one request over a connection that was checked for it.
func forwardOver(host net.Conn, w http.ResponseWriter, r *http.Request) {
	proxy := httputil.ReverseProxy{
		// ReverseProxy would drop the parameters that Go cannot parse.
		Rewrite: func(p *httputil.ProxyRequest) { p.Out.URL.RawQuery = p.In.URL.RawQuery },
		Transport: &http.Transport{
			DialContext:        func(context.Context, string, string) (net.Conn, error) { return host, nil },
			DisableKeepAlives:  true,
			DisableCompression: true,
		},
		FlushInterval: -1,
		ErrorLog:      unlogged,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			failInText(w, fault.New(fault.Unavailable, "no answer from %s: %w", r.URL.Host, err))
		},
	}
	proxy.ServeHTTP(w, r)
}

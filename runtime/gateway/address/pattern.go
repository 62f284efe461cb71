package address

import (
	"errors"
	"net/netip"
	"strings"

	"rouse/fault"
)

const httpPort, httpsPort = 80, 443

// Pattern is an entry of an allow-list.
type Pattern struct {
	host       string
	subdomains bool
	port       uint16
}

// ParsePattern reads "example.com", "*.example.com" or an IP address, each with an optional ":port".
// A wildcard covers subdomains at any depth, but not the domain itself. With no port, a pattern
// covers 80 and 443. Its errors are BadInput.
func ParsePattern(text string) (Pattern, error) {
	pattern, err := parsePattern(text)
	if err != nil {
		return Pattern{}, fault.New(fault.BadInput, "%.100q is not like example.com, *.example.com or example.com:8443: %w", text, err)
	}
	return pattern, nil
}

func parsePattern(text string) (p Pattern, err error) {
	if p.host, p.port, err = splitPort(text); err != nil {
		return p, err
	}
	p.host, p.subdomains = strings.CutPrefix(p.host, "*.")
	if p.host, err = normalHost(p.host); err != nil {
		return p, err
	}
	if _, isAddr := (Target{Host: p.host}).Addr(); isAddr && p.subdomains {
		return p, errors.New("an address has no subdomains")
	}
	return p, nil
}

// PatternFor returns the narrowest pattern that covers target, with no port if it needs none.
func PatternFor(target Target) Pattern {
	if pattern := (Pattern{host: target.Host}); pattern.Matches(target) {
		return pattern
	}
	return Pattern{host: target.Host, port: target.Port}
}

// Matches reports whether p covers target.
func (p Pattern) Matches(target Target) bool {
	if p.port == 0 {
		return p.matchesHost(target.Host) && (target.Port == httpPort || target.Port == httpsPort)
	}
	return p.matchesHost(target.Host) && target.Port == p.port
}

func (p Pattern) matchesHost(host string) bool {
	if p.subdomains {
		return strings.HasSuffix(host, "."+p.host)
	}
	return host == p.host
}

// String gives the normal form, which is the one to store and compare.
func (p Pattern) String() string {
	if p.subdomains {
		return joinPort("*."+p.host, p.port)
	}
	return joinPort(p.host, p.port)
}

// Private is an entry of the server owner's list of what may be reached although it is not public.
type Private struct {
	names   Pattern
	network netip.Prefix
	port    uint16
}

// ParsePrivate reads a name, a wildcard, an IP address or a CIDR range, each with an optional
// ":port", as in "10.0.0.0/8:443" or "[fd00::/8]:443". With no port, an entry covers every port.
// Its errors are BadInput.
func ParsePrivate(text string) (Private, error) {
	entry, err := parsePrivate(text)
	if err != nil {
		return Private{}, fault.New(fault.BadInput, "%.100q is not like db.internal, 10.0.0.5:5432 or 10.0.0.0/8: %w", text, err)
	}
	return entry, nil
}

func parsePrivate(text string) (Private, error) {
	host, port, err := splitPort(text)
	if err != nil {
		return Private{}, err
	}
	if strings.Contains(host, "/") {
		network, err := netip.ParsePrefix(host)
		if err != nil || network.Addr().Is4In6() {
			return Private{}, errors.New("the range is not plain IPv4 or IPv6 in CIDR notation")
		}
		return Private{network: network, port: port}, nil
	}
	names, err := parsePattern(text)
	if addr, isAddr := (Target{Host: names.host}).Addr(); isAddr {
		return Private{network: netip.PrefixFrom(addr, addr.BitLen()), port: port}, err
	}
	return Private{names: names, port: port}, err
}

// Covers reports whether p opens addr, which is an address of target's host.
func (p Private) Covers(target Target, addr netip.Addr) bool {
	return (p.port == 0 || p.port == target.Port) && (p.network.Contains(addr.Unmap()) || p.names.matchesHost(target.Host))
}

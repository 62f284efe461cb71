package address

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"rouse/fault"
)

const (
	// maxTextBytes leaves room for the longest name in any script, and a port.
	maxTextBytes = 1024
	maxNameBytes = 253
)

// Target is a host and port in normal form.
type Target struct {
	// Host is an IP address, or a lower-case ASCII name with no trailing dot.
	Host string
	Port uint16
}

// ParseTarget reads "host" or "host:port". Its errors are BadInput.
func ParseTarget(text string, defaultPort uint16) (Target, error) {
	host, port, err := splitPort(text)
	if err == nil {
		host, err = normalHost(host)
	}
	if err != nil {
		return Target{}, fault.New(fault.BadInput, "%.100q is not a host with an optional port: %w", text, err)
	}
	return Target{host, cmp.Or(port, defaultPort)}, nil
}

// Addr returns the host, if that is an address and not a name.
func (t Target) Addr() (netip.Addr, bool) {
	addr, err := netip.ParseAddr(t.Host)
	return addr, err == nil
}

func (t Target) String() string { return joinPort(t.Host, t.Port) }

func joinPort(host string, port uint16) string {
	if port == 0 {
		return host
	}
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

// splitPort gives port 0 if text has none. An IPv6 address needs brackets only before a port.
func splitPort(text string) (host string, port uint16, err error) {
	switch {
	case len(text) > maxTextBytes:
		return "", 0, errors.New("it is too long")
	case strings.Contains(text, "://"):
		return "", 0, errors.New("leave out the scheme")
	case strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]"):
		return text[1 : len(text)-1], 0, nil
	case !strings.HasPrefix(text, "[") && strings.Count(text, ":") != 1:
		return text, 0, nil
	}
	host, digits, err := net.SplitHostPort(text)
	if err != nil {
		return "", 0, errors.New("its brackets are misplaced")
	}
	number, err := strconv.ParseUint(digits, 10, 16)
	if err != nil || number == 0 {
		return "", 0, errors.New("a port is a number from 1 to 65535")
	}
	return host, uint16(number), nil
}

var (
	// Names in real use have underscores, and hyphens where the standard forbids them.
	lookupForm = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
	// The last label starts with a letter, since some resolvers read 0x7f.1 as an address.
	hostName = regexp.MustCompile(`^([a-z0-9_][a-z0-9_-]{0,62}\.)*[a-z][a-z0-9_-]{0,62}$`)
)

func normalHost(host string) (string, error) {
	if addr, err := netip.ParseAddr(host); err == nil && addr.Zone() == "" {
		return addr.Unmap().String(), nil
	}
	name, err := lookupForm.ToASCII(host)
	name = strings.TrimSuffix(name, ".")
	// The library turns a byte that is not UTF-8 into a name that it then refuses.
	if err != nil || !utf8.ValidString(host) || len(name) > maxNameBytes || !hostName.MatchString(name) {
		return "", errors.New("the host is neither a domain name nor an IP address")
	}
	return name, nil
}

package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"rouse/runtime/gateway/address"
)

// hostPolicy decides which hosts a repository's own content may send the server to.
type hostPolicy struct {
	lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	allows func(netip.Addr) bool
}

var publicHosts = hostPolicy{lookup: net.DefaultResolver.LookupNetIP, allows: address.Public}

// hostName admits only names that Go and curl read alike: ASCII, and no number in disguise.
var hostName = regexp.MustCompile(`^([a-z0-9][a-z0-9-]*\.)+[a-z][a-z0-9-]*$`)

// submoduleRemote admits a URL from .gitmodules only if it is HTTPS on a public host. git is held to
// the addresses that were checked, and gets none of the source's credentials: those may open
// repositories that the author of .gitmodules cannot read.
func (p hostPolicy) submoduleRemote(ctx context.Context, parent remote, location string, access Access) (remote, error) {
	if location == "" {
		return remote{}, errors.New(".gitmodules gives no URL for it")
	}
	target, err := url.Parse(location)
	if parent.protocol == "https" && (strings.HasPrefix(location, "./") || strings.HasPrefix(location, "../")) {
		if target, err = url.Parse(parent.location); err == nil {
			target = target.JoinPath(location)
		}
	}
	if err != nil || target.Scheme != "https" || !hostName.MatchString(strings.ToLower(target.Hostname())) {
		return remote{}, fmt.Errorf("only HTTPS URLs with a public host name are fetched, which %.200q is not", withoutCredentials(location))
	}
	target.User, target.Host = nil, strings.ToLower(target.Host)
	addrs, err := p.resolve(ctx, target.Hostname())
	if err != nil {
		return remote{}, err
	}
	config := map[string]string{
		"http.followRedirects": "false",
		"http.curloptResolve":  target.Hostname() + ":" + cmp.Or(target.Port(), "443") + ":" + strings.Join(addrs, ","),
	}
	for key, value := range access.Config {
		if strings.EqualFold(key, "http.proxy") || strings.EqualFold(key, "http.sslCAInfo") {
			config[key] = value
		}
	}
	return remote{target.String(), "https", Access{config}}, nil
}

// resolve returns all of host's addresses as curl writes them, or refuses if any is not allowed.
func (p hostPolicy) resolve(ctx context.Context, host string) ([]string, error) {
	addrs, err := p.lookup(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	var written []string
	for _, addr := range addrs {
		switch addr = addr.Unmap(); {
		case !p.allows(addr):
			return nil, fmt.Errorf("its host %s has a private address", host)
		case addr.Is6():
			written = append(written, "["+addr.String()+"]")
		default:
			written = append(written, addr.String())
		}
	}
	return written, nil
}

package catalog

import (
	"context"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
	"rouse/runtime/credential"
	"rouse/runtime/gateway/address"
	"rouse/runtime/worktree"
)

const resolveTimeout = 15 * time.Second

// inspect reads a source that the viewer may send the server to.
func (s *Service) inspect(ctx context.Context, source string, trusted bool) (worktree.Info, error) {
	source = strings.TrimSpace(source)
	if err := check.Text("source", source, maxURLBytes); err != nil {
		return worktree.Info{}, err
	}
	lease := s.opts.Forge.Lease(credential.LeaseOptions{OwnerOnly: func(context.Context) (bool, error) { return trusted, nil }})
	defer lease.Close()
	access, err := s.ReadAccess(ctx, lease, source, trusted)
	if err != nil {
		return worktree.Info{}, err
	}
	return worktree.Inspect(ctx, source, access)
}

// checkRemote returns the remote to store, if one is given. Repeating the stored one needs no permission.
func (s *Service) checkRemote(ctx context.Context, given, stored *string) (*string, error) {
	remote, err := check.Optional("remoteURL", given, pushAddress)
	if remote == nil || *remote == ptr.Value(stored) {
		return remote, err
	}
	if !byServerOwner(ctx) {
		_, err = s.PublicAccess(ctx, *remote)
	}
	return remote, err
}

func byServerOwner(ctx context.Context) bool { return viewer.RequireServerOwner(ctx, "") == nil }

// ReadAccess is how to fetch from a location. One that the server owner gave is trusted with
// the server's credentials; any other has to be public each time that it is used.
func (s *Service) ReadAccess(ctx context.Context, lease *credential.Lease, location string, trusted bool) (worktree.Access, error) {
	if trusted {
		return lease.Read(ctx, location)
	}
	return s.PublicAccess(ctx, location)
}

// plainHTTPS admits only what Go and curl read alike: an ASCII host name that is no
// number in disguise, with no user and no other port.
var plainHTTPS = regexp.MustCompile(`^(?i:https)://((?:[a-zA-Z0-9][a-zA-Z0-9-]*\.)+[a-zA-Z][a-zA-Z0-9-]*)(?::443)?(?:/|$)`)

var errNotPublic = fault.New(fault.Forbidden,
	"only the server owner can use a source or remote other than an https:// URL with a public host name, no user name and the default port")

// PublicAccess admits only public HTTPS, and returns settings that hold git to the addresses that were checked.
func (s *Service) PublicAccess(ctx context.Context, location string) (worktree.Access, error) {
	match := plainHTTPS.FindStringSubmatch(location)
	if match == nil {
		return worktree.Access{}, errNotPublic
	}
	host := strings.ToLower(match[1])
	ctx, cancel := context.WithTimeout(ctx, resolveTimeout)
	defer cancel()
	addrs, err := s.opts.Resolve(ctx, host)
	if err != nil || len(addrs) == 0 {
		// The resolver's own words would name the server's DNS address.
		return worktree.Access{}, fault.New(fault.RepoUnreachable, "cannot find the address of %s", host)
	}
	pinned := make([]string, len(addrs))
	for i, addr := range addrs {
		addr = addr.Unmap().WithZone("")
		if !address.Public(addr) {
			return worktree.Access{}, errNotPublic
		}
		if pinned[i] = addr.String(); addr.Is6() {
			pinned[i] = "[" + pinned[i] + "]"
		}
	}
	return worktree.Access{Config: map[string]string{
		"http.followRedirects": "false",
		"http.curloptResolve":  host + ":443:" + strings.Join(pinned, ","),
	}}, nil
}

// pushAddress accepts the forms that a source can have. It keeps the value out of its errors, because it may hold a credential.
func pushAddress(field, value string) (string, error) {
	value = strings.TrimSpace(value)
	if err := check.Text(field, value, maxURLBytes); err != nil {
		return "", err
	}
	usable := filepath.IsAbs(value) || worktree.IsSSH(value)
	if strings.Contains(value, "://") {
		parsed, err := url.Parse(value)
		usable = err == nil && slices.Contains([]string{"https", "http", "ssh"}, parsed.Scheme) &&
			parsed.Hostname() != "" && !strings.HasPrefix(parsed.Host, "-") && !strings.HasPrefix(parsed.User.Username(), "-")
		if usable && worktree.HasCredential(parsed) {
			return "", fault.New(fault.BadInput, "%s contains a credential: remove it, since the URL is stored and shown", field)
		}
	}
	if !usable || strings.ContainsFunc(value, unicode.IsControl) {
		return "", fault.New(fault.BadInput, "%s must be an absolute path, or an https or ssh URL", field)
	}
	return value, nil
}

package catalog

import (
	"context"
	"net/netip"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/worktree"
)

const resolveTimeout = 15 * time.Second

// inspect reads a source that the viewer may send the server to.
func (s *Service) inspect(ctx context.Context, source string) (worktree.Info, error) {
	source = strings.TrimSpace(source)
	if err := check.Text("source", source, maxURLBytes); err != nil {
		return worktree.Info{}, err
	}
	access, err := s.admit(ctx, source)
	if err != nil {
		return worktree.Info{}, err
	}
	return worktree.Inspect(ctx, source, access)
}

// checkRemote returns the remote to store, if one is given. Repeating the stored one needs no permission.
func (s *Service) checkRemote(ctx context.Context, given, stored *string) (*string, error) {
	remote, err := check.Optional("remoteURL", given, pushAddress)
	if remote == nil || *remote == orEmpty(stored) {
		return remote, err
	}
	_, err = s.admit(ctx, *remote)
	return remote, err
}

// plainHTTPS admits only what Go and curl read alike: an ASCII host name that is no
// number in disguise, with no user and no other port.
var plainHTTPS = regexp.MustCompile(`^(?i:https)://((?:[a-zA-Z0-9][a-zA-Z0-9-]*\.)+[a-zA-Z][a-zA-Z0-9-]*)(?::443)?(?:/|$)`)

// admit lets the server owner name any location, and others only public HTTPS.
// For them it returns settings that hold git to the addresses that were checked.
func (s *Service) admit(ctx context.Context, location string) (worktree.Access, error) {
	refusal := viewer.RequireServerOwner(ctx,
		"use a source or remote other than an https:// URL with a public host name, no user name and the default port")
	match := plainHTTPS.FindStringSubmatch(location)
	if refusal == nil || match == nil {
		return worktree.Access{}, refusal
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
		if !isPublic(addr) {
			return worktree.Access{}, refusal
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

// notPublic lists what netip counts as global although it leads, or can be translated, inwards.
var notPublic = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"),
	netip.MustParsePrefix("64:ff9b::/32"),
	netip.MustParsePrefix("2001::/32"),
	netip.MustParsePrefix("2002::/16"),
	netip.MustParsePrefix("fec0::/10"),
}

func isPublic(addr netip.Addr) bool {
	return addr.IsGlobalUnicast() && !addr.IsPrivate() &&
		!slices.ContainsFunc(notPublic, func(p netip.Prefix) bool { return p.Contains(addr) })
}

var scpLike = regexp.MustCompile(`^(\w[\w.+-]*@)?(\w[\w.-]*|\[[0-9a-fA-F:]+\]):[^:-]`)

// pushAddress accepts the forms that a source can have. It keeps the value out of its errors, because it may hold a credential.
func pushAddress(field, value string) (string, error) {
	value = strings.TrimSpace(value)
	if err := check.Text(field, value, maxURLBytes); err != nil {
		return "", err
	}
	usable := filepath.IsAbs(value) || scpLike.MatchString(value)
	if strings.Contains(value, "://") {
		parsed, err := url.Parse(value)
		usable = err == nil && slices.Contains([]string{"https", "http", "ssh"}, parsed.Scheme) &&
			parsed.Hostname() != "" && !strings.HasPrefix(parsed.Host, "-") && !strings.HasPrefix(parsed.User.Username(), "-")
		if usable && hasCredential(parsed) {
			return "", fault.New(fault.BadInput, "%s contains a credential: remove it, since the URL is stored and shown", field)
		}
	}
	if !usable || strings.ContainsFunc(value, unicode.IsControl) {
		return "", fault.New(fault.BadInput, "%s must be an absolute path, or an https or ssh URL", field)
	}
	return value, nil
}

// hasCredential counts the user name of an HTTP URL, where people keep tokens.
func hasCredential(u *url.URL) bool {
	_, hasPassword := u.User.Password()
	return hasPassword || u.User != nil && u.Scheme != "ssh"
}

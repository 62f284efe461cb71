package worktree

import (
	"context"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"rouse/fault"
)

const maxLocationBytes = 4096

// Access is extra git configuration for reaching a URL, such as http.extraHeader or http.proxy.
// It reaches git through the environment only, and is kept out of errors.
type Access struct {
	Config map[string]string
}

// remote is a location that is safe to hand to git.
type remote struct {
	location string
	protocol string // file, http, https or ssh
	access   Access
}

var scpLike = regexp.MustCompile(`^(\w[\w.+-]*@)?(\w[\w.-]*|\[[0-9a-fA-F:]+\]):[^:-]`)

func parseRemote(location string, access Access) (remote, error) {
	refuse := func(format string, args ...any) (remote, error) {
		return remote{}, fault.New(fault.NotARepository, format, args...)
	}
	switch {
	case location == "":
		return refuse("the repository's location is empty")
	case len(location) > maxLocationBytes:
		return refuse("the repository's location is longer than %d bytes", maxLocationBytes)
	case strings.ContainsFunc(location, unicode.IsControl):
		return refuse("the repository's location contains a control character")
	case filepath.IsAbs(location):
		return remote{location: filepath.Clean(location), protocol: "file"}, nil
	case strings.Contains(location, "://"):
		return parseURL(location, access)
	case scpLike.MatchString(location):
		return remote{location, "ssh", access}, nil
	}
	return refuse("%q is a relative path or an unsupported address: give an absolute path, or an https or ssh URL", location)
}

// parseURL does not repeat the location in its errors, because that may hold a password.
func parseURL(location string, access Access) (remote, error) {
	parsed, err := url.Parse(location)
	var problem string
	switch {
	case err != nil:
		problem = "is malformed"
	case !slices.Contains([]string{"https", "http", "ssh"}, parsed.Scheme):
		problem = "has the unsupported scheme " + parsed.Scheme + ": give an absolute path, or an https or ssh URL"
	case parsed.Hostname() == "" || strings.HasPrefix(parsed.Host, "-") || strings.HasPrefix(parsed.User.Username(), "-"):
		problem = "has no valid host"
	case HasCredential(parsed):
		problem = "contains a credential: remove it, since the URL is stored and shown"
	default:
		return remote{parsed.String(), parsed.Scheme, access}, nil
	}
	return remote{}, fault.New(fault.NotARepository, "the repository's URL %s", problem)
}

// HasCredential counts the user name of an HTTP URL, where people keep tokens.
func HasCredential(u *url.URL) bool {
	_, hasPassword := u.User.Password()
	return hasPassword || u.User != nil && u.Scheme != "ssh"
}

// IsSSH reports whether git reaches the location over ssh.
func IsSSH(location string) bool {
	return strings.HasPrefix(location, "ssh://") || !strings.Contains(location, "://") && !filepath.IsAbs(location) && scpLike.MatchString(location)
}

// withoutCredentials drops the user part of an HTTP URL, where people keep tokens.
func withoutCredentials(location string) string {
	return httpUser.ReplaceAllString(location, "$1")
}

var httpUser = regexp.MustCompile(`^((?i:https?)://)[^/]*@`)

func (r remote) isLocal() bool { return r.protocol == "file" }

// reach lets g use this remote's transport and no other.
func (r remote) reach(g git) git {
	g.config = r.access.Config
	switch r.protocol {
	case "ssh":
		// Access can rewrite an ssh address to the forge's HTTP one.
		return g.withEnv(inherit("HOME", "USERPROFILE", "SSH_AUTH_SOCK")...).
			withEnv("GIT_ALLOW_PROTOCOL=ssh:https:http", "GIT_SSH_COMMAND=ssh -o BatchMode=yes -o ConnectTimeout=30")
	case "http":
		return g.withEnv("GIT_ALLOW_PROTOCOL=http:https")
	}
	return g.withEnv("GIT_ALLOW_PROTOCOL=" + r.protocol)
}

// fetch copies refspecs into a mirror, and drops the refs among them that the remote no longer has.
func (r remote) fetch(ctx context.Context, mirror string, refspecs ...string) error {
	args := []string{"fetch", "--quiet", "--prune", "--no-tags", "--update-shallow", "--no-write-fetch-head", "--no-recurse-submodules"}
	if r.isLocal() {
		// git does not pass its configuration to the sending side, which must accept another user's checkout.
		args = append(args, "--upload-pack=git -c 'safe.directory=*' upload-pack")
	}
	_, err := r.reach(inRepo(mirror)).run(ctx, slices.Concat(args, []string{"--", r.location}, refspecs)...)
	return err
}

func (r remote) unreachable(cause error) error {
	return fault.New(fault.RepoUnreachable, "cannot read %s: %w", withoutCredentials(r.location), cause)
}

package credential

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"strings"

	"rouse/runtime/worktree"
)

// repo is a repository on the configured forge.
type repo struct {
	owner, name string
	// url is where git is to send the credential.
	url string
	// sshURL is the address as it was given, if git has to be turned from it to url.
	sshURL string
}

func (r repo) String() string { return r.owner + "/" + r.name }

var (
	// These admit only what Go, git and curl read alike: ASCII, with no escapes, query or fragment.
	urlForm  = regexp.MustCompile(`^[A-Za-z]+://([\w.+-]+@)?[\w.:\[\]-]+/[\w./-]+$`)
	scpForm  = regexp.MustCompile(`^(?:\w[\w.+-]*@)?(\w[\w.-]*):/?([\w./-]+)$`)
	repoPath = regexp.MustCompile(`^(\w[\w-]{0,99})/([\w.-]{1,100}?)(\.git)?/?$`)

	defaultPorts = map[string]string{"https": "443", "http": "80", "ssh": "22"}
)

// locate reports whether location names a repository on the configured forge.
func (b *Broker) locate(location string) (repo, bool) {
	u := parseLocation(location)
	if u == nil || !b.serves(u) {
		return repo{}, false
	}
	parts := repoPath.FindStringSubmatch(strings.TrimPrefix(u.Path, "/"))
	if parts == nil || parts[2] == "." || parts[2] == ".." {
		return repo{}, false
	}
	r := repo{owner: parts[1], name: parts[2]}
	r.url = b.web.String() + "/" + r.String() + parts[3]
	if u.Scheme == "ssh" {
		r.sshURL = location
	}
	return r, true
}

func parseLocation(location string) *url.URL {
	if len(location) > maxURLBytes {
		return nil
	}
	if urlForm.MatchString(location) {
		u, _ := url.Parse(location)
		return u
	}
	if parts := scpForm.FindStringSubmatch(location); parts != nil {
		return &url.URL{Scheme: "ssh", Host: parts[1], Path: parts[2]}
	}
	return nil
}

func (b *Broker) serves(u *url.URL) bool {
	host := authority(u)
	if u.Scheme == "ssh" {
		// The second is GitHub's address for networks that block port 22.
		return host == b.web.Hostname() || host == "ssh.github.com:443" && b.web.String() == publicWebURL
	}
	return u.Scheme == b.web.Scheme && host == b.web.Host
}

// authority is u's host in lower case, with its port unless that is the scheme's own.
func authority(u *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(u.Host), ":"+defaultPorts[u.Scheme])
}

// access has git send token to this repository's URL and to no other.
func (r repo) access(token string) worktree.Access {
	config := map[string]string{
		"http." + r.url + ".extraHeader": "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("x-access-token:"+token)),
		// git picks its headers once, and would send them on to wherever a redirect points.
		"http.followRedirects": "false",
	}
	if r.sshURL != "" {
		config["url."+r.url+".insteadOf"] = r.sshURL
	}
	return worktree.Access{Config: config}
}

// Package credential lends a run the least access to GitHub that each step needs.
//
// A GitHub App is used wherever it is installed: each token opens one repository for one purpose,
// and is revoked afterwards. Elsewhere the server's personal access token (PAT) stands in, but only
// for a run that nobody except the server owner has directed.
package credential

import (
	"cmp"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"rouse/fault"
)

const (
	publicWebURL = "https://github.com"
	publicAPIURL = "https://api.github.com"

	maxURLBytes   = 4096
	maxTokenBytes = 4096
	revokeTimeout = 10 * time.Second
)

// Config names the forge and the server's credentials for it. The zero value gives no credentials.
type Config struct {
	// WebURL defaults to https://github.com.
	WebURL string
	// APIURL defaults to https://api.github.com for that, and otherwise to WebURL + /api/v3.
	APIURL string
	AppID  int64
	// AppKey is the App's private key in PEM, as PKCS #1 or #8.
	AppKey []byte
	PAT    string
	// Now defaults to time.Now.
	Now func() time.Time
}

// Broker holds the server's forge credentials. It is safe for concurrent use.
type Broker struct {
	web    *url.URL
	apiURL string
	app    *app // nil if none is configured
	pat    string
	now    func() time.Time

	revokeTimeout time.Duration
}

// NewBroker validates cfg without contacting the forge.
func NewBroker(cfg Config) (*Broker, error) {
	b := &Broker{now: cfg.Now, revokeTimeout: revokeTimeout}
	if b.now == nil {
		b.now = time.Now
	}
	var err error
	if b.web, b.apiURL, err = addresses(strings.TrimSpace(cfg.WebURL), strings.TrimSpace(cfg.APIURL)); err != nil {
		return nil, err
	}
	b.pat = strings.TrimSpace(strings.TrimPrefix(cfg.PAT, "\ufeff"))
	if b.pat != "" && !isToken(b.pat) {
		return nil, fault.New(fault.BadInput, "the GitHub personal access token must be one word of at most %d ASCII characters: copy it again", maxTokenBytes)
	}
	if cfg.AppID != 0 || len(cfg.AppKey) > 0 {
		if b.app, err = b.newApp(cfg.AppID, cfg.AppKey); err != nil {
			return nil, err
		}
	}
	return b, nil
}

var printable = regexp.MustCompile(`^[!-~]+$`)

func isToken(text string) bool { return len(text) <= maxTokenBytes && printable.MatchString(text) }

func addresses(webURL, apiURL string) (*url.URL, string, error) {
	web, err := parseAddress("web", cmp.Or(webURL, publicWebURL))
	if err != nil {
		return nil, "", err
	}
	if web.Path != "" {
		return nil, "", fault.New(fault.BadInput, "GitHub's web URL must have no path: use %s://%s", web.Scheme, web.Host)
	}
	derived := web.String() + "/api/v3"
	if web.String() == publicWebURL {
		derived = publicAPIURL
	}
	api, err := parseAddress("API", cmp.Or(apiURL, derived))
	if err != nil {
		return nil, "", err
	}
	if webURL == "" && api.String() != publicAPIURL {
		return nil, "", fault.New(fault.BadInput, "GitHub's API URL is set, so set its web URL too: otherwise git would send that forge's tokens to %s", publicWebURL)
	}
	return web, api.String(), nil
}

// parseAddress keeps the value out of its errors, because it may hold a credential.
func parseAddress(kind, value string) (*url.URL, error) {
	u, err := url.Parse(value)
	if err != nil || len(value) > maxURLBytes || u.Hostname() == "" || !printable.MatchString(u.Host) || u.User != nil || strings.ContainsAny(value, "?#*") {
		return nil, fault.New(fault.BadInput, "GitHub's %s URL must look like https://github.example.com, with no user, query or fragment", kind)
	}
	if u.Scheme != "https" && (u.Scheme != "http" || !isLoopback(u.Hostname())) {
		return nil, fault.New(fault.BadInput, "GitHub's %s URL must start with https://, since tokens are sent to it", kind)
	}
	return &url.URL{Scheme: u.Scheme, Host: authority(u), Path: strings.TrimRight(u.Path, "/")}, nil
}

func isLoopback(host string) bool {
	addr, _ := netip.ParseAddr(host)
	return addr.IsLoopback() || host == "localhost"
}

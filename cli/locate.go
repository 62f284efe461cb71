package cli

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"rouse/cli/api"
	"rouse/fault"
)

const (
	urlFile   = "server.url"
	tokenFile = "owner.token"

	maxSettingBytes = 4096
	byteOrderMark   = "\ufeff"
)

// Connection is the flags that say which server to use.
type Connection struct {
	Server    string `group:"Server" placeholder:"URL" help:"The server's address ($ROUSE_SERVER). Default: the one in the data directory."`
	TokenFile string `group:"Server" placeholder:"FILE" type:"path" help:"A file that holds your token (or the token itself in $ROUSE_TOKEN). Default: the owner's, from the data directory."`
	Data      string `group:"Server" placeholder:"DIR" type:"path" help:"A local server's data directory ($ROUSE_DATA). Default: ~/.rouse."`
}

// flags repeats those that were given, for commands that the user is told to run next.
func (c Connection) flags() (words []string) {
	for _, flag := range [][]string{{"--server", c.Server}, {"--token-file", c.TokenFile}, {"--data", c.Data}} {
		if flag[1] != "" {
			words = append(words, flag...)
		}
	}
	return words
}

// locator reads the data directory at each call, but --token-file only once, because that may be a pipe.
func (c Connection) locator(getenv func(string) string) func() (api.Endpoint, error) {
	givenToken := sync.OnceValues(func() (string, error) { return readSetting(c.TokenFile) })
	return func() (api.Endpoint, error) { return c.locate(getenv, givenToken) }
}

// locate pairs the data directory's token with no server but that directory's own.
func (c Connection) locate(getenv func(string) string, givenToken func() (string, error)) (endpoint api.Endpoint, err error) {
	dir := cmp.Or(c.Data, getenv("ROUSE_DATA"), DefaultDataDir())
	local, localErr := localServer(dir)
	if given := cmp.Or(c.Server, getenv("ROUSE_SERVER")); given != "" {
		endpoint.URL, err = serverURL(given)
	} else {
		endpoint.URL, err = local, localErr
	}
	if err != nil {
		return api.Endpoint{}, err
	}

	switch token := getenv("ROUSE_TOKEN"); {
	case c.TokenFile != "":
		endpoint.Token, err = givenToken()
	case token != "":
		endpoint.Token = trimSetting(token)
	case endpoint.URL == local:
		endpoint.Token, err = readSetting(filepath.Join(dir, tokenFile))
	case local != "":
		err = fault.New(fault.Unauthenticated, "no token for %s: set ROUSE_TOKEN or give --token-file. The token in %s is only sent to %s", endpoint.URL, dir, local)
	default:
		err = fault.New(fault.Unauthenticated, "no token for %s: set ROUSE_TOKEN or give --token-file", endpoint.URL)
	}
	if err != nil {
		return api.Endpoint{}, err
	}
	if endpoint.Token == "" || strings.ContainsFunc(endpoint.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return api.Endpoint{}, fault.New(fault.BadInput, "the token is empty or malformed: it is one word of ASCII")
	}
	return endpoint, nil
}

func localServer(dir string) (string, error) {
	if dir == "" {
		return "", fault.New(fault.BadInput, "there is no home directory to look for a server in: give --data or --server")
	}
	path := filepath.Join(dir, urlFile)
	address, err := readSetting(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && address == "" {
		return "", fault.New(fault.Unavailable, "no server is running in %s", dir)
	}
	if err != nil {
		return "", err
	}
	if address, err = serverURL(address); err != nil {
		return "", fault.New(fault.BadInput, "%s: %w", path, err)
	}
	return address, nil
}

// serverURL does not repeat the address in its error, because that may hold a password.
func serverURL(address string) (string, error) {
	parsed, err := url.Parse(trimSetting(address))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "" {
		return "", fault.New(fault.BadInput, "a server's address looks like http://HOST:PORT or https://HOST, with no user or query")
	}
	parsed.Host = strings.ToLower(parsed.Host)
	return strings.TrimSuffix(strings.TrimRight(parsed.String(), "/"), "/graphql"), nil
}

func readSetting(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fault.New(fault.BadInput, "%w", err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxSettingBytes+1))
	if err != nil {
		return "", fault.New(fault.BadInput, "%w", err)
	}
	if len(content) > maxSettingBytes {
		return "", fault.New(fault.LimitExceeded, "%s is longer than %d bytes", path, maxSettingBytes)
	}
	return trimSetting(string(content)), nil
}

func trimSetting(text string) string {
	return strings.TrimSpace(strings.TrimPrefix(text, byteOrderMark))
}

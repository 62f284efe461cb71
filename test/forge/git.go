package forge

import (
	"bytes"
	"io"
	"net/http"
	"net/http/cgi"
	"os"
	"regexp"
	"slices"
	"strings"
)

// GitRequest is one HTTP request from a git client. A fetch or a push makes several.
type GitRequest struct {
	// Repo is "owner/name", as the URL has it.
	Repo string
	Push bool
	// Credential is the password sent, or "".
	Credential string
	// Status is 200 if the request was let through to git.
	Status int
}

// GitRequests returns all, refused ones included, oldest first.
func (f *Forge) GitRequests() []GitRequest {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.gitRequests)
}

var gitPath = regexp.MustCompile(`^/([^/]+/[^/]+?)(?:\.git)?/(info/refs|git-upload-pack|git-receive-pack)$`)

func gitEnv() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
}

func (f *Forge) serveGit(w http.ResponseWriter, r *http.Request) {
	parts := gitPath.FindStringSubmatch(r.URL.Path)
	if parts == nil {
		http.NotFound(w, r)
		return
	}
	name, action := parts[1], parts[2]
	_, secret, _ := r.BasicAuth()
	push := action == "git-receive-pack" || slices.Contains(r.URL.Query()["service"], "git-receive-pack")
	if status := f.admit(GitRequest{Repo: name, Push: push, Credential: secret}); status != http.StatusOK {
		if status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", `Basic realm="GitHub"`)
		}
		http.Error(w, http.StatusText(status), status)
		return
	}
	// git sends a large push in chunks, which CGI cannot take.
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r = r.Clone(r.Context())
	r.Body, r.ContentLength, r.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	r.URL.Path = "/" + strings.ToLower(name) + ".git/" + action
	backend := cgi.Handler{
		Path: f.git,
		Dir:  f.root,
		Args: []string{"-c", "http.receivepack=true", "-c", "receive.autogc=false", "-c", "uploadpack.allowFilter=true", "http-backend"},
		Env:  append(gitEnv(), "GIT_PROJECT_ROOT="+f.root, "GIT_HTTP_EXPORT_ALL=1"),
	}
	backend.ServeHTTP(w, r)
}

// admit records request with the status that it earns.
func (f *Forge) admit(request GitRequest) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	repo, level := f.repos[strings.ToLower(request.Repo)], "read"
	if request.Push {
		level = "write"
	}
	who, known := f.identify(request.Credential)
	switch {
	case request.Credential != "" && !known:
		request.Status = http.StatusUnauthorized
	case repo != nil && who.may(repo, "contents", level):
		request.Status = http.StatusOK
	case !known:
		request.Status = http.StatusUnauthorized
	case !who.sees(repo):
		request.Status = http.StatusNotFound
	default:
		request.Status = http.StatusForbidden
	}
	f.gitRequests = append(f.gitRequests, request)
	return request.Status
}

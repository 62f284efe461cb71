package gateway

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"rouse/fault"
	"rouse/runtime/smarthttp"
	"rouse/runtime/worktree"
)

const (
	gitPrefix            = "/git/"
	maxFetchRequestBytes = 16 << 20
	// maxGitRequests bounds the git processes that a run causes, and the disk that its pushes take.
	maxGitRequests = 8
)

// Git is the repos that a run may fetch from and push to.
type Git struct {
	Repos []Repo
	// AllowPush decides on a whole push, and may wait for a person. Its error is shown by the agent's
	// git. Its context ends if that git exits. Nil refuses every push.
	AllowPush func(ctx context.Context, push Push) error
	// ScratchDir holds each push until it is decided. The agent must not be able to write to it.
	ScratchDir string
}

// Repo is what a worktree's origin, rouse://repo/ID, stands for.
type Repo struct {
	ID   uuid.UUID
	Name string
	// Branch is the conversation's own. The gateway only hands it to AllowPush.
	Branch string
	// RemoteURL is where pushes go: an https, http or ssh URL, or an absolute path. It may be empty.
	RemoteURL string
	// Mirror refreshes the server's bare mirror, from which fetches are served.
	Mirror func(ctx context.Context) (path string, err error)
	// Access lends credentials for RemoteURL until release, which may be nil. It is asked for write
	// access only after AllowPush has agreed. Nil means that the remote needs no credentials.
	Access func(ctx context.Context, write bool) (access worktree.Access, release func(), err error)
}

// Push is exactly what will be sent to the remote if it is allowed.
type Push struct {
	Repo    Repo
	Updates []Update
}

// Update is what a push does to one branch or tag.
type Update = worktree.Update

type gitServer struct {
	Git
	report       reporter
	maxPushBytes int64
	requests     slots
	// mirrors holds paths by repo id, so that the many requests of one fetch refresh only once.
	mirrors sync.Map
}

func newGitServer(cfg Git, report reporter, maxPushBytes int64) *gitServer {
	return &gitServer{Git: cfg, report: report, maxPushBytes: maxPushBytes, requests: make(slots, maxGitRequests)}
}

func (s *gitServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if s.requests.acquire(r.Context()) != nil {
		panic(http.ErrAbortHandler)
	}
	defer s.requests.release()
	out := &smarthttp.Response{To: w}
	if err := s.route(out, r); err != nil && !out.Begun() {
		failInText(w, err)
	}
}

func (s *gitServer) route(out *smarthttp.Response, r *http.Request) error {
	id, service, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, gitPrefix), "/")
	index := slices.IndexFunc(s.Repos, func(repo Repo) bool { return repo.ID.String() == id })
	if index < 0 {
		return s.report(fault.New(fault.Forbidden, "%.50q is not one of this run's repos", id))
	}
	repo := s.Repos[index]
	advertise := r.Method == http.MethodGet && service == "info/refs"
	if advertise {
		service = r.URL.Query().Get("service")
	}
	out.Answers(service, advertise)

	switch {
	case !advertise && r.Method != http.MethodPost, service != smarthttp.UploadPack && service != smarthttp.ReceivePack:
		return fault.New(fault.NotFound, "the gateway speaks only git's smart HTTP protocol")
	case service == smarthttp.UploadPack:
		return s.fetch(out, r, repo, advertise)
	case repo.RemoteURL == "":
		return s.report(fault.New(fault.Forbidden, "repo %s has no remote to push to: the commits stay in this conversation's worktree", repo.Name))
	case advertise:
		return s.advertisePush(r.Context(), out, repo)
	}
	return s.push(out, r, repo)
}

func (s *gitServer) fetch(out *smarthttp.Response, r *http.Request, repo Repo, advertise bool) error {
	mirror, err := s.mirror(r.Context(), repo, advertise)
	if err != nil {
		return err
	}
	upload := worktree.Upload{Mirror: mirror, Version2: smarthttp.WantsVersion2(r)}
	if advertise {
		if !upload.Version2 {
			out.Banner = smarthttp.Banner(smarthttp.UploadPack)
		}
		return upload.Advertise(r.Context(), out)
	}
	body, err := requestBody(r)
	if err != nil {
		return err
	}
	request, err := readBody(body, r.ContentLength, maxFetchRequestBytes, s.report)
	if err != nil {
		return err
	}
	return upload.Answer(r.Context(), request, out)
}

func (s *gitServer) mirror(ctx context.Context, repo Repo, refresh bool) (string, error) {
	if path, known := s.mirrors.Load(repo.ID); known && !refresh {
		return path.(string), nil
	}
	path, err := repo.Mirror(ctx)
	if err != nil {
		return "", fault.New(fault.RepoUnreachable, "%w", err)
	}
	s.mirrors.Store(repo.ID, path)
	return path, nil
}

func requestBody(r *http.Request) (io.Reader, error) {
	if r.Header.Get("Content-Encoding") != "gzip" {
		return r.Body, nil
	}
	plain, err := gzip.NewReader(r.Body)
	if err != nil {
		return nil, fault.New(fault.BadInput, "read the request: %w", err)
	}
	return plain, nil
}

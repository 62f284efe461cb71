package server

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"rouse/fault"
	"rouse/graph"
	"rouse/graph/scalar"
	"rouse/runtime/smarthttp"
	"rouse/runtime/worktree"
	"rouse/server/transport"
)

const (
	maxFetchRequestBytes = 16 << 20
	// fetchStallTimeout frees the git process of a client that has stopped reading.
	fetchStallTimeout = 2 * time.Minute
)

// serveGit is the read-only half of git's smart HTTP protocol, for one worktree of a conversation.
func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	out := &smarthttp.Response{To: w, Stall: fetchStallTimeout}
	err := s.answerGit(out, r)
	if err == nil || out.Begun() {
		return
	}
	code, message := graph.Describe(err)
	status, known := statuses[code]
	if !known {
		status = http.StatusInternalServerError
		s.parts.Log.WithError(err).Warn("Cannot serve a git fetch")
	}
	if code == fault.Unauthenticated {
		w.Header().Set("WWW-Authenticate", `Basic realm="Rouse"`)
	}
	transport.AdviseRetry(w, err)
	// Git shows plain text to its user.
	http.Error(w, message, status)
}

func (s *Server) answerGit(out *smarthttp.Response, r *http.Request) error {
	_, token, basic := r.BasicAuth()
	if !basic {
		token = transport.BearerToken(r)
	}
	ctx, err := s.authenticate(r.Context(), token)
	if err != nil {
		return err
	}
	conversationID, err := scalar.UnmarshalID(r.PathValue("conversation"))
	if err != nil {
		return err
	}
	repoID, err := scalar.UnmarshalID(strings.TrimSuffix(r.PathValue("repo"), ".git"))
	if err != nil {
		return err
	}
	advertise := r.Method == http.MethodGet && r.PathValue("service") == "info/refs" && r.URL.Query().Get("service") == smarthttp.UploadPack
	var request []byte
	if !advertise {
		if r.Method != http.MethodPost || r.PathValue("service") != smarthttp.UploadPack {
			return fault.New(fault.Forbidden, "a worktree can only be fetched from, with git's smart HTTP protocol")
		}
		if request, err = readFetchRequest(r); err != nil {
			return err
		}
	}
	dir, remove, err := s.parts.Checkpoints.Offer(ctx, conversationID, repoID, advertise)
	if err != nil {
		return err
	}
	defer remove()
	upload := worktree.Upload{Mirror: dir, Version2: smarthttp.WantsVersion2(r)}
	out.Answers(smarthttp.UploadPack, advertise)
	if !advertise {
		return upload.Answer(ctx, request, out)
	}
	if !upload.Version2 {
		out.Banner = smarthttp.Banner(smarthttp.UploadPack)
	}
	return upload.Advertise(ctx, out)
}

func readFetchRequest(r *http.Request) (request []byte, err error) {
	body := r.Body
	if r.Header.Get("Content-Encoding") == "gzip" {
		body, err = gzip.NewReader(body)
	}
	if err == nil {
		request, err = io.ReadAll(http.MaxBytesReader(nil, body, maxFetchRequestBytes))
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, fault.New(fault.LimitExceeded, "a fetch's request may hold at most %d MiB", maxFetchRequestBytes>>20)
	} else if err != nil {
		return nil, fault.New(fault.BadInput, "read the request: %w", err)
	}
	return request, nil
}

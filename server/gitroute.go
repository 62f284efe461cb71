package server

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"rouse/fault"
	"rouse/graph"
	"rouse/graph/scalar"
	"rouse/runtime/worktree"
	"rouse/server/transport"
)

const (
	maxFetchRequestBytes = 16 << 20
	// fetchStallTimeout frees the git process of a client that has stopped reading.
	fetchStallTimeout = 2 * time.Minute
	uploadPack        = "git-upload-pack"
)

// serveGit is the read-only half of git's smart HTTP protocol, for one worktree of a conversation.
func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	out := &gitResponse{w: w}
	err := s.answerGit(out, r)
	if err == nil || out.begun { // after the first byte, git's own protocol shows the cut
		return
	}
	code, message := graph.Describe(err)
	status, known := statuses[code]
	if code == fault.LimitExceeded {
		status = http.StatusRequestEntityTooLarge
	} else if !known {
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

func (s *Server) answerGit(out *gitResponse, r *http.Request) error {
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
	advertise := r.Method == http.MethodGet && r.PathValue("service") == "info/refs" && r.URL.Query().Get("service") == uploadPack
	var request []byte
	if !advertise {
		if r.Method != http.MethodPost || r.PathValue("service") != uploadPack {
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
	upload := worktree.Upload{Mirror: dir, Version2: slices.Contains(strings.Split(r.Header.Get("Git-Protocol"), ":"), "version=2")}
	if !advertise {
		out.kind = "result"
		return upload.Answer(ctx, request, out)
	}
	if out.kind = "advertisement"; !upload.Version2 {
		out.banner = "001e# service=" + uploadPack + "\n0000"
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

// gitResponse sends each write at once. Until the first, an error can still take its place.
type gitResponse struct {
	w            http.ResponseWriter
	kind, banner string
	begun        bool
}

func (r *gitResponse) Write(p []byte) (int, error) {
	control := http.NewResponseController(r.w)
	_ = control.SetWriteDeadline(time.Now().Add(fetchStallTimeout))
	if !r.begun {
		r.begun = true
		r.w.Header().Set("Content-Type", "application/x-"+uploadPack+"-"+r.kind)
		if _, err := io.WriteString(r.w, r.banner); err != nil {
			return 0, err
		}
	}
	n, err := r.w.Write(p)
	if err == nil {
		err = control.Flush()
	}
	return n, err
}

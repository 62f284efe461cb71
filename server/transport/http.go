package transport

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"rouse/fault"
)

var (
	errMethod           = fault.New(fault.BadInput, "GraphQL is served over GET and POST")
	errAccept           = fault.New(fault.BadInput, "the Accept header must allow %s, %s or %s", mediaResponse, mediaJSON, mediaEvents)
	errMutationOverGET  = fault.New(fault.BadInput, "a mutation must be sent with POST")
	errSubscriptionJSON = fault.New(fault.BadInput,
		"a subscription needs server-sent events (Accept: %s) or a WebSocket (%s or %s) at this URL",
		mediaEvents, currentProtocol.name, legacyProtocol.name)
)

// serveRequest follows the GraphQL over HTTP specification.
func (h *Handler) serveRequest(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodPost {
		w.Header().Set("Allow", "GET, POST")
		h.refuse(w, r, http.StatusMethodNotAllowed, errMethod)
		return
	}
	ctx, err := h.authenticate(r.Context(), BearerToken(r))
	if err != nil {
		status := http.StatusServiceUnavailable
		switch fault.CodeOf(err) {
		case fault.Unauthenticated:
			status = http.StatusUnauthorized
			w.Header().Set("WWW-Authenticate", "Bearer")
		case fault.RateLimited:
			status = http.StatusTooManyRequests
		}
		AdviseRetry(w, err)
		h.refuse(w, r, status, err)
		return
	}
	accept := negotiate(r.Header)
	if accept.best == "" {
		h.refuse(w, r, http.StatusNotAcceptable, errAccept)
		return
	}
	req, err := readRequest(r)
	if err != nil {
		h.refuse(w, r, unreadableStatus(err), err)
		return
	}
	h.serveOperation(ctx, w, r, accept, req)
}

func readRequest(r *http.Request) (request, error) {
	if r.Method == http.MethodGet {
		return requestFromURL(r.URL.RawQuery)
	}
	return requestFromBody(r)
}

func unreadableStatus(err error) int {
	switch {
	case errors.Is(err, errContentType):
		return http.StatusUnsupportedMediaType
	case errors.Is(err, errBodySize):
		return http.StatusRequestEntityTooLarge
	default:
		return http.StatusBadRequest
	}
}

func (h *Handler) serveOperation(ctx context.Context, w http.ResponseWriter, r *http.Request, accept accepted, req request) {
	op, err := h.prepare(ctx, req)
	switch {
	case err != nil && accept.best == mediaEvents:
		// EventSource shows nothing of a response that is not an event stream.
		h.streamEvents(ctx, w, func(*eventStream) error { return err })
	case err != nil:
		h.fail(w, r, http.StatusBadRequest, err)
	case op.Operation.Operation == ast.Mutation && r.Method == http.MethodGet:
		w.Header().Set("Allow", "POST")
		h.refuse(w, r, http.StatusMethodNotAllowed, errMutationOverGET)
	case isSubscription(op) && !accept.events:
		h.refuse(w, r, http.StatusBadRequest, errSubscriptionJSON)
	case isSubscription(op) || accept.best == mediaEvents:
		h.serveEvents(ctx, w, op)
	default:
		err := h.execute(ctx, op, func() {}, func(result []byte, _ bool) { h.answer(w, r, http.StatusOK, result) })
		if err != nil {
			h.fail(w, r, http.StatusInternalServerError, err)
		}
	}
}

// fail answers a well-formed request that gave no data. Under application/json
// that is a 200, as a client cannot tell another status from a proxy's.
func (h *Handler) fail(w http.ResponseWriter, r *http.Request, status int, err error) {
	if negotiate(r.Header).jsonType() == mediaJSON {
		status = http.StatusOK
	}
	h.refuse(w, r, status, err)
}

func (h *Handler) refuse(w http.ResponseWriter, r *http.Request, status int, err error) {
	h.answer(w, r, status, h.errorResult(r.Context(), err))
}

func (h *Handler) answer(w http.ResponseWriter, r *http.Request, status int, result []byte) {
	setContentType(w, negotiate(r.Header).jsonType())
	// Either call fails only if the client has gone, and then there is nobody to tell.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(h.opts.WriteTimeout))
	w.WriteHeader(status)
	_, _ = w.Write(result)
}

func setContentType(w http.ResponseWriter, mediaType string) {
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
}

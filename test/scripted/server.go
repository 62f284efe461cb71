package scripted

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"rouse/domain"
)

const eventStream, plainJSON = "text/event-stream; charset=utf-8", "application/json"

// protocol is one vendor's wire format.
type protocol interface {
	key(http.Header) string
	// parse fills in req, and fails where the vendor would answer 400.
	parse(req *Request) error
	errorBody(status int, code, message string) object
	stream(*response, Request, Turn)
	whole(*response, Request, Turn) object
}

// Server plays a script on loopback.
type Server struct {
	URL string

	script   Script
	mu       sync.Mutex
	requests []Request
	served   domain.Tokens
}

// Start serves script until the test ends.
func Start(t testing.TB, script Script) *Server {
	s, stop := Serve(script)
	t.Cleanup(stop)
	return s
}

// Serve is Start for a program that is not a test.
func Serve(script Script) (_ *Server, stop func()) {
	s := &Server{script: script}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/messages", s.handler(domain.ProviderAnthropic, anthropic{}))
	mux.Handle("POST /v1/chat/completions", s.handler(domain.ProviderOpenAI, openAI{}))
	mux.Handle("POST /v1beta/openai/chat/completions", s.handler(domain.ProviderOpenAI, openAI{}))
	mux.HandleFunc("POST /v1beta/models/{call}", s.serveGemini)

	ctx, releaseHolds := context.WithCancel(context.Background())
	server := httptest.NewUnstartedServer(mux)
	server.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	server.Start()
	s.URL = server.URL
	return s, func() {
		releaseHolds()
		server.CloseClientConnections()
		server.Close()
	}
}

// BaseURL is the server's address as that vendor's SDK takes it.
func (s *Server) BaseURL(kind domain.ProviderKind) string {
	if kind == domain.ProviderOpenAI {
		return s.URL + "/v1"
	}
	return s.URL
}

// Requests lists what has arrived, refused requests included.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Served adds up the tokens reported to clients. For a stream that did not
// finish, that is only what its protocol had reported by then.
func (s *Server) Served() domain.Tokens {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.served
}

func (s *Server) count(tokens domain.Tokens) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.served.InputTokens += tokens.InputTokens
	s.served.OutputTokens += tokens.OutputTokens
	s.served.CacheReadTokens += tokens.CacheReadTokens
	s.served.CacheWriteTokens += tokens.CacheWriteTokens
}

func (s *Server) record(req Request) (number int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, req)
	return len(s.requests)
}

func (s *Server) handler(kind domain.ProviderKind, p protocol) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { s.answer(w, r, p, Request{Protocol: kind}) }
}

// answer completes req, which holds what the route says, and plays its turn.
func (s *Server) answer(w http.ResponseWriter, r *http.Request, p protocol, req Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	req.Header, req.Body = r.Header, body
	invalid := p.parse(&req)
	res := &response{w: w, gone: r.Context().Done(), number: s.record(req), count: s.count}
	switch key := p.key(r.Header); {
	case key != Key:
		res.play(p, req, unknownKey(req.Protocol, key))
	case invalid != nil:
		res.play(p, req, Turn{Status: http.StatusBadRequest, ErrorMessage: invalid.Error()})
	default:
		res.play(p, req, s.script(req))
	}
}

// unknownKey echoes the key, so that tests notice a client that repeats it.
func unknownKey(kind domain.ProviderKind, key string) Turn {
	turn := Turn{Status: http.StatusUnauthorized, ErrorCode: "invalid_api_key", ErrorMessage: "unknown API key " + key}
	if kind == domain.ProviderGemini {
		turn.Status, turn.ErrorCode = http.StatusBadRequest, "API_KEY_INVALID"
	}
	return turn
}

// response is the answer to one request.
type response struct {
	w      http.ResponseWriter
	gone   <-chan struct{}
	number int
	count  func(domain.Tokens)
}

func (r *response) play(p protocol, req Request, turn Turn) {
	turn.Tokens = cmp.Or(turn.Tokens, DefaultTokens)
	turn.Calls = slices.Clone(turn.Calls)
	for i, call := range turn.Calls {
		turn.Calls[i].ID = cmp.Or(call.ID, fmt.Sprintf("call_%d_%d", r.number, i))
	}
	switch {
	case turn.Raw != "":
		r.begin(turn, eventStream)
		_, _ = io.WriteString(r.w, turn.Raw)
	case turn.Pieces != nil:
		r.begin(turn, eventStream)
		for piece := range turn.Pieces {
			if _, err := io.WriteString(r.w, piece); err != nil {
				return
			}
			_ = http.NewResponseController(r.w).Flush()
		}
	case turn.Status != 0:
		r.begin(turn, plainJSON)
		message := cmp.Or(turn.ErrorMessage, http.StatusText(turn.Status))
		_, _ = io.WriteString(r.w, marshal(p.errorBody(turn.Status, turn.ErrorCode, message)))
	case req.streams:
		r.begin(turn, eventStream)
		p.stream(r, req, turn)
	default:
		r.begin(turn, plainJSON)
		_, _ = io.WriteString(r.w, marshal(p.whole(r, req, turn)))
	}
}

func (r *response) begin(turn Turn, contentType string) {
	r.w.Header().Set("Content-Type", contentType)
	maps.Copy(r.w.Header(), turn.Header)
	r.w.WriteHeader(cmp.Or(turn.Status, http.StatusOK))
}

// send writes one server-sent event, with no name line if name is empty.
func (r *response) send(name, data string) {
	if name != "" {
		fmt.Fprintf(r.w, "event: %s\n", name)
	}
	fmt.Fprintf(r.w, "data: %s\n\n", data)
	_ = http.NewResponseController(r.w).Flush()
}

// interrupted plays a turn's hold and break, and reports whether the stream ends here.
func (r *response) interrupted(turn Turn, deltaEvent, errorEvent string, overloaded object) bool {
	if turn.Hold != nil {
		select {
		case <-turn.Hold:
		case <-r.gone:
			return true
		}
	}
	switch turn.Break {
	case Cut:
		panic(http.ErrAbortHandler)
	case Garbage:
		r.send(deltaEvent, `{"delta": <garbage`)
	case StreamError:
		r.send(errorEvent, marshal(overloaded))
	}
	return turn.Break != 0
}

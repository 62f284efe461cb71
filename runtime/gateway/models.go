package gateway

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/modelapi"
)

const (
	modelsPrefix         = "/models"
	maxModelRequestBytes = 64 << 20
	maxDiscardedBytes    = 4 * maxModelRequestBytes
	// maxModelCalls bounds the memory that request bodies take.
	maxModelCalls = 32
)

// Models is a run's model provider. A vendor's SDK reaches it with the base URL
// ROUSE_GATEWAY_URL + "/models", to which OpenAI's adds "/v1".
type Models struct {
	Kind domain.ProviderKind
	// BaseURL is as the vendor's SDK takes it, so OpenAI's ends in /v1. Empty means the vendor's own.
	BaseURL string
	// Authorize, if set, adds the real credential to each request. Its error is shown to the agent,
	// whose client is told not to retry.
	Authorize func(ctx context.Context, header http.Header) error
	Meter     Meter
	// MayUseNetwork is asked only about a request that would have the provider search, fetch or run
	// something. Nil refuses those.
	MayUseNetwork func(ctx context.Context) bool
	// Transport defaults to http.DefaultTransport.
	Transport http.RoundTripper
}

// Meter is asked about every request that costs money.
type Meter interface {
	// Admit may wait. It returns the body to send, or an error that is shown to the agent, whose client is
	// told not to retry. Settle is called exactly once, before the agent sees the end of the response.
	// After it has failed, every further request is refused with its error.
	Admit(ctx context.Context, call modelapi.Call) (body []byte, settle func(modelapi.Outcome) error, err error)
}

type modelProxy struct {
	Models
	// api is nil if the run has no provider that the gateway can meter.
	api    *modelapi.API
	life   context.Context
	report reporter
	linger time.Duration
	calls  slots

	meterFailure atomic.Pointer[error]
}

func newModelProxy(life context.Context, cfg *Models, report reporter, linger time.Duration) *modelProxy {
	p := &modelProxy{life: life, report: report, linger: linger, calls: make(slots, maxModelCalls)}
	if cfg != nil {
		p.Models, p.api = *cfg, modelapi.For(cfg.Kind)
	}
	return p
}

func (p *modelProxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if p.calls.acquire(r.Context()) != nil {
		panic(http.ErrAbortHandler)
	}
	defer p.calls.release()
	call, err := p.admit(r)
	if err == nil {
		err = p.forward(w, r, call)
	}
	if err != nil {
		// A client that is cut off while sending never reads the refusal, and tries again.
		_, _ = io.CopyN(io.Discard, r.Body, maxDiscardedBytes)
		p.fail(w, err)
	}
}

// fail answers in the vendor's shape. Only a provider that could not be reached is worth a retry.
func (p *modelProxy) fail(w http.ResponseWriter, err error) {
	if fault.CodeOf(err) != fault.ProviderUnavailable {
		w.Header().Set("X-Should-Retry", "false")
	}
	if p.api == nil {
		failInText(w, err)
		return
	}
	status := statusOf(err)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(p.api.ErrorBody(status, err.Error()))
}

func (p *modelProxy) admit(r *http.Request) (call modelapi.Call, err error) {
	if p.api == nil {
		return call, p.report(fault.New(fault.Forbidden, "this run has no model provider behind its gateway"))
	}
	route, err := p.api.Route(r.Method, strings.TrimPrefix(r.URL.Path, modelsPrefix))
	if err != nil {
		return call, p.report(err)
	}
	body, err := readBody(r.Body, r.ContentLength, maxModelRequestBytes, p.report)
	if err != nil {
		return call, err
	}
	if call, err = p.api.Inspect(route, body); err != nil {
		return call, p.report(err)
	}
	if call.Reach != "" && (p.MayUseNetwork == nil || !p.MayUseNetwork(r.Context())) {
		return call, p.report(fault.New(fault.Forbidden,
			"this agent may not use the network, and %s would have the model provider use it: leave that out", call.Reach))
	}
	if failure := p.meterFailure.Load(); failure != nil {
		return call, fault.New(fault.Forbidden, "this run may make no more model requests: %w", *failure)
	}
	return call, nil
}

func (p *modelProxy) forward(w http.ResponseWriter, r *http.Request, call modelapi.Call) error {
	target, err := p.target(call.Path, r.URL.Query())
	if err != nil {
		return err
	}
	body, settle, err := p.charge(r.Context(), call)
	if err != nil {
		return err
	}
	ctx, cancel := p.outlast(r.Context())
	defer cancel()
	ctx, sent := modelapi.WatchSending(ctx)
	defer func() {
		// This counts only for a request that no response has settled.
		if sent() {
			settle(modelapi.Outcome{Stage: modelapi.Unanswered})
		} else {
			settle(modelapi.Outcome{Stage: modelapi.Unserved})
		}
	}()
	header := upstreamHeader(r.Header)
	if p.Authorize != nil {
		if err := p.Authorize(r.Context(), header); err != nil {
			return fault.New(fault.Forbidden, "%w", err)
		}
	}
	secrets := secretsIn(header)
	proxy := httputil.ReverseProxy{
		Rewrite: func(req *httputil.ProxyRequest) {
			out := req.Out
			out.URL, out.Host, out.Header, out.Trailer, out.TransferEncoding = target, "", header, nil, nil
			// GetBody lets the transport move to another connection if a kept one has closed.
			out.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
			out.Body, _ = out.GetBody()
			out.ContentLength = int64(len(body))
		},
		Transport:      p.Transport,
		FlushInterval:  -1,
		ErrorLog:       unlogged,
		ModifyResponse: func(res *http.Response) error { return p.relay(res, settle, secrets) },
		ErrorHandler:   func(_ http.ResponseWriter, _ *http.Request, failure error) { err = failure },
	}
	proxy.ServeHTTP(w, r.WithContext(ctx))
	if err == nil {
		return nil
	}
	// A transport's error can quote what the provider sent.
	message := secrets.redact(err.Error())
	if coded, ok := errors.AsType[*fault.Error](err); ok {
		return fault.New(coded.Code, "%s", message)
	}
	return fault.New(fault.ProviderUnavailable, "cannot reach the model provider: %s", message)
}

// charge passes a request by the meter. Only the first call of settle has an effect.
func (p *modelProxy) charge(ctx context.Context, call modelapi.Call) (body []byte, settle func(modelapi.Outcome), err error) {
	if call.Free {
		return call.Body, func(modelapi.Outcome) {}, nil
	}
	body, record, err := p.Meter.Admit(ctx, call)
	if fault.RefusedByBudget(err) {
		// Clients take a 400 for a reason to switch models, a 403 for a bad login, and a 429 for a reason to wait.
		return nil, nil, statusError{http.StatusPaymentRequired, err}
	} else if err != nil {
		return nil, nil, err
	}
	var once sync.Once
	return body, func(outcome modelapi.Outcome) {
		once.Do(func() {
			if err := record(outcome); err != nil {
				p.meterFailure.CompareAndSwap(nil, &err)
			}
		})
	}, nil
}

// outlast returns a context that ends with the gateway, or a while after the client has left.
// Usage comes last in a response, so hanging up early would otherwise make the rest free.
func (p *modelProxy) outlast(client context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(client))
	go func() {
		defer cancel()
		select {
		case <-ctx.Done():
			return
		case <-client.Done():
		}
		select {
		case <-ctx.Done():
		case <-p.life.Done():
		case <-time.After(p.linger):
		}
	}()
	return ctx, cancel
}

// target keeps only the parameters that clients need. Others can select fields, and so hide usage.
func (p *modelProxy) target(path string, asked url.Values) (*url.URL, error) {
	base, err := url.Parse(cmp.Or(p.BaseURL, p.api.DefaultBaseURL))
	if err != nil || base.Host == "" {
		return nil, fault.New(fault.NoProvider, "the model provider's base URL is not valid")
	}
	query := base.Query()
	for name, value := range map[string]string{"beta": "true", "alt": "sse"} {
		if asked.Get(name) == value {
			query.Set(name, value)
		}
	}
	base.Path, base.RawPath, base.RawQuery = strings.TrimRight(base.Path, "/")+path, "", query.Encode()
	return base, nil
}

// plainHeader matches the headers that reach the provider. Any other could be the agent's own
// credential, choose the account that pays, or change how the body is read.
var plainHeader = regexp.MustCompile(
	`^(Accept|Accept-Encoding|Content-Type|User-Agent|Anthropic-Version|Anthropic-Beta|Openai-Beta|X-App|X-Goog-Api-Client|X-Stainless-.*)$`)

func upstreamHeader(asked http.Header) http.Header {
	header := asked.Clone()
	maps.DeleteFunc(header, func(name string, _ []string) bool { return !plainHeader.MatchString(name) })
	header.Set("Content-Type", "application/json")
	header.Set("Accept-Encoding", "gzip")
	return header
}

package gateway

import (
	"compress/gzip"
	"io"
	"net/http"
	"strings"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/gateway/internal/modelapi"
)

// relay makes a provider's response fit for the agent: decompressed, metered and free of secrets.
// ReverseProxy closes the body on every path, which is what guarantees the metering.
func (p *modelProxy) relay(res *http.Response, call modelapi.Call, secrets secrets) error {
	if res.StatusCode < http.StatusOK || res.StatusCode/100 == 3 {
		// A client that followed a redirect would take the run's token along.
		return fault.New(fault.ProviderRejected, "the model provider answered %d, which the gateway does not follow: correct its base URL", res.StatusCode)
	}
	succeeded := res.StatusCode/100 == 2
	plain, err := decompress(res)
	res.Body = readCloser{plain, res.Body}
	if succeeded && !call.Free {
		res.Body = &meteredBody{body: res.Body, usage: p.api.NewUsage(), meter: func(tokens domain.Tokens) {
			if err := p.Meter(call.Model, tokens); err != nil {
				p.meterFailure.CompareAndSwap(nil, &err)
			}
		}}
	}
	if err != nil {
		return err
	}
	if succeeded {
		secrets = secrets.unmistakable()
	}
	res.Body = readCloser{secrets.redacting(res.Body), res.Body}

	// With no length, the client sees the end only after the handler has returned.
	res.ContentLength, res.Trailer = -1, nil
	for _, name := range []string{"Content-Length", "Content-Encoding", "Set-Cookie"} {
		res.Header.Del(name)
	}
	for _, values := range res.Header {
		for i, value := range values {
			values[i] = secrets.redact(value)
		}
	}
	return nil
}

type readCloser struct {
	io.Reader
	io.Closer
}

// decompress returns an empty reader with its error.
func decompress(res *http.Response) (io.Reader, error) {
	switch encoding := strings.ToLower(res.Header.Get("Content-Encoding")); encoding {
	case "", "identity":
		return res.Body, nil
	case "gzip":
		plain, err := gzip.NewReader(res.Body)
		if err != nil {
			return http.NoBody, err
		}
		return plain, nil
	default:
		return http.NoBody, fault.New(fault.ProviderMalformed, "the model provider used the encoding %.20q, which was not offered", encoding)
	}
}

// meteredBody reads usage from a response as it passes, and reports it exactly once.
type meteredBody struct {
	body    io.ReadCloser
	usage   *modelapi.Usage
	meter   func(domain.Tokens)
	metered bool
}

// Read meters before it hands on a stream's closing event, at which clients send their next request.
func (b *meteredBody) Read(p []byte) (int, error) {
	n, err := b.body.Read(p)
	b.usage.Scan(p[:n])
	if !b.metered && (err != nil || b.usage.Complete()) {
		b.metered = true
		b.meter(b.usage.Tokens())
	}
	return n, err
}

// Close reads what the client did not stay for. The request's context bounds that.
func (b *meteredBody) Close() error {
	if !b.metered {
		_, _ = io.Copy(io.Discard, b)
	}
	return b.body.Close()
}

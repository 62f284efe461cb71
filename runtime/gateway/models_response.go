package gateway

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"strings"

	"rouse/fault"
	"rouse/runtime/modelapi"
)

// relay makes a provider's response fit for the agent: decompressed, metered and free of secrets.
// ReverseProxy closes the body on every path, which is what guarantees the metering.
func (p *modelProxy) relay(res *http.Response, settle func(modelapi.Outcome), secrets secrets) error {
	succeeded := res.StatusCode/100 == 2
	if !succeeded {
		settle(modelapi.Outcome{Stage: modelapi.Unserved})
	}
	if res.StatusCode < http.StatusOK || res.StatusCode/100 == 3 {
		// A client that followed a redirect would take the run's token along.
		return fault.New(fault.ProviderRejected, "the model provider answered %d, which the gateway does not follow: correct its base URL", res.StatusCode)
	}
	plain, err := decompress(res)
	res.Body = readCloser{plain, res.Body}
	if succeeded {
		res.Body = &meteredBody{body: res.Body, usage: p.api.NewUsage(), settle: settle}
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
	settle  func(modelapi.Outcome)
	metered bool
}

// Read meters before it hands on a stream's closing event, at which clients send their next request.
func (b *meteredBody) Read(p []byte) (int, error) {
	n, err := b.body.Read(p)
	b.usage.Scan(p[:n])
	if !b.metered && (err != nil || b.usage.Complete()) {
		b.metered = true
		b.settle(b.usage.Outcome(errors.Is(err, io.EOF)))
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

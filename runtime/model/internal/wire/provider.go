// Package wire is what the providers share: one guarded HTTP exchange, and the
// meaning of its failures.
package wire

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/model"
	"rouse/runtime/modelapi"
	"rouse/runtime/redact"
)

const (
	defaultIdleTimeout = 10 * time.Minute
	maxMessageRunes    = 1000
	// A shorter key is a placeholder, and hiding it would garble ordinary words.
	minSecretLength = 4
)

// Protocol is the part of a provider that differs by vendor.
type Protocol struct {
	Kind domain.ProviderKind
	// URLAdvice names the likely mistake in a base URL that led to no API, if it shows one.
	URLAdvice func(endsInV1 bool) string
	// Ask sends req through the exchange and reads the answer.
	Ask func(ctx context.Context, x *Exchange, req model.Request) (*model.Reply, error)
}

// defaultClient, unlike http.DefaultClient, takes no proxy from the environment.
var defaultClient = &http.Client{Transport: &http.Transport{
	DialContext:         (&net.Dialer{Timeout: 30 * time.Second}).DialContext,
	ForceAttemptHTTP2:   true,
	MaxIdleConnsPerHost: 64,
	IdleConnTimeout:     90 * time.Second,
	TLSHandshakeTimeout: 30 * time.Second,
}}

type provider struct {
	endpoint model.Endpoint
	protocol Protocol
}

// New makes a provider of a protocol.
func New(endpoint model.Endpoint, protocol Protocol) model.Provider {
	client := *cmp.Or(endpoint.Client, defaultClient)
	// A redirect would carry the key to an address that nobody configured.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return provider{protocol: protocol, endpoint: model.Endpoint{
		BaseURL:     cmp.Or(strings.TrimRight(strings.TrimSpace(endpoint.BaseURL), "/"), modelapi.For(protocol.Kind).DefaultBaseURL),
		Authorize:   endpoint.Authorize,
		Client:      &client,
		IdleTimeout: cmp.Or(endpoint.IdleTimeout, defaultIdleTimeout),
	}}
}

func (p provider) Stream(ctx context.Context, req model.Request) iter.Seq2[model.Chunk, error] {
	return func(yield func(model.Chunk, error) bool) {
		if err := p.checkEndpoint(); err != nil {
			yield(model.Chunk{}, err)
			return
		}
		x := &Exchange{
			Endpoint: p.endpoint,
			advice:   p.protocol.URLAdvice(strings.HasSuffix(p.endpoint.BaseURL, "/v1")),
			yield:    yield,
			kind:     p.protocol.Kind,
			admit:    req.Admit,
		}
		reply, err := p.protocol.Ask(ctx, x, req)
		x.close(err == nil)
		switch {
		case errors.Is(err, errConsumerLeft):
		case err == nil:
			yield(model.Chunk{Reply: reply}, nil)
		case ctx.Err() != nil:
			yield(model.Chunk{}, context.Cause(ctx))
		default:
			yield(model.Chunk{}, x.presentable(err))
		}
	}
}

func (p provider) checkEndpoint() error {
	base, err := url.Parse(p.endpoint.BaseURL)
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return &model.Error{Code: fault.ProviderRejected, Message: "the provider's base URL must be a valid address that starts with http:// or https://"}
	}
	return nil
}

// presentable cleans a message that may quote the service. The key goes before
// the message is shortened, or a part of it could survive.
func (x *Exchange) presentable(err error) error {
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		if fault.CodeOf(err) != fault.Internal {
			return err
		}
		failure = &model.Error{Code: fault.Internal, Message: "model request: " + err.Error()}
	}
	message := failure.Message
	if len(x.key) >= minSecretLength {
		message = strings.ReplaceAll(message, x.key, redact.Marker)
	}
	words := strings.FieldsFunc(message, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > maxMessageRunes {
		runes = append(runes[:maxMessageRunes], '…')
	}
	failure.Message = string(runes)
	return failure
}

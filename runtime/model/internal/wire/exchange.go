package wire

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/model"
)

const (
	maxStreamBytes = 128 << 20
	maxErrorBytes  = 64 << 10
	// drainTime is how long a finished answer waits for its connection to become reusable.
	drainTime = 50 * time.Millisecond
)

var (
	errConsumerLeft = errors.New("consumer left")
	errSilent       = errors.New("silent")
)

// Exchange is one attempt: the HTTP client that an SDK is given, and the way
// out for what it reads. Failures of HTTP reach the SDK already classified.
type Exchange struct {
	model.Endpoint

	kind   domain.ProviderKind
	admit  func(context.Context, domain.ProviderKind, []byte) ([]byte, error)
	advice string
	yield  func(model.Chunk, error) bool
	tokens domain.Tokens

	// key is the credential that was sent, which a service may quote in a refusal.
	key string

	address string
	ctx     context.Context
	cancel  context.CancelCauseFunc
	// silence runs only while waiting for the service, so a slow consumer never trips it.
	silence *time.Timer
	body    io.ReadCloser
}

// Emit hands on a piece of text or thinking, unless it is empty.
func (x *Exchange) Emit(chunk model.Chunk) error {
	if chunk != (model.Chunk{}) && !x.yield(chunk, nil) {
		return errConsumerLeft
	}
	return nil
}

// Count reports the running total, if it has changed. It never reports all zeros.
func (x *Exchange) Count(total domain.Tokens) error {
	total = domain.Tokens{
		InputTokens:      max(0, total.InputTokens),
		OutputTokens:     max(0, total.OutputTokens),
		CacheReadTokens:  max(0, total.CacheReadTokens),
		CacheWriteTokens: max(0, total.CacheWriteTokens),
	}
	if total == x.tokens || total == (domain.Tokens{}) {
		return nil
	}
	x.tokens = total
	return x.Emit(model.Chunk{Tokens: &total})
}

// Do sends the request, and returns a response only if it is an event stream.
func (x *Exchange) Do(req *http.Request) (*http.Response, error) {
	x.address = (&url.URL{Scheme: req.URL.Scheme, Host: req.URL.Host, Path: req.URL.Path}).String()
	// Admission can take long, so the credential is fetched after it.
	if err := x.admitBody(req); err != nil {
		return nil, err
	}
	if x.Authorize != nil {
		if err := x.Authorize(req.Context(), req.Header); err != nil {
			code := fault.CodeOf(err)
			return nil, &model.Error{Code: code, Message: err.Error(), Retry: code == fault.ProviderUnavailable}
		}
		x.key = cmp.Or(req.Header.Get("X-Api-Key"), strings.TrimPrefix(req.Header.Get("Authorization"), "Bearer "))
	}
	x.ctx, x.cancel = context.WithCancelCause(req.Context())
	x.silence = time.AfterFunc(x.IdleTimeout, func() { x.cancel(errSilent) })
	res, err := x.Client.Do(req.WithContext(x.ctx))
	x.silence.Stop()
	if err != nil {
		return nil, x.connectionFailure("could not reach", err)
	}
	x.body = res.Body
	body := bufio.NewReader(&guardedBody{x: x, left: maxStreamBytes})
	if res.StatusCode >= http.StatusMultipleChoices {
		return nil, x.statusFailure(res, readSome(body))
	}
	// Compatible servers label streams in many ways, so the first character decides.
	switch first, err := firstRune(body); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case first == '<':
		return nil, x.notAStream("a web page")
	case first == '{' || first == '[':
		if data := readSome(body); parseComplaint(data).message != "" {
			return nil, StreamFailure(data)
		}
		return nil, x.notAStream("plain JSON")
	}
	// The blank line completes a last event that the server left open.
	res.Body = io.NopCloser(io.MultiReader(body, strings.NewReader("\n\n")))
	return res, nil
}

func (x *Exchange) admitBody(req *http.Request) error {
	if x.admit == nil {
		return nil
	}
	body, err := io.ReadAll(req.Body)
	if err != nil {
		return err
	}
	if body, err = x.admit(req.Context(), x.kind, body); err != nil {
		return err
	}
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	req.ContentLength = int64(len(body))
	req.Body, err = req.GetBody()
	return err
}

func (x *Exchange) close(finished bool) {
	if x.body != nil {
		if finished {
			x.silence.Reset(drainTime)
			_, _ = io.CopyN(io.Discard, x.body, maxErrorBytes)
			x.silence.Stop()
		}
		x.body.Close()
	}
	if x.cancel != nil {
		x.cancel(nil)
	}
}

// guardedBody bounds a response's silences and its size.
type guardedBody struct {
	x    *Exchange
	left int
}

func (b *guardedBody) Read(p []byte) (int, error) {
	b.x.silence.Reset(b.x.IdleTimeout)
	n, err := b.x.body.Read(p)
	b.x.silence.Stop()
	if b.left -= n; b.left < 0 {
		return 0, newError(fault.ProviderMalformed, false, "the model's stream went past the limit of %d MiB", maxStreamBytes>>20)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = b.x.connectionFailure("lost the connection to", err)
	}
	return n, err
}

// firstRune skips blank space and a byte-order mark, and peeks at what follows.
func firstRune(body *bufio.Reader) (rune, error) {
	for {
		r, _, err := body.ReadRune()
		if err != nil {
			return 0, err
		}
		if !unicode.IsSpace(r) && r != '\uFEFF' {
			return r, body.UnreadRune()
		}
	}
}

// readSome reads an error's body, of which even a part is of use.
func readSome(body io.Reader) []byte {
	data, _ := io.ReadAll(io.LimitReader(body, maxErrorBytes))
	return data
}

package wire

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"rouse/fault"
	"rouse/runtime/model"
)

func newError(code fault.Code, retry bool, format string, args ...any) *model.Error {
	return &model.Error{Code: code, Retry: retry, Message: fmt.Sprintf(format, args...)}
}

// Malformed is a stream that breaks its protocol. The next one may not.
func Malformed(format string, args ...any) error {
	return newError(fault.ProviderMalformed, true, "the model's stream is malformed: "+format, args...)
}

// Unfinished is a stream that stopped before its answer did, with its decoder's error if there is one.
func Unfinished(err error) error {
	switch {
	case err == nil:
		return Malformed("it ended before the answer was complete")
	case errors.Is(err, bufio.ErrTooLong):
		return newError(fault.ProviderMalformed, false, "the model's stream holds a line past the limit of 32 MiB")
	}
	return err
}

// StreamFailure is an error that the service reported inside a successful response.
func StreamFailure(data []byte) error {
	c := parseComplaint(data)
	failure := c.classify(c.impliedStatus())
	failure.Message += ": " + cmp.Or(c.message, string(data))
	return failure
}

func (x *Exchange) statusFailure(res *http.Response, body []byte) error {
	c := parseComplaint(body)
	failure := c.classify(res.StatusCode)
	failure.Message += fmt.Sprintf(" (HTTP %d from %s)", res.StatusCode, x.address)
	switch {
	case res.StatusCode < http.StatusBadRequest:
		failure.Message += "; redirects are not followed, and this one leads to " + res.Header.Get("Location")
	case res.StatusCode == http.StatusNotFound, res.StatusCode == http.StatusMethodNotAllowed:
		failure.Message += "; " + cmp.Or(x.advice, "check the model's name and the base URL")
	case failure.Code == fault.ProviderAuth && x.Authorize == nil:
		failure.Message += "; no API key is set"
	}
	if detail := cmp.Or(c.message, string(body)); detail != "" && detail[0] != '<' {
		failure.Message += ": " + detail
	}
	failure.Retry = failure.Retry && res.Header.Get("X-Should-Retry") != "false"
	failure.Status = res.StatusCode
	failure.RetryAfter = model.RetryAfter(res.Header, time.Now())
	return failure
}

func (x *Exchange) notAStream(what string) error {
	advice := cmp.Or(x.advice, "check the base URL, and that the server can stream")
	return newError(fault.ProviderMalformed, false, "%s answered with %s instead of an event stream; %s", x.address, what, advice)
}

func (x *Exchange) connectionFailure(what string, err error) error {
	// The wrapper quotes the whole URL, which may hold a secret.
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if _, coded := errors.AsType[*fault.Error](err); coded {
		return err
	}
	if errors.Is(context.Cause(x.ctx), errSilent) {
		return newError(fault.ProviderUnavailable, true, "%s sent nothing for %s", x.address, x.IdleTimeout)
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	lasting := untrusted || errors.Is(err, http.ErrSchemeMismatch)
	return newError(fault.ProviderUnavailable, !lasting, "%s %s: %v", what, x.address, err)
}

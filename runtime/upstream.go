package runtime

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"rouse/fault"
	"rouse/runtime/model"
)

const (
	// complaintBytes is how much of a refusal is searched for the vendor's code.
	complaintBytes = 4096
	// maxProgramWait is the longest wait for a provider that is left to a program.
	maxProgramWait = time.Minute
)

// upstream carries the gateway's model requests, and remembers how the last one went. A program
// may end as if all were well when its provider has refused it, and each words that differently.
type upstream struct {
	started atomic.Int64

	mu sync.Mutex
	// failure is that of the request that started last among those that were answered, whose number is latest.
	latest  int64
	failure error
	// resetAt is when that failure said to come back, or zero.
	resetAt time.Time
	giveUp  func(cause error)
	// patience is the longest wait that the provider may ask for before the run is given up.
	patience time.Duration
}

func (u *upstream) RoundTrip(request *http.Request) (*http.Response, error) {
	number := u.started.Add(1)
	response, err := http.DefaultTransport.RoundTrip(request)
	if request.Context().Err() != nil || strings.HasSuffix(strings.ToLower(request.URL.Path), "tokens") {
		// Neither a request that was given up nor a count of tokens says how the work went.
		return response, err
	}
	var failure error
	var wait time.Duration
	if err != nil {
		failure = fault.New(fault.ProviderUnavailable, "could not reach the provider at %s: %w", request.URL.Host, err)
	} else if code, what := refusalOf(response); code != "" {
		failure = fault.New(code, "%s (HTTP %d from %s)", what, response.StatusCode, request.URL.Host)
		wait = model.RetryAfter(response.Header, time.Now())
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if number > u.latest {
		if u.latest, u.failure, u.resetAt = number, failure, (time.Time{}); wait > 0 {
			u.resetAt = time.Now().Add(wait)
		}
	}
	if wait > u.patience && u.giveUp != nil {
		u.giveUp(&model.Error{Code: fault.CodeOf(failure), RetryAfter: wait, Message: fmt.Sprintf("%v, and it asks to wait %.0f s", failure, wait.Seconds())})
	}
	return response, err
}

// endRunWith says how to end a run that a budget refuses, or whose provider asks for a long wait, which some programs would sleep through.
func (u *upstream) endRunWith(giveUp func(cause error), hasFallback bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.giveUp = giveUp; !hasFallback {
		u.patience = maxProgramWait
	}
}

func (u *upstream) reset() time.Time {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.resetAt
}

// end ends the run of an agent that is a program.
func (u *upstream) end(cause error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.giveUp != nil {
		u.giveUp(cause)
	}
}

// refusalOf gives no code for a success, nor for a refusal of just this request, which a program can get past.
func refusalOf(response *http.Response) (fault.Code, string) {
	status := response.StatusCode
	var complaint []byte
	if status == http.StatusBadRequest || status == http.StatusTooManyRequests {
		complaint = peekBody(response)
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden, bytes.Contains(complaint, []byte(`"API_KEY_INVALID"`)):
		return fault.ProviderAuth, "the provider refused the key"
	case status == http.StatusPaymentRequired, bytes.Contains(complaint, []byte(`"insufficient_quota"`)):
		return fault.ProviderRejected, "the provider's account has no credit left"
	case status == http.StatusTooManyRequests:
		return fault.ProviderRateLimited, "the provider's rate limit was reached"
	case status >= http.StatusInternalServerError:
		return fault.ProviderUnavailable, "the provider failed"
	}
	return "", ""
}

// peekBody returns the start of a response's body, and leaves all of it to be read.
func peekBody(response *http.Response) []byte {
	body := bufio.NewReaderSize(response.Body, complaintBytes)
	response.Body = struct {
		io.Reader
		io.Closer
	}{body, response.Body}
	// Whatever could be read is all there is to search.
	start, _ := body.Peek(complaintBytes)
	if plain, err := gzip.NewReader(bytes.NewReader(start)); err == nil {
		start, _ = io.ReadAll(io.LimitReader(plain, complaintBytes))
	}
	return start
}

// explain puts the provider's last refusal, if that is how it ended, before what the program said.
func (u *upstream) explain(reported error) error {
	u.mu.Lock()
	failure := u.failure
	u.mu.Unlock()
	switch {
	case failure == nil, fault.CodeOf(reported) == fault.CodeOf(failure):
		return reported
	case reported == nil:
		return failure
	}
	return fault.New(fault.CodeOf(failure), "%w\n%w", failure, reported)
}

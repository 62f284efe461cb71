package runtime

import (
	"net/http"
	"strings"
	"sync/atomic"

	"rouse/fault"
)

// upstream carries the gateway's model requests, and remembers how the last one went. A program
// may end as if all were well when its provider has refused it, and each words that differently.
type upstream struct {
	failure atomic.Pointer[error]
}

func (u *upstream) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if request.Context().Err() != nil || strings.HasSuffix(strings.ToLower(request.URL.Path), "tokens") {
		// Neither a request that was given up nor a count of tokens says how the work went.
		return response, err
	}
	var failure error
	switch host := request.URL.Host; {
	case err != nil:
		failure = fault.New(fault.ProviderUnavailable, "could not reach the provider at %s: %w", host, err)
	case response.StatusCode == http.StatusUnauthorized, response.StatusCode == http.StatusForbidden:
		failure = fault.New(fault.ProviderAuth, "the provider refused the key (HTTP %d from %s)", response.StatusCode, host)
	case response.StatusCode == http.StatusTooManyRequests:
		failure = fault.New(fault.ProviderRateLimited, "the provider's rate limit was reached (HTTP 429 from %s)", host)
	case response.StatusCode >= http.StatusInternalServerError:
		failure = fault.New(fault.ProviderUnavailable, "the provider failed (HTTP %d from %s)", response.StatusCode, host)
	}
	u.failure.Store(&failure)
	return response, err
}

// explain puts the provider's last refusal, if that is how it ended, before what the program said.
func (u *upstream) explain(reported error) error {
	failure := valueOf(u.failure.Load())
	switch {
	case failure == nil, fault.CodeOf(reported) == fault.CodeOf(failure):
		return reported
	case reported == nil:
		return failure
	}
	return fault.New(fault.CodeOf(failure), "%w\n%w", failure, reported)
}

package gateway

import (
	"cmp"
	"errors"
	"io"
	"log"
	"net/http"

	"rouse/fault"
)

// reporter tells Config.Refused of a refusal, and returns it.
type reporter func(refusal error) error

func (g *Gateway) report(refusal error) error {
	if g.refused != nil {
		g.refused(refusal.Error())
	}
	return refusal
}

// statusError is an error whose code does not imply its HTTP status.
type statusError struct {
	status int
	error
}

var statusByCode = map[fault.Code]int{
	fault.Unauthenticated: http.StatusUnauthorized,
	fault.Forbidden:       http.StatusForbidden,
	fault.NotFound:        http.StatusNotFound,
	fault.BadInput:        http.StatusBadRequest,
	fault.LimitExceeded:   http.StatusRequestEntityTooLarge,
}

func statusOf(err error) int {
	if explicit, ok := errors.AsType[statusError](err); ok {
		return explicit.status
	}
	return cmp.Or(statusByCode[fault.CodeOf(err)], http.StatusBadGateway)
}

func failInText(w http.ResponseWriter, err error) { http.Error(w, err.Error(), statusOf(err)) }

// readBody reads at most limit bytes, and refuses a longer body.
func readBody(body io.Reader, declared, limit int64, report reporter) ([]byte, error) {
	if declared <= limit {
		data, err := io.ReadAll(io.LimitReader(body, limit+1))
		if err != nil {
			return nil, fault.New(fault.BadInput, "read the request: %w", err)
		}
		if int64(len(data)) <= limit {
			return data, nil
		}
	}
	return nil, report(fault.New(fault.LimitExceeded, "the request is larger than the gateway's limit of %d MiB", limit>>20))
}

// unlogged is for reverse proxies, which would log every stream that is cut. Their client sees that.
var unlogged = log.New(io.Discard, "", 0)

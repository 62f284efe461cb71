package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"rouse/fault"
	"rouse/runtime/model"
)

// complaint is a service's own account of a failure.
type complaint struct {
	message string
	// labels holds its codes and its type, most specific first.
	labels []string
}

// parseComplaint reads both vendors' error bodies and the usual variants: the
// fields at the top level, a bare string as the error, a number as the code.
// A field of some other type stays empty, and the rest is still read.
func parseComplaint(data []byte) complaint {
	var body struct {
		Error                 json.RawMessage
		Message, Detail, Type string
		Code                  any
		Details               struct {
			Code string `json:"error_code"`
		}
	}
	_ = json.Unmarshal(data, &body)
	inner := slices.Clone(body.Error)
	if json.Unmarshal(inner, &body.Message) != nil {
		_ = json.Unmarshal(inner, &body)
	}
	return complaint{cmp.Or(body.Message, body.Detail), []string{body.Details.Code, fmt.Sprint(body.Code), body.Type}}
}

var (
	quotaLabels = []string{
		"insufficient_quota", "billing_hard_limit_reached", "billing_error",
		"enforced_spend_limit_reached", "contract_spend_limit_reached", "linked_organization_spend_limit_reached",
	}
	overflowLabels = []string{"context_length_exceeded", "exceed_context_size_error"}
	// Anthropic and most compatible servers give an overflow no code of its own.
	overflowWords = regexp.MustCompile(`(?i)prompt is too long|exceed context limit|maximum context length`)

	labelStatus = map[string]int{
		"invalid_request_error": http.StatusBadRequest,
		"authentication_error":  http.StatusUnauthorized,
		"invalid_api_key":       http.StatusUnauthorized,
		"permission_error":      http.StatusForbidden,
		"not_found_error":       http.StatusNotFound,
		"request_too_large":     http.StatusRequestEntityTooLarge,
		"rate_limit_error":      http.StatusTooManyRequests,
		"rate_limit_exceeded":   http.StatusTooManyRequests,
	}
)

// impliedStatus stands in for the HTTP status of a failure that came after a 200.
func (c complaint) impliedStatus() int {
	for _, label := range c.labels {
		if status, ok := labelStatus[label]; ok {
			return status
		}
		if status, _ := strconv.Atoi(label); status >= http.StatusBadRequest {
			return status
		}
	}
	return http.StatusInternalServerError
}

func (c complaint) hasAny(labels []string) bool {
	return slices.ContainsFunc(c.labels, func(label string) bool { return slices.Contains(labels, label) })
}

func (c complaint) classify(status int) *model.Error {
	switch {
	case status == http.StatusPaymentRequired, c.hasAny(quotaLabels):
		return newError(fault.ProviderRejected, false, "the provider account has used up its quota or credit")
	case status == http.StatusRequestEntityTooLarge, c.hasAny(overflowLabels),
		status == http.StatusBadRequest && overflowWords.MatchString(c.message):
		return newError(fault.ContextOverflow, false, "the conversation is too long for the model")
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return newError(fault.ProviderAuth, false, "the provider refused access")
	case status == http.StatusTooManyRequests:
		return newError(fault.ProviderRateLimited, true, "the provider's rate limit was reached")
	case status == http.StatusRequestTimeout, status == http.StatusConflict, status >= http.StatusInternalServerError:
		return newError(fault.ProviderUnavailable, true, "the provider is unavailable")
	}
	return newError(fault.ProviderRejected, false, "the provider rejected the request")
}

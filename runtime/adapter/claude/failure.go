package claude

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"

	"rouse/fault"
	"rouse/runtime/model"
	"rouse/runtime/tool"
)

// maxRetryDelay is the longest wait that a service may ask of a run.
const maxRetryDelay = time.Minute

// failure explains a result that is an error.
func failure(result *line, cause string) error {
	message := tool.Cut(cmp.Or(result.Result, strings.Join(result.Errors, "\n"), result.Subtype))
	code := fault.AdapterFailed
	switch {
	case result.TerminalReason == "prompt_too_long" || result.TerminalReason == "blocking_limit":
		code = fault.ContextOverflow
	case result.Status != 0 || result.TerminalReason == "api_error":
		code = providerCode(result.Status, cause)
	}
	return fault.New(code, "%s failed: %s", name, message)
}

// providerCode takes a status of zero for a request that got no answer, or was never sent.
func providerCode(status int, cause string) fault.Code {
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden || cause == "authentication_failed":
		return fault.ProviderAuth
	case status == http.StatusTooManyRequests || cause == "rate_limit":
		return fault.ProviderRateLimited
	case cause == "billing_error" || cause == "invalid_request" || cause == "max_output_tokens":
		return fault.ProviderRejected
	case status < http.StatusBadRequest || status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		return fault.ProviderUnavailable
	}
	return fault.ProviderRejected
}

// retry describes a model request that the CLI means to repeat, and fails if that is not worth waiting for.
func retry(notice *line) (message string, err error) {
	delay := time.Duration(notice.RetryDelayMS) * time.Millisecond
	reason := "no complete answer"
	if notice.RetryStatus != 0 {
		reason = fmt.Sprintf("status %d", notice.RetryStatus)
	}
	code := providerCode(notice.RetryStatus, notice.Cause)
	switch {
	case delay > maxRetryDelay:
		err = &model.Error{Code: code, RetryAfter: delay, Message: fmt.Sprintf("the model provider answered with %s, and asks for a wait of %s", reason, delay)}
	case code == fault.ProviderAuth && notice.Attempt > 1:
		// The one retry lets a token be renewed.
		err = fault.New(code, "the model provider refused the credential with %s", reason)
	default:
		return fmt.Sprintf("Attempt %d failed, trying again in %s: %s", notice.Attempt, delay, reason), nil
	}
	return fmt.Sprintf("Attempt %d failed: %s", notice.Attempt, reason), err
}

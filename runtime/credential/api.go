package credential

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/google/go-github/v88/github"

	"rouse/fault"
	"rouse/runtime/redact"
)

const (
	requestTimeout   = 30 * time.Second
	maxResponseBytes = 16 << 20
	maxReasonLength  = 500
)

// api is GitHub's REST API, as one credential sees it.
type api struct {
	*github.Client
	token string
	// unauthorized is the remedy for a credential that GitHub does not accept.
	unauthorized string
}

func (b *Broker) newClient(transport http.RoundTripper, options ...github.ClientOptionsFunc) (*github.Client, error) {
	return github.NewClient(append(options,
		github.WithHTTPClient(&http.Client{
			Transport: transport,
			// The transports sign every request, so a redirect would take the credential along.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}),
		github.WithURLs(new(b.apiURL+"/"), nil),
		github.WithUserAgent("rouse"),
		// Its record of the rate limit is per client, while the App's limits are not.
		github.WithDisableRateLimitCheck(),
	)...)
}

func (b *Broker) as(token string) (api, error) {
	remedy := "try again, and check that the GitHub App is still installed"
	if token == b.pat {
		remedy = "the server's personal access token is mistyped, expired or revoked, so replace it"
	}
	client, err := b.newClient(boundedTransport{}, github.WithAuthToken(token))
	return api{client, token, remedy}, err
}

// boundedTransport limits an exchange's time and size. It reads and closes the body itself, since
// go-github leaves that of an error response open.
type boundedTransport struct{}

func (boundedTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), requestTimeout)
	defer cancel()
	resp, err := http.DefaultTransport.RoundTrip(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxResponseBytes))
	if err != nil {
		return nil, fmt.Errorf("read up to %d MiB of the answer: %w", maxResponseBytes>>20, err)
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

// refusal returns GitHub's answer to a failed call. Its status is 0 if none came.
func refusal(err error) (status int, answer *github.ErrorResponse) {
	if e, ok := errors.AsType[*github.RedirectionError](err); ok {
		answer = &github.ErrorResponse{Response: e.Response}
	} else if e, ok := errors.AsType[*github.RateLimitError](err); ok {
		return http.StatusTooManyRequests, &github.ErrorResponse{Response: e.Response, Message: e.Message}
	} else if e, ok := errors.AsType[*github.AbuseRateLimitError](err); ok {
		return http.StatusTooManyRequests, &github.ErrorResponse{Response: e.Response, Message: e.Message}
	} else if answer, ok = errors.AsType[*github.ErrorResponse](err); !ok {
		return 0, nil
	}
	return answer.Response.StatusCode, answer
}

func statusOf(err error) int {
	status, _ := refusal(err)
	return status
}

// failure says what could not be done and why. forbidden is the remedy for a credential that is
// valid but does not reach far enough. err is not wrapped, because it holds the request's headers.
func (a api) failure(ctx context.Context, err error, what, forbidden string) error {
	if ctx.Err() != nil {
		return fmt.Errorf("cannot %s: %w", what, context.Cause(ctx))
	}
	code, remedy := fault.ForgeRejected, ""
	switch status := statusOf(err); {
	case status == 0:
		code, remedy = fault.ForgeUnavailable, "check the network and GitHub's API URL"
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		code, remedy = fault.ForgeUnavailable, "try again later"
	case status < http.StatusBadRequest:
		remedy = "redirects are not followed, so update the URL of a repo that has moved, or else GitHub's API URL"
	case status == http.StatusUnauthorized:
		code, remedy = fault.ForgeAuth, a.unauthorized
	case status == http.StatusForbidden || status == http.StatusNotFound:
		code, remedy = fault.ForgeAuth, forbidden
	default:
		return fault.New(code, "cannot %s: %s", what, a.reason(err))
	}
	return fault.New(code, "cannot %s (%s): %s", what, a.reason(err), remedy)
}

var anyJWT = regexp.MustCompile(`eyJ[\w-]+\.[\w-]+\.[\w-]+`)

// reason is one short line, without the credential even if the answer repeats it.
func (a api) reason(err error) string {
	var secrets redact.Secrets
	secrets.Add(a.token)
	text := err.Error()
	if _, answer := refusal(err); answer != nil {
		status := answer.Response.StatusCode
		text = fmt.Sprintf("GitHub answered %d %s", status, cmp.Or(answer.Message, http.StatusText(status)))
		for _, detail := range answer.Errors {
			text += "; " + cmp.Or(detail.Message, detail.Field+" is "+detail.Code)
		}
	}
	return oneLine(anyJWT.ReplaceAllString(secrets.String(text), redact.Marker))
}

func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return fmt.Sprintf("%.*s", maxReasonLength, strings.Join(words, " "))
}

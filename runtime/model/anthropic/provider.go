// Package anthropic speaks the Anthropic Messages protocol.
package anthropic

import (
	"context"
	"net/http"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"

	"rouse/domain"
	"rouse/runtime/model"
	"rouse/runtime/model/internal/wire"
)

// New returns a provider for endpoint, whose base URL does not end in /v1.
func New(endpoint model.Endpoint) model.Provider {
	return wire.New(endpoint, wire.Protocol{Kind: domain.ProviderAnthropic, URLAdvice: urlAdvice, Ask: ask})
}

func urlAdvice(endsInV1 bool) string {
	if endsInV1 {
		return "remove /v1 from the end of the base URL"
	}
	return ""
}

func ask(ctx context.Context, x *wire.Exchange, req model.Request) (*model.Reply, error) {
	// sdk.NewClient would add keys, addresses, headers and profiles from the environment.
	client := sdk.Client{Options: []option.RequestOption{
		option.WithBaseURL(x.BaseURL), option.WithHTTPClient(x), option.WithMaxRetries(0),
	}}
	var res *http.Response
	if err := client.Post(ctx, "v1/messages", newParams(req), &res, option.WithJSONSet("stream", true)); err != nil {
		return nil, err
	}
	return read(x, ssestream.NewDecoder(res))
}

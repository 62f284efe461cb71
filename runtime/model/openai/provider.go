// Package openai speaks OpenAI's chat completions protocol, as OpenAI does and
// as compatible servers do.
package openai

import (
	"context"
	"net/http"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"rouse/domain"
	"rouse/runtime/model"
	"rouse/runtime/model/internal/wire"
)

// New returns a provider for endpoint, whose base URL usually ends in /v1.
func New(endpoint model.Endpoint) model.Provider {
	return wire.New(endpoint, wire.Protocol{Kind: domain.ProviderOpenAI, URLAdvice: urlAdvice, Ask: ask})
}

func urlAdvice(endsInV1 bool) string {
	if endsInV1 {
		return ""
	}
	return "the base URL of most servers has to end in /v1"
}

func ask(ctx context.Context, x *wire.Exchange, req model.Request) (*model.Reply, error) {
	// sdk.NewClient would add keys, addresses and headers from the environment.
	client := sdk.Client{Options: []option.RequestOption{
		option.WithBaseURL(x.BaseURL), option.WithHTTPClient(x), option.WithMaxRetries(0),
	}}
	var res *http.Response
	if err := client.Post(ctx, "chat/completions", newParams(req), &res, option.WithJSONSet("stream", true)); err != nil {
		return nil, err
	}
	return read(x, ssestream.NewDecoder(res), model.CallIDs(req.Messages))
}

package server

import (
	"cmp"
	"context"
	"net/http"
	goruntime "runtime"
	"strings"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/catalog"
	"rouse/runtime/model"
	"rouse/runtime/model/anthropic"
	"rouse/runtime/model/demo"
	"rouse/runtime/model/openai"
	"rouse/runtime/modelapi"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/bubblewrap"
	"rouse/runtime/sandbox/none"
	"rouse/runtime/sandbox/seatbelt"
)

func connect(endpoint catalog.Endpoint, authorize func(context.Context, http.Header) error) model.Provider {
	address := model.Endpoint{BaseURL: endpoint.BaseURL, Authorize: authorize}
	switch endpoint.Kind {
	case domain.ProviderAnthropic:
		return anthropic.New(address)
	case domain.ProviderDemo:
		return demo.New()
	case domain.ProviderGemini:
		return openai.New(geminiAsOpenAI(address))
	default:
		return openai.New(address)
	}
}

// geminiAsOpenAI addresses Gemini's chat completions route, which takes the key as a bearer token.
func geminiAsOpenAI(native model.Endpoint) model.Endpoint {
	base := cmp.Or(native.BaseURL, modelapi.For(domain.ProviderGemini).DefaultBaseURL)
	compatible := model.Endpoint{BaseURL: strings.TrimRight(base, "/") + "/v1beta/openai"}
	if native.Authorize != nil {
		compatible.Authorize = func(ctx context.Context, header http.Header) error {
			err := native.Authorize(ctx, header)
			if key := header.Get("X-Goog-Api-Key"); key != "" {
				header.Del("X-Goog-Api-Key")
				header.Set("Authorization", "Bearer "+key)
			}
			return err
		}
	}
	return compatible
}

// chooseSandbox also returns why there is none, when one was wanted.
func chooseSandbox(ctx context.Context, mode string) (backend sandbox.Backend, warning string, err error) {
	if mode == "off" {
		return none.New(), "", nil
	}
	if backend, err = workingSandbox(ctx); err == nil {
		return backend, "", nil
	}
	if mode == "require" {
		return nil, "", fault.New(fault.SandboxFailed, "--sandbox is require, but %w", err)
	}
	return none.New(), err.Error(), nil
}

func workingSandbox(ctx context.Context) (sandbox.Backend, error) {
	open := bubblewrap.New
	if goruntime.GOOS == "darwin" {
		open = seatbelt.New
	}
	backend, err := open()
	if err != nil {
		return nil, err
	}
	return backend, sandbox.Probe(ctx, backend)
}

// worktreeBackend is empty when the data directory decides.
func worktreeBackend(flag string) domain.WorktreeBackend {
	if flag == "auto" {
		return ""
	}
	return domain.WorktreeBackend(strings.ToUpper(flag))
}

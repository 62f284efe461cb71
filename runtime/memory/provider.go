package memory

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/provider"
	"rouse/runtime/modelapi"
)

const (
	maxResponseBytes = 32 << 20
	maxDimensions    = 16384
)

// client takes no proxy from the environment, and follows no redirect, which would carry the key elsewhere.
var client = &http.Client{
	Transport:     &http.Transport{ForceAttemptHTTP2: true, IdleConnTimeout: 90 * time.Second},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

var (
	errRefused   = errors.New("the embedding provider refused the request")
	errMalformed = errors.New("the embedding provider did not answer with one embedding for each text")
)

// embedder returns the provider that has an embedding model, or nil.
func (s *Service) embedder(ctx context.Context) (*ent.Provider, error) {
	found, err := s.db.Provider.Query().Where(provider.EmbeddingModelNotNil()).First(ctx)
	return found, ent.MaskNotFound(err)
}

// modelOf names the vectors that can be compared with each other.
func modelOf(embedder *ent.Provider) string { return term(embedder.ID, *embedder.EmbeddingModel) }

// embed returns a vector for each text. Members read its errors, so they quote neither the address nor the answer.
func (s *Service) embed(ctx context.Context, embedder *ent.Provider, texts []string) ([]vector, error) {
	request, err := s.embeddingRequest(ctx, embedder, texts)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, unlessLate(ctx, errors.New("the embedding provider could not be reached"))
	}
	defer response.Body.Close()
	switch status := response.StatusCode; status {
	case http.StatusOK:
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		return nil, fmt.Errorf("%w (HTTP %d)", errRefused, status)
	default:
		return nil, fmt.Errorf("the embedding provider answered with HTTP %d", status)
	}
	var answer struct {
		Data []struct {
			Index     int       `json:"index"`
			Embedding []float64 `json:"embedding"`
		} `json:"data"`
	}
	if json.NewDecoder(io.LimitReader(response.Body, maxResponseBytes)).Decode(&answer) != nil || len(answer.Data) != len(texts) {
		return nil, unlessLate(ctx, errMalformed)
	}
	vectors := make([]vector, len(texts))
	for _, item := range answer.Data {
		if item.Index < 0 || item.Index >= len(texts) || vectors[item.Index] != nil || len(item.Embedding) == 0 || len(item.Embedding) > maxDimensions {
			return nil, errMalformed
		}
		vectors[item.Index] = quantize(item.Embedding)
	}
	return vectors, nil
}

func (s *Service) embeddingRequest(ctx context.Context, embedder *ent.Provider, texts []string) (*http.Request, error) {
	endpoint, err := s.providers.EmbeddingEndpoint(ctx, embedder)
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(map[string]any{"model": endpoint.Model, "input": texts, "encoding_format": "float"})
	if err != nil {
		return nil, err
	}
	address := strings.TrimRight(cmp.Or(endpoint.BaseURL, modelapi.For(domain.ProviderOpenAI).DefaultBaseURL), "/") + "/embeddings"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	_, err = s.providers.Authorize(ctx, endpoint, request.Header)
	return request, err
}

func unlessLate(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return errors.New("the embedding provider did not answer in time")
	}
	return err
}

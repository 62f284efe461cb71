package scripted

import (
	"encoding/json"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
)

const embeddingDimensions = 256

// Embeddings serves OpenAI's embeddings protocol on loopback until its test ends.
// Texts are as alike as the words that they share, and each model has its own directions.
type Embeddings struct {
	BaseURL string

	meanings map[string]string
	mu       sync.Mutex
	trouble  Trouble
	embedded map[string][]string
}

// Trouble returns the HTTP status with which a request fails, or zero. It may wait for the client to leave.
type Trouble func(r *http.Request, input []string) int

// StartEmbeddings takes groups of words, separated by spaces, that mean the same.
func StartEmbeddings(t testing.TB, synonyms ...string) *Embeddings {
	e := &Embeddings{meanings: map[string]string{}, embedded: map[string][]string{}}
	for _, group := range synonyms {
		for word := range strings.FieldsSeq(group) {
			e.meanings[word] = group
		}
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/embeddings", e.serve)
	server := httptest.NewServer(mux)
	e.BaseURL = server.URL + "/v1"
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return e
}

// Cause applies trouble to later requests. Nil ends it.
func (e *Embeddings) Cause(trouble Trouble) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.trouble = trouble
}

// Embedded lists the texts that a model has answered for.
func (e *Embeddings) Embedded(model string) []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.embedded[model])
}

func (e *Embeddings) serve(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}
	body, err := io.ReadAll(r.Body)
	e.mu.Lock()
	trouble := e.trouble
	e.mu.Unlock()
	status := 0
	switch {
	case (openAI{}).key(r.Header) != Key:
		status = http.StatusUnauthorized
	case err != nil, json.Unmarshal(body, &request) != nil, request.Model == "",
		len(request.Input) == 0, len(request.Input) > 2048, slices.Contains(request.Input, ""):
		status = http.StatusBadRequest
	case trouble != nil:
		status = trouble(r, request.Input)
	}
	w.Header().Set("Content-Type", plainJSON)
	if status != 0 {
		w.WriteHeader(status)
		// The key is echoed, so that tests notice a client that repeats the answer.
		_, _ = io.WriteString(w, marshal(openAI{}.errorBody(status, "", "refused for "+r.Header.Get("Authorization"))))
		return
	}
	var data []object
	// Only its index ties an embedding to its text.
	for i, text := range slices.Backward(request.Input) {
		data = append(data, object{"object": "embedding", "index": i, "embedding": e.embed(request.Model, text)})
	}
	e.mu.Lock()
	e.embedded[request.Model] = append(e.embedded[request.Model], request.Input...)
	e.mu.Unlock()
	_, _ = io.WriteString(w, marshal(object{"object": "list", "model": request.Model, "data": data}))
}

func (e *Embeddings) embed(model, text string) []float32 {
	embedding := make([]float32, embeddingDimensions)
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if meaning, known := e.meanings[word]; known {
			word = meaning
		}
		seed := fnv.New64a()
		seed.Write([]byte(model + " " + word))
		direction := rand.New(rand.NewPCG(seed.Sum64(), 0))
		for i := range embedding {
			embedding[i] += direction.Float32() - 0.5
		}
	}
	return embedding
}

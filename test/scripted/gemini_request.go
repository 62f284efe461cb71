package scripted

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"rouse/domain"
)

type gemini struct{}

type geminiRequest struct {
	SystemInstruction geminiContent
	Contents          []geminiContent
	Tools             []struct{ FunctionDeclarations []struct{ Name string } }
	GenerationConfig  struct{ ResponseMimeType string }
}

type geminiContent struct {
	Role  string
	Parts []struct {
		Text             string
		FunctionCall     *struct{ Name string }
		FunctionResponse *struct {
			ID       string
			Response json.RawMessage
		}
	}
}

// serveGemini routes by the path's last segment, which is MODEL:METHOD.
func (s *Server) serveGemini(w http.ResponseWriter, r *http.Request) {
	model, method, _ := strings.Cut(r.PathValue("call"), ":")
	req := Request{Protocol: domain.ProviderGemini, Model: model}
	switch {
	case method == "generateContent":
		s.answer(w, r, gemini{}, req)
	case method == "streamGenerateContent" && r.URL.Query().Get("alt") == "sse":
		req.streams = true
		s.answer(w, r, gemini{}, req)
	case method == "countTokens":
		countGeminiTokens(w, r)
	default:
		http.NotFound(w, r)
	}
}

// countGeminiTokens is free, so it leaves no trace in the script, Requests or Served.
func countGeminiTokens(w http.ResponseWriter, r *http.Request) {
	turn := Turn{Raw: marshal(object{"totalTokens": DefaultTokens.InputTokens}), Header: http.Header{"Content-Type": {plainJSON}}}
	if key := (gemini{}).key(r.Header); key != Key {
		turn = unknownKey(domain.ProviderGemini, key)
	}
	(&response{w: w}).play(gemini{}, Request{}, turn)
}

func (gemini) key(header http.Header) string {
	return cmp.Or(header.Get("X-Goog-Api-Key"), openAI{}.key(header))
}

func (gemini) parse(req *Request) error {
	var body geminiRequest
	if err := json.Unmarshal(req.Body, &body); err != nil {
		return err
	}
	req.System, req.wantsJSON = body.SystemInstruction.text(), body.GenerationConfig.ResponseMimeType == plainJSON
	for _, tool := range body.Tools {
		for _, function := range tool.FunctionDeclarations {
			req.Tools = append(req.Tools, function.Name)
		}
	}
	for _, message := range body.Contents {
		if message.Role == "model" {
			req.Turn++
			continue
		}
		req.Prompt = cmp.Or(req.Prompt, message.text())
		for _, part := range message.Parts {
			if result := part.FunctionResponse; result != nil {
				req.ToolResults = append(req.ToolResults, geminiResult(result.ID, result.Response))
			}
		}
	}
	return body.check()
}

// geminiResult reads the two conventional keys of a response, which may be any object.
func geminiResult(id string, response json.RawMessage) ToolResult {
	var known struct{ Output, Error string }
	_ = json.Unmarshal(response, &known)
	return ToolResult{CallID: id, Output: cmp.Or(known.Error, known.Output, string(response)), IsError: known.Error != ""}
}

func (c geminiContent) text() string {
	var texts []string
	for _, part := range c.Parts {
		if part.Text != "" {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// check pairs calls and responses by number, since their ids are optional.
func (r geminiRequest) check() error {
	if len(r.Contents) == 0 {
		return errors.New("contents is required")
	}
	open := 0
	for _, message := range r.Contents {
		if len(message.Parts) == 0 {
			return errors.New("a content has no parts")
		}
		asked, answered := 0, 0
		for _, part := range message.Parts {
			if part.FunctionCall != nil {
				asked++
			}
			if part.FunctionResponse != nil {
				answered++
			}
		}
		if answered != open {
			return fmt.Errorf("%d function responses follow %d function calls", answered, open)
		}
		open = asked
	}
	if open > 0 {
		return errors.New("the last function calls have no responses")
	}
	return nil
}

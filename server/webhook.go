package server

import (
	"encoding/json"
	"net/http"

	"github.com/google/uuid"

	"rouse/fault"
	"rouse/runtime/pipeline"
)

func (s *Server) serveWebhook(w http.ResponseWriter, r *http.Request) {
	body, err := readAnonymous(w, r, "a webhook's body", pipeline.MaxInputBytes)
	if err != nil {
		refuse(w, err)
		return
	}
	started, err := s.parts.Pipelines.Deliver(r.Context(), r.PathValue("id"), r.Header, body)
	if err != nil {
		if fault.CodeOf(err) == fault.Internal {
			s.parts.Log.WithError(err).Error("Cannot take a webhook")
		}
		refuse(w, err)
		return
	}
	var answer struct {
		PipelineRunID *uuid.UUID `json:"pipelineRunID"`
	}
	if started != nil {
		answer.PipelineRunID = &started.ID
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusAccepted)
	_ = json.NewEncoder(w).Encode(answer)
}

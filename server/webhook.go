package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/google/uuid"

	"rouse/fault"
	"rouse/runtime/pipeline"
)

// webhookReadTimeout keeps a sender, who needs no token, from holding a connection by sending slowly.
const webhookReadTimeout = 30 * time.Second

func (s *Server) serveWebhook(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(webhookReadTimeout)) // Every real connection takes one.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, pipeline.MaxInputBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		refuse(w, fault.New(fault.LimitExceeded, "a webhook's body is limited to %d bytes", pipeline.MaxInputBytes))
		return
	} else if err != nil {
		refuse(w, fault.New(fault.BadInput, "the body did not arrive whole"))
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

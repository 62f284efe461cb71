package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"rouse/ent"
	"rouse/graph"
	"rouse/graph/scalar"
	"rouse/runtime/journal"
	"rouse/server/transport"
)

const logWriteTimeout = 30 * time.Second

// serveRunLog writes a run's stored events as JSON Lines: each has its `type`, and its fields as the API names them.
func (s *Server) serveRunLog(w http.ResponseWriter, r *http.Request) {
	run, err := s.requestedRun(r)
	if err == nil && run.EventsPrunedAt != nil {
		err = journal.ErrPruned
	}
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/jsonl")
	control := http.NewResponseController(w)
	for entry, err := range s.parts.Journal.Stored(r.Context(), run.ID, 0) {
		var fields []byte
		if err == nil {
			fields, err = json.Marshal(graph.RunEventOf(entry))
		}
		if err == nil {
			_ = control.SetWriteDeadline(time.Now().Add(logWriteTimeout))
			_, err = fmt.Fprintf(w, "{\"type\":%q,%s\n", entry.Event.Kind(), fields[1:])
		}
		if err != nil {
			// A log that was cut short must not look whole.
			panic(http.ErrAbortHandler)
		}
	}
}

func (s *Server) requestedRun(r *http.Request) (*ent.Run, error) {
	ctx, err := s.authenticate(r.Context(), transport.BearerToken(r))
	if err != nil {
		return nil, err
	}
	id, err := scalar.UnmarshalID(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return s.parts.DB.Run.Get(ctx, id)
}

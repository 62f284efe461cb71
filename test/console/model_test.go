package console

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"rouse/test/scripted"
)

// behaviour is what the model plays when a run's task contains Text.
type behaviour struct {
	Text  string
	Turns []struct {
		scripted.Turn
		// Hold names a gate, and stands in for the channel.
		Hold string
	}
}

// stage holds what the present spec has told the model, through web/e2e/model.ts.
type stage struct {
	mu         sync.Mutex
	behaviours []behaviour
	gates      map[string]chan struct{}
}

func startModel(t *testing.T) (modelURL, controlURL string) {
	s := &stage{gates: map[string]chan struct{}{}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /behaviours", s.add)
	mux.HandleFunc("POST /release/{gate}", s.release)
	mux.HandleFunc("POST /reset", s.reset)
	control := httptest.NewServer(mux)
	t.Cleanup(control.Close)
	return scripted.Start(t, s.play).URL, control.URL
}

func (s *stage) play(req scripted.Request) scripted.Turn {
	// The sections before the task quote earlier messages.
	_, task, _ := strings.Cut(req.Prompt, "[[section: Task]]")
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, b := range slices.Backward(s.behaviours) {
		if strings.Contains(task, b.Text) {
			turn := b.Turns[min(req.Turn, len(b.Turns)-1)]
			if turn.Hold != "" {
				turn.Turn.Hold = s.gate(turn.Hold)
			}
			return turn.Turn
		}
	}
	return scripted.Turn{Status: http.StatusBadRequest, ErrorMessage: "no behaviour matches the task"}
}

func (s *stage) gate(name string) chan struct{} {
	if s.gates[name] == nil {
		s.gates[name] = make(chan struct{})
	}
	return s.gates[name]
}

func (s *stage) add(w http.ResponseWriter, r *http.Request) {
	var b behaviour
	if err := json.NewDecoder(r.Body).Decode(&b); err != nil || len(b.Turns) == 0 {
		http.Error(w, "a behaviour needs a text and at least one turn", http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.behaviours = append(s.behaviours, b)
}

func (s *stage) release(_ http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	gate := s.gate(r.PathValue("gate"))
	select {
	case <-gate:
	default:
		close(gate)
	}
}

func (s *stage) reset(http.ResponseWriter, *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.behaviours = nil
	clear(s.gates)
}

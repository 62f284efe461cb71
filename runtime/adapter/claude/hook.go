package claude

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"rouse/runtime/adapter"
	"rouse/runtime/adapter/internal/child"
)

// maxPrintDelay is how far the reading of the CLI's output may lag behind its hook.
const maxPrintDelay = 2 * time.Minute

// hook answers the CLI's PreToolUse requests. The CLI blocks a call that gets no answer.
type hook struct {
	run   context.Context
	child adapter.Child
	calls *calls
}

type hookRequest struct {
	CallID string `json:"tool_use_id"`
	Tool   string `json:"tool_name"`
	// Input is a map because a struct would also take "Command" for "command", which the CLI does not.
	Input object `json:"tool_input"`
	// Dir is where the CLI's shell is now.
	Dir string `json:"cwd"`
}

func (h hook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(h.run, cancel)()

	var request hookRequest
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, child.MaxLine)).Decode(&request)
	if err != nil {
		err = fmt.Errorf("the server could not read this call: %w", err)
	} else {
		err = h.judge(ctx, request)
	}
	decision := object{"hookEventName": "PreToolUse", "permissionDecision": "allow"}
	if err != nil {
		decision["permissionDecision"], decision["permissionDecisionReason"] = "deny", err.Error()
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(object{"hookSpecificOutput": decision})
}

func (h hook) judge(ctx context.Context, request hookRequest) error {
	printed, cancel := context.WithTimeout(ctx, maxPrintDelay)
	defer cancel()
	if err := h.calls.claim(printed, request.CallID); err != nil {
		return err
	}
	if h.run.Err() != nil {
		return context.Cause(h.run)
	}
	if strings.HasPrefix(request.Tool, "mcp__"+adapter.MCPName+"__") {
		return h.calls.allow(request.CallID, func(string) {})
	}
	call, err := describe(request, h.child)
	if err != nil {
		return err
	}
	done, err := h.child.Gate(ctx, call)
	if err != nil {
		return err
	}
	return h.calls.allow(request.CallID, done)
}

//go:build linux

package chaos

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"

	"github.com/tidwall/gjson"

	"rouse/test/rig"
)

// With agentArgument, this test binary is an ACP agent. It asks its model through the gateway, has one tool, and remembers nothing.
const (
	agentArgument = "acp-agent"
	agentTool     = "shell"
)

func runAgent() {
	if slices.Contains(os.Args, "--version") {
		fmt.Println("chaos 1.0.0")
		return
	}
	for input := json.NewDecoder(os.Stdin); ; {
		var raw json.RawMessage
		if input.Decode(&raw) != nil {
			return
		}
		request := gjson.ParseBytes(raw)
		var result rig.Vars
		switch request.Get("method").Str {
		case "initialize":
			result = rig.Vars{"protocolVersion": 1}
		case "session/new":
			result = rig.Vars{"sessionId": "s"}
		case "session/prompt":
			work(request.Get("params.prompt.#.text").Raw)
			result = rig.Vars{"stopReason": "end_turn"}
		default:
			continue
		}
		tell(rig.Vars{"id": request.Get("id").Value(), "result": result})
	}
}

func work(prompt string) {
	messages := []any{rig.Vars{"role": "user", "content": must(os.Getwd()) + "/ " + prompt}}
	for {
		answer := askModel(messages)
		update(rig.Vars{"sessionUpdate": "agent_message_chunk", "content": rig.Vars{"type": "text", "text": answer.Get("content").Str}})
		call := answer.Get("tool_calls.0")
		if !call.Exists() {
			return
		}
		id, command := call.Get("id").Str, gjson.Get(call.Get("function.arguments").Str, "command").Str
		update(rig.Vars{"sessionUpdate": "tool_call", "toolCallId": id, "title": id, "kind": "execute", "status": "in_progress", "rawInput": rig.Vars{"command": command}})
		status := "completed"
		if exec.Command("sh", "-c", command).Run() != nil {
			status = "failed"
		}
		update(rig.Vars{"sessionUpdate": "tool_call_update", "toolCallId": id, "status": status})
		messages = append(messages, answer.Value(), rig.Vars{"role": "tool", "tool_call_id": id, "content": status})
	}
}

// askModel ends the agent if it gets no answer.
func askModel(messages []any) gjson.Result {
	body := must(json.Marshal(rig.Vars{
		"model": os.Getenv("OPENAI_MODEL"), "messages": messages, "tools": []rig.Vars{{"type": "function", "function": rig.Vars{"name": agentTool}}},
	}))
	request := must(http.NewRequest(http.MethodPost, os.Getenv("OPENAI_BASE_URL")+"/chat/completions", bytes.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+os.Getenv("OPENAI_API_KEY"))
	response := must(http.DefaultClient.Do(request)) //nolint:bodyclose // The next line does.
	defer response.Body.Close()
	answer := must(io.ReadAll(response.Body))
	if response.StatusCode != http.StatusOK {
		fmt.Fprintf(os.Stderr, "%s\n", answer)
		os.Exit(1)
	}
	return gjson.GetBytes(answer, "choices.0.message")
}

func update(news rig.Vars) {
	tell(rig.Vars{"method": "session/update", "params": rig.Vars{"sessionId": "s", "update": news}})
}

func tell(message rig.Vars) {
	message["jsonrpc"] = "2.0"
	fmt.Printf("%s\n", must(json.Marshal(message)))
}

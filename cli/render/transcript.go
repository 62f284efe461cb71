package render

import (
	"strings"

	"rouse/cli/api"
	"rouse/fault"
)

// Transcript shows one run's events as they come.
type Transcript struct {
	screen *Screen
	// block is the type of event that began what is being written.
	block api.EventType
	// calls holds those that have no final result yet.
	calls map[string]*call
	// current is the call that the last line belongs to, if any.
	current *call
}

// Transcript begins a run's transcript with its heading.
func (s *Screen) Transcript(run api.Run) *Transcript {
	s.line(bold, "@"+run.Agent.Name+" · run "+run.Id)
	return &Transcript{screen: s, calls: map[string]*call{}}
}

// Show writes what a person needs of an event, or all of it as JSON.
func (t *Transcript) Show(event api.Event) {
	if t.screen.json {
		t.screen.object(event)
		return
	}
	switch event.Type {
	case api.Thinking:
		t.prose(event, dim, "Thinking: ")
	case api.Text:
		t.prose(event, normal, "")
	case api.ToolCall:
		t.showCall(event)
	case api.ToolResult:
		t.showResult(event)
	case api.Usage:
		if event.Estimated {
			t.remark(yellow, "[The provider did not say what this request used, so it is charged at its worst case.]")
		}
	case api.Error:
		if fault.Code(event.Code) != fault.Stopped { // The outcome says so, and it is no error to whoever asked.
			t.remark(red, "Error: "+event.Message+parenthesised(event.Code))
		}
	case api.SandboxViolation:
		label := "Sandbox: "
		if event.Inferred {
			label = "Sandbox, judging by the output: "
		}
		t.remark(red, label+indented(event.Message))
	case api.Debug:
		t.showDebug(event)
	}
}

func (t *Transcript) showDebug(event api.Event) {
	switch {
	case event.Discard != nil:
		t.remark(yellow, "[The attempt above was abandoned, and is not part of the reply. "+event.Message+"]")
	case event.Kind == api.KindGuardrail:
		t.remark(yellow, "Guardrail: "+indented(event.Message))
	case event.Kind != api.KindLaunch && event.Kind != api.KindCheckpoint:
		t.remark(yellow, "["+indented(event.Message)+"]")
	}
}

func (t *Transcript) prose(event api.Event, look style, label string) {
	text := Plain(event.Text)
	if t.block != event.Type {
		text = strings.TrimLeft(text, "\n")
	}
	if text == "" {
		return
	}
	if t.begin(event.Type) {
		text = label + text
	}
	t.screen.flow(look, text)
}

func (t *Transcript) remark(look style, text string) {
	t.begin(api.Debug)
	t.screen.line(look, text)
}

// begin leaves a blank line between blocks, and reports whether this is a new one.
func (t *Transcript) begin(block api.EventType) bool {
	if t.block == block {
		return false
	}
	t.block, t.current = block, nil
	t.screen.line(normal, "")
	return true
}

func indented(text string) string { return strings.ReplaceAll(text, "\n", "\n  ") }

func parenthesised(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

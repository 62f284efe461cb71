package openai

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"rouse/runtime/model"
)

// fragment is a piece of a tool call. OpenAI gives each call its own index and
// id; compatible servers leave out or repeat either.
type fragment struct {
	Index    *int
	ID       string
	Function struct {
		Name      string
		Arguments arguments
	}
	// Extra is where Gemini puts a signature that it needs back.
	Extra *json.RawMessage `json:"extra_content"`
}

// arguments is JSON text inside a string, or from some servers the JSON itself.
type arguments string

func (a *arguments) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		*a = arguments(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(a))
}

type call struct {
	index               *int
	id, name, signature string
	arguments           []byte
}

// calls puts fragments together.
type calls []*call

func (cs *calls) add(f fragment) {
	c := cs.nearest(f)
	if c != nil && c.repeatedBy(f) {
		return
	}
	if c == nil || c.followedBy(f) {
		c = &call{index: f.Index}
		*cs = append(*cs, c)
	}
	c.id, c.name = cmp.Or(c.id, f.ID), cmp.Or(c.name, f.Function.Name)
	c.arguments = append(c.arguments, f.Function.Arguments...)
	if f.Extra != nil {
		c.signature = string(*f.Extra)
	}
}

// nearest is the latest call at f's index, with f's id if there is such a call.
func (cs calls) nearest(f fragment) *call {
	var latest *call
	for _, c := range slices.Backward(cs) {
		if f.Index != nil && c.index != nil && *f.Index != *c.index {
			continue
		}
		if f.ID == "" || f.ID == c.id {
			return c
		}
		latest = cmp.Or(latest, c)
	}
	return latest
}

// repeatedBy reports whether f is the whole call over again, which must not run twice.
func (c *call) repeatedBy(f fragment) bool {
	return f.ID != "" && f.ID == c.id && f.Function.Name == c.name &&
		string(f.Function.Arguments) == string(c.arguments) && json.Valid(c.arguments)
}

// followedBy reports whether f opens another call. Only a fragment with a name
// can, but a name alone is no proof, as some servers put it in every fragment.
func (c *call) followedBy(f fragment) bool {
	if f.Function.Name == "" || c.name == "" {
		return false
	}
	return f.Function.Name != c.name || (f.ID != "" && c.id != "" && f.ID != c.id) ||
		(strings.HasPrefix(string(f.Function.Arguments), "{") && json.Valid(c.arguments))
}

// parts gives a new id to each call whose own is missing or already used.
func (cs calls) parts(usedIDs map[string]bool) []model.Part {
	var parts []model.Part
	for _, c := range cs {
		id := c.id
		if id == "" || usedIDs[id] {
			id = model.NewCallID()
		}
		usedIDs[id] = true
		parts = append(parts, model.ToolCall{ID: id, Name: c.name, Arguments: string(c.arguments), Signature: c.signature})
	}
	return parts
}

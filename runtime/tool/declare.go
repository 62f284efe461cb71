package tool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/invopop/jsonschema"
)

// Spec declares a tool whose arguments are the struct A. A field is required
// unless its json tag says omitempty, and its jsonschema_description tag
// explains it to the model. Decoding checks types, and the presence and names
// of top-level arguments; any other constraint is for Run to check.
type Spec[A any] struct {
	Name        string
	Description string
	ReadOnly    bool
	// Intent may be nil for a tool that touches no file and runs no command.
	Intent func(arguments A) Intent
	Run    func(ctx context.Context, arguments A, progress func(string)) Result
}

// New makes a tool that runs only on well-formed arguments, and whose output has been through Cut.
func New[A any](spec Spec[A]) Tool {
	schema, encoded := schemaOf(reflect.TypeFor[A]())
	return Tool{
		Name:        spec.Name,
		Description: spec.Description,
		Schema:      encoded,
		ReadOnly:    spec.ReadOnly,
		Intent: func(raw json.RawMessage) Intent {
			arguments, err := decode[A](schema, raw)
			if err != nil || spec.Intent == nil {
				return Intent{}
			}
			return spec.Intent(arguments)
		},
		Run: func(ctx context.Context, raw json.RawMessage, progress func(string)) (result Result) {
			if arguments, err := decode[A](schema, raw); err != nil {
				result = Errorf("%v", err)
			} else {
				result = spec.Run(ctx, arguments, progress)
			}
			result.Output = Cut(result.Output)
			return result
		},
	}
}

// schemas holds a described for each type of arguments, since every run declares its tools anew.
var schemas sync.Map

type described struct {
	schema  *jsonschema.Schema
	encoded json.RawMessage
}

// schemaOf returns what all tools with these arguments share, and nobody may change.
func schemaOf(arguments reflect.Type) (*jsonschema.Schema, json.RawMessage) {
	known, ok := schemas.Load(arguments)
	if !ok {
		schema := new(jsonschema.Reflector{Anonymous: true, DoNotReference: true}).ReflectFromType(arguments)
		schema.Version = ""
		encoded, err := json.Marshal(schema)
		if err != nil {
			panic(fmt.Sprintf("schema of %s: %v", arguments, err))
		}
		known, _ = schemas.LoadOrStore(arguments, described{schema, encoded})
	}
	return known.(described).schema, known.(described).encoded
}

func decode[A any](schema *jsonschema.Schema, raw json.RawMessage) (arguments A, err error) {
	if len(bytes.TrimSpace(raw)) == 0 {
		raw = json.RawMessage("{}")
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(raw, &given); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return arguments, fmt.Errorf("the arguments are not valid JSON: %w", syntax)
		}
		return arguments, errors.New("the arguments must be a JSON object")
	}
	if err := checkNames(schema, given); err != nil {
		return arguments, err
	}
	err = json.Unmarshal(raw, &arguments)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		want := new(jsonschema.Reflector{DoNotReference: true}).ReflectFromType(wrong.Type).Type
		err = fmt.Errorf("argument %q must be of type %s, not %s", wrong.Field, want, wrong.Value)
	}
	return arguments, err
}

// checkNames refuses unknown arguments too: ignoring one, such as "append",
// would do something other than what was asked.
func checkNames(schema *jsonschema.Schema, given map[string]json.RawMessage) error {
	for _, name := range schema.Required {
		if value, ok := given[name]; !ok || string(value) == "null" {
			return fmt.Errorf("missing required argument %q", name)
		}
	}
	var known []string
	for property := schema.Properties.Oldest(); property != nil; property = property.Next() {
		known = append(known, property.Key)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown argument %q; this tool takes [%s]", name, strings.Join(known, ", "))
		}
	}
	return nil
}

package access

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"rouse/test/rig"
)

// introspection has the shape of the query that GraphQL tools send.
const introspection = `{ __schema { types { kind name
	fields(includeDeprecated: true) { name args { ...Value } type { ...Ref } }
	inputFields { ...Value } enumValues { name } interfaces { ...Ref } possibleTypes { ...Ref } } } }
fragment Value on __InputValue { name description defaultValue type { ...Ref } }
fragment Ref on __Type { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name
	ofType { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name } } } } } } } } } }`

// schema is what the server says that it serves, by type name.
type schema map[string]definition

type definition struct {
	Kind, Name                      string
	Fields, InputFields, EnumValues []field
	PossibleTypes                   []typeRef
}

type field struct {
	Name         string
	Args         []field
	Type         typeRef
	DefaultValue *string
}

type typeRef struct {
	Kind, Name string
	OfType     *typeRef
}

func introspect(c *rig.Client) schema {
	var types []definition
	require.NoError(c.T, json.Unmarshal([]byte(c.Do(introspection, nil).Get("types").Raw), &types))
	s := schema{}
	for _, t := range types {
		s[t.Name] = t
	}
	return s
}

func (r typeRef) String() string {
	switch r.Kind {
	case "NON_NULL":
		return r.OfType.String() + "!"
	case "LIST":
		return "[" + r.OfType.String() + "]"
	}
	return r.Name
}

func (r typeRef) named() string { return strings.Trim(r.String(), "[]!") }

func (f field) required() bool { return f.Type.Kind == "NON_NULL" && f.DefaultValue == nil }

func find(fields []field, name string) (field, bool) {
	if at := slices.IndexFunc(fields, func(f field) bool { return f.Name == name }); at >= 0 {
		return fields[at], true
	}
	return field{}, false
}

// selection asks for every value of a type, and goes on through its objects to a depth. It is empty for a scalar.
func (s schema) selection(typeName string, depth int) string {
	if len(s[typeName].Fields) == 0 {
		return ""
	}
	parts := []string{"__typename"}
	for _, f := range s[typeName].Fields {
		switch inner := f.Type.named(); {
		case len(s[inner].Fields) == 0:
			parts = append(parts, f.Name)
		case f.Name == "edges" || f.Name == "node":
			parts = append(parts, f.Name+s.selection(inner, depth))
		case depth > 0 && strings.HasSuffix(inner, "Connection"):
			parts = append(parts, f.Name+"(first: 10)"+s.selection(inner, depth-1))
		case depth > 0:
			parts = append(parts, f.Name+s.selection(inner, depth-1))
		}
	}
	return " { " + strings.Join(parts, " ") + " }"
}

// Package scalar reads and writes the schema's own scalars.
package scalar

import (
	"encoding/json"
	"io"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"

	"rouse/fault"
)

// MarshalID writes a UUID.
func MarshalID(id uuid.UUID) graphql.Marshaler { return graphql.MarshalString(id.String()) }

// UnmarshalID reads a UUID.
func UnmarshalID(value any) (uuid.UUID, error) {
	text, _ := value.(string)
	id, err := uuid.Parse(text)
	if err != nil {
		return id, fault.New(fault.BadInput, "%.64q is not an id; ids are UUIDs", text)
	}
	return id, nil
}

// MarshalJSON writes a value that is JSON already.
func MarshalJSON(value json.RawMessage) graphql.Marshaler {
	if value == nil {
		return graphql.Null
	}
	return graphql.WriterFunc(func(w io.Writer) { _, _ = w.Write(value) })
}

// UnmarshalJSON reads any value.
func UnmarshalJSON(value any) (json.RawMessage, error) { return json.Marshal(value) }

// Package schema defines the tables, what the API shows of them, and who may see and change them.
package schema

import (
	"time"

	"entgo.io/contrib/entgql"
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"entgo.io/ent/schema/mixin"
	"github.com/google/uuid"
)

var (
	// hidden keeps a table, field or edge out of the API.
	hidden = entgql.Skip(entgql.SkipAll)
	// unfiltered shows a field or edge but offers no filter on it. Edge filters are
	// raw subqueries that skip privacy, so edges that leave a workspace need this.
	unfiltered = entgql.Skip(entgql.SkipWhereInput)
	cascade    = entsql.OnDelete(entsql.Cascade)
	// connection is left out of field collection, which would not see the default page size.
	connection = entgql.Annotation{RelayConnection: true, Unbind: true}
)

// record gives a row a UUIDv7, so that the order of ids is the order of creation.
type record struct{ mixin.Schema }

func (record) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", uuid.UUID{}).Default(func() uuid.UUID { return uuid.Must(uuid.NewV7()) }).Immutable(),
		field.Time("created_at").Default(func() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }).Immutable().
			Comment("When it was created.").Annotations(entgql.OrderField("CREATED_AT")),
	}
}

// recordSchema is embedded by every table that the API shows.
type recordSchema struct{ ent.Schema }

func (recordSchema) Mixin() []ent.Mixin { return []ent.Mixin{record{}} }

func described(comment string, more ...schema.Annotation) []schema.Annotation {
	return append(more, schema.Comment(comment))
}

// parentID is the column of an edge that parent declares.
func parentID(name string) ent.Field {
	return field.UUID(name+"_id", uuid.UUID{}).Immutable().Comment("The id of its " + name + ".")
}

// parent is the edge to the row that owns this one, where ref names the edge back.
func parent(name string, typ any, ref string) ent.Edge {
	return edge.From(name, typ).Ref(ref).Field(name + "_id").Unique().Required().Immutable().
		Comment("The " + name + " that it belongs to.").Annotations(unfiltered)
}

func enumField(name string, typ field.EnumValues, graphQLType, comment string) ent.Field {
	return field.Enum(name).GoType(typ).Comment(comment).Annotations(entgql.Type(graphQLType))
}

// counter is the last number given to a stream's events.
func counter() ent.Field {
	return field.Int("last_seq").Default(0).Comment("The number of its newest event, to subscribe from.").Annotations(unfiltered)
}

// tenantID is for a row that belongs to its workspace through another row. Privacy rules read it.
func tenantID() ent.Field {
	return field.UUID("workspace_id", uuid.UUID{}).Immutable().Annotations(hidden)
}

// optionalID is the column of an edge that may be absent, or a reference with no edge.
func optionalID(name string) ent.Field {
	return field.UUID(name+"_id", uuid.UUID{}).Optional().Nillable().Annotations(hidden)
}

// person is the edge of an optionalID to a user.
func person(name, who string) ent.Edge {
	return edge.To(name, User.Type).Field(name + "_id").Unique().
		Comment(who + ", while they share a workspace with you.").Annotations(unfiltered)
}

// usageFields add up tokens and their cost.
func usageFields(prefix string) []ent.Field {
	var fields []ent.Field
	for _, name := range []string{"input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens", "cost_micros"} {
		fields = append(fields, field.Int64(prefix+name).Default(0).Annotations(hidden))
	}
	return append(fields, field.Bool(prefix+"priced").Default(true).Annotations(hidden))
}

// int64Type shows a number that may exceed 32 bits.
var int64Type = entgql.Type("Int64")

// tenant is the edge of a tenantID, for a row that its workspace lists under ref.
func tenant(ref string) ent.Edge {
	return edge.From("workspace", Workspace.Type).Ref(ref).Field("workspace_id").Unique().Required().Immutable().Annotations(hidden)
}

// byCreation serves a list that grows with use, ordered by CREATED_AT within the scope's columns.
func byCreation(scope ...string) ent.Index { return index.Fields(append(scope, "created_at", "id")...) }

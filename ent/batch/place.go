package batch

import (
	"reflect"
	"strings"
	"sync"

	"github.com/99designs/gqlgen/graphql"
)

// response is the places of one response that have been asked about.
type response struct {
	event any

	mu   sync.Mutex
	root *place
}

// place is a field of the operation, for all the rows that it is a field of.
type place struct {
	fields map[fieldKey]*place
	// read is set if the field is batched. It returns the field's value by row.
	read func() (map[any]any, error)

	// rows is what the field holds, without its lists. It does not change once filled is set.
	rows   []any
	filled bool
	// several is set below a list of more than one, even if its items share a single row.
	several bool
}

// fieldKey has the type because fragments on two types can give one alias to different fields.
type fieldKey struct{ typeName, alias string }

func (p *place) below(field *graphql.FieldContext) *place {
	key := fieldKey{field.Object, field.Field.Alias}
	if p.fields[key] == nil {
		if p.fields == nil {
			p.fields = map[fieldKey]*place{}
		}
		p.fields[key] = new(place)
	}
	return p.fields[key]
}

// above returns the place of the rows that field is a field of.
func (r *response) above(field *graphql.FieldContext) *place {
	// The contexts of list items and of the operation have no field.
	parent := field.Parent
	for parent != nil && parent.Field.Field == nil {
		parent = parent.Parent
	}
	if parent == nil {
		if r.root == nil {
			r.root = new(place)
			r.root.add(reflect.ValueOf(r.event))
		}
		return r.root
	}
	owners := r.above(parent)
	p := owners.below(parent)
	if !p.filled {
		p.fill(parent, owners)
	}
	return p
}

// fill is called below a field that has been resolved for one of the owners, and so after any read of it.
func (p *place) fill(field *graphql.FieldContext, owners *place) {
	p.filled, p.several = true, owners.several
	switch {
	case !owners.several:
		p.add(reflect.ValueOf(field.Result))
	case p.read != nil:
		// Load has reported a failure.
		values, _ := p.read()
		for _, owner := range owners.rows {
			p.add(reflect.ValueOf(values[owner]))
		}
	default:
		for _, owner := range owners.rows {
			p.add(member(reflect.ValueOf(owner).Elem(), field.Field.Name))
		}
	}
}

func (p *place) add(value reflect.Value) {
	switch value.Kind() {
	case reflect.Interface:
		p.add(value.Elem())
	case reflect.Slice:
		for i := range value.Len() {
			p.add(value.Index(i))
		}
	case reflect.Pointer:
		if value.Elem().Kind() == reflect.Struct {
			p.rows = append(p.rows, value.Interface())
			p.several = p.several || len(p.rows) > 1
		}
	}
}

// member finds a field that needs no resolver, as gqlgen binds it, or an edge that Ent loaded with its row.
// Rows that it cannot find are only read one by one.
func member(owner reflect.Value, name string) reflect.Value {
	name = strings.ToUpper(name[:1]) + name[1:]
	if found := owner.FieldByName(name); found.IsValid() {
		return found
	}
	if edges := owner.FieldByName("Edges"); edges.Kind() == reflect.Struct {
		return edges.FieldByName(name)
	}
	return reflect.Value{}
}

package main

import (
	"fmt"
	"strings"

	"entgo.io/ent/entc/gen"
	"entgo.io/ent/schema"
	"github.com/vektah/gqlparser/v2/ast"
)

// comparisons words each kind of filter, around the name of the field that is compared.
var comparisons = map[gen.Op]string{
	gen.EQ:           "`%s` is this.",
	gen.NEQ:          "`%s` is not this.",
	gen.GT:           "`%s` comes after this.",
	gen.GTE:          "`%s` is this, or comes after it.",
	gen.LT:           "`%s` comes before this.",
	gen.LTE:          "`%s` is this, or comes before it.",
	gen.IsNil:        "If true, `%s` is null.",
	gen.NotNil:       "If true, `%s` is not null.",
	gen.In:           "`%s` is one of these.",
	gen.NotIn:        "`%s` is none of these.",
	gen.EqualFold:    "`%s` is this, in any letter case.",
	gen.Contains:     "`%s` contains this.",
	gen.ContainsFold: "`%s` contains this, in any letter case.",
	gen.HasPrefix:    "`%s` starts with this.",
	gen.HasSuffix:    "`%s` ends with this.",
}

var camel = gen.Funcs["camel"].(func(string) string)

// describe gives a description to each generated part that entgql leaves without one.
func describe(graph *gen.Graph, api *ast.Schema) error {
	api.Types["Query"].Description = "Reads. Each returns only what the caller may see."
	// These two steer the code generator, and mean nothing to a client.
	for _, name := range []string{"goField", "goModel"} {
		api.Directives[name].Description = "Used only to generate the server's code."
		for _, argument := range api.Directives[name].Arguments {
			argument.Description = "A setting of the code generator."
		}
	}
	for _, node := range graph.Nodes {
		object := api.Types[node.Name]
		if object == nil {
			continue
		}
		comment, _ := node.Annotations[schema.Comment("").Name()].(map[string]any)
		object.Description, _ = comment["Text"].(string)
		describeField(object, "id", "Its id, which `node` finds. Ids sort in the order of creation.")
		for _, edge := range node.Edges {
			describeField(object, camel(edge.Name), edge.Comment())
		}
		api.Types[node.Name+"OrderField"].EnumValues.ForName("CREATED_AT").Description = "When it was created."
		if filter := api.Types[node.Name+"WhereInput"]; filter != nil {
			describeFilter(filter, node)
		}
	}
	return nil
}

func describeFilter(filter *ast.Definition, node *gen.Type) {
	filter.Description = fmt.Sprintf("Selects among %s rows. Every condition that is given must hold.", node.Name)
	describeField(filter, "not", "This does not hold.")
	describeField(filter, "and", "All of these hold.")
	describeField(filter, "or", "At least one of these holds.")
	for _, field := range append([]*gen.Field{node.ID}, node.Fields...) {
		name := camel(field.Name)
		for _, op := range field.Ops() {
			describeField(filter, name+strings.TrimPrefix(op.Name(), "EQ"), fmt.Sprintf(comparisons[op], name))
		}
	}
	for _, edge := range node.Edges {
		name := camel(edge.Name)
		describeField(filter, "has"+name, fmt.Sprintf("Whether it has any `%s`.", name))
		describeField(filter, "has"+name+"With", fmt.Sprintf("One of its `%s` meets all of these.", name))
	}
}

// describeField ignores letter case, which entgql changes around initialisms, and a field that the API hides.
func describeField(definition *ast.Definition, name, description string) {
	for _, field := range definition.Fields {
		if strings.EqualFold(field.Name, name) {
			field.Description = description
		}
	}
}

package server

import (
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"

	"rouse/graph/exec"
)

// generatorDirectives steer gqlgen, and mean nothing to a client.
var generatorDirectives = []string{"goField", "goModel"}

// SDL returns the schema that this build serves, as one document with its types in alphabetical order.
func SDL() (string, error) {
	var served, text strings.Builder
	// Printing and parsing makes a copy that can be changed.
	formatter.NewFormatter(&served).FormatSchema(exec.NewExecutableSchema(exec.Config{}).Schema())
	document, err := parser.ParseSchema(&ast.Source{Input: served.String()})
	if err != nil {
		return "", err
	}
	forGenerator := func(d *ast.Directive) bool { return slices.Contains(generatorDirectives, d.Name) }
	document.Directives = slices.DeleteFunc(document.Directives, func(d *ast.DirectiveDefinition) bool {
		return slices.Contains(generatorDirectives, d.Name)
	})
	for _, definition := range document.Definitions {
		definition.Directives = slices.DeleteFunc(definition.Directives, forGenerator)
		for _, field := range definition.Fields {
			field.Directives = slices.DeleteFunc(field.Directives, forGenerator)
		}
	}
	formatter.NewFormatter(&text, formatter.WithIndent("  ")).FormatSchemaDocument(document)
	return text.String(), nil
}

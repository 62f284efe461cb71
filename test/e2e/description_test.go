package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"rouse/server"
)

func undescribed(t *testing.T, sdl string) (names []string) {
	document, err := parser.ParseSchema(&ast.Source{Input: sdl})
	require.NoError(t, err)
	require.NotEmpty(t, document.Definitions)
	check := func(description string, name ...string) {
		if strings.TrimSpace(description) == "" {
			names = append(names, strings.Join(name, "."))
		}
	}
	for _, definition := range document.Definitions {
		check(definition.Description, definition.Name)
		for _, field := range definition.Fields {
			check(field.Description, definition.Name, field.Name)
			for _, argument := range field.Arguments {
				check(argument.Description, definition.Name, field.Name, argument.Name)
			}
		}
		for _, value := range definition.EnumValues {
			check(value.Description, definition.Name, value.Name)
		}
	}
	return names
}

func TestEverythingInTheSchemaHasADescription(t *testing.T) {
	sdl, err := server.SDL()
	require.NoError(t, err)

	assert.Empty(t, strings.Join(undescribed(t, sdl), " "))
	assert.Equal(t, []string{"A", "A.b", "A.b.c", "D.e", "F.G"}, undescribed(t, `type A { b(c: Int): Int } "d" input D { " " e: Int } "f" enum F { G }`))
}

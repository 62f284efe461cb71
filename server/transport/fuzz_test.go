package transport

import (
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"
)

func FuzzDocument(f *testing.F) {
	f.Add(`query($v: Any = [{a: 1}]) { a: echo(value: $v) ...F } fragment F on Query { self { ... @defer { viewer } } }`)
	f.Add(`{ ...A } fragment A on Query { self { ...A ...A } }`)
	f.Fuzz(func(t *testing.T, query string) {
		doc, err := newDocuments(testSchema).load(query)
		if err != nil {
			return
		}
		var measure func(set ast.SelectionSet, depth int) int
		measure = func(set ast.SelectionSet, depth int) int {
			count := len(set)
			for _, selection := range set {
				require.LessOrEqual(t, depth, maxDepth)
				switch selection := selection.(type) {
				case *ast.Field:
					count += measure(selection.SelectionSet, depth+1)
				case *ast.InlineFragment:
					count += measure(selection.SelectionSet, depth)
				case *ast.FragmentSpread:
					count += measure(selection.Definition.SelectionSet, depth)
				}
			}
			return count
		}
		for _, operation := range doc.Operations {
			require.LessOrEqual(t, measure(operation.SelectionSet, 1), maxSelections)
		}
	})
}

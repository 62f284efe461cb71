// Command entgen generates the Ent client and its part of the GraphQL schema.
// It runs from the root of the repository.
package main

import (
	_ "embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"

	"entgo.io/contrib/entgql"
	"entgo.io/ent/entc"
	"entgo.io/ent/entc/gen"
	"github.com/vektah/gqlparser/v2/ast"
)

// queryAdditions lets one privacy policy narrow any query.
const queryAdditions = `
{{ define "query/additional/narrow" }}
	// WhereP adds storage-level predicates to the query.
	func (q *{{ $.QueryName }}) WhereP(ps ...func(*sql.Selector)) {
		for _, p := range ps {
			q.Where(p)
		}
	}
{{ end }}`

//go:embed edge.tmpl
var edgeMethods string

// patches mend entgql's output where its templates have no hook.
var patches = []struct{ path, pattern, replacement string }{
	// Field collection must not choose columns. When two aliases select the same edge,
	// the last one's columns would win and the other would read zero values.
	{"ent/gql_collection.go", `unknownSeen +bool`, "unknownSeen = true"},
	// A connection's `edges` and `totalCount` are wanted under any alias.
	{"ent/gql_pagination.go", `f\.Alias == name`, "f.Name == name"},
	// A page does not count all the rows only to say whether another follows.
	{"ent/gql_pagination.go", `hasCollectedField\(ctx, totalCountField\) \|\| hasCollectedField\(ctx, pageInfoField\)`, "needsCount(ctx, first, last)"},
}

func main() {
	edges := gen.MustParse(gen.NewTemplate("edges").Funcs(entgql.TemplateFuncs).Parse(edgeMethods))
	extension, err := entgql.NewExtension(
		entgql.WithTemplates(append(slices.Clone(entgql.AllTemplates), edges)...),
		entgql.WithSchemaGenerator(),
		entgql.WithSchemaPath("schema/ent.graphql"),
		entgql.WithWhereInputs(true),
		entgql.WithSchemaHook(limitPages, requireWorktrees, dropEnums, describe),
	)
	if err != nil {
		log.Fatal(err)
	}
	config := &gen.Config{
		Target:    "ent",
		Package:   "rouse/ent",
		Hooks:     []gen.Hook{leaveListsUncollected},
		Features:  []gen.Feature{gen.FeatureVersionedMigration},
		Templates: []*gen.Template{gen.MustParse(gen.NewTemplate("narrow").Parse(queryAdditions))},
	}
	if err := entc.Generate("./ent/schema", config, entc.Extensions(extension)); err != nil {
		log.Fatal(err)
	}
	for _, p := range patches {
		if err := patch(p.path, regexp.MustCompile(p.pattern), p.replacement); err != nil {
			log.Fatal(err)
		}
	}
}

func patch(path string, pattern *regexp.Regexp, replacement string) error {
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !pattern.Match(source) {
		return fmt.Errorf("nothing in %s matches %s", path, pattern)
	}
	patched, err := format.Source(pattern.ReplaceAllLiteral(source, []byte(replacement)))
	if err != nil {
		return err
	}
	return os.WriteFile(path, patched, 0o644)
}

// leaveListsUncollected keeps field collection to edges of one row. It would hide a list under an alias, where package batch cannot find its rows.
func leaveListsUncollected(next gen.Generator) gen.Generator {
	return gen.GenerateFunc(func(graph *gen.Graph) error {
		for _, node := range graph.Nodes {
			for _, edge := range node.Edges {
				if annotation, ok := edge.Annotations[entgql.Annotation{}.Name()].(map[string]any); ok && !edge.Unique {
					annotation["Unbind"] = true
				}
			}
		}
		return next.Generate(graph)
	})
}

// limitPages gives every connection a default and a largest page size.
func limitPages(_ *gen.Graph, schema *ast.Schema) error {
	for _, definition := range schema.Types {
		for _, field := range definition.Fields {
			if !strings.HasSuffix(field.Type.Name(), "Connection") {
				continue
			}
			first := field.Arguments.ForName("first")
			first.Directives = append(first.Directives, &ast.Directive{Name: "pageSize"})
		}
	}
	return nil
}

// requireWorktrees makes the list non-null, which entgql does only for edges that cannot be empty.
func requireWorktrees(_ *gen.Graph, schema *ast.Schema) error {
	schema.Types["Conversation"].Fields.ForName("worktrees").Type.NonNull = true
	return nil
}

// dropEnums leaves the domain's enums and Int64 to the hand-written schema, which describes them.
func dropEnums(graph *gen.Graph, schema *ast.Schema) error {
	delete(schema.Types, "Int64")
	for _, node := range graph.Nodes {
		for _, field := range node.EnumFields() {
			delete(schema.Types, field.Type.RType.Name)
		}
	}
	return nil
}

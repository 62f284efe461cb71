// Command entgen generates the Ent client and its part of the GraphQL schema.
// It runs from the root of the repository.
package main

import (
	"go/format"
	"log"
	"os"
	"regexp"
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

func main() {
	extension, err := entgql.NewExtension(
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
		Features:  []gen.Feature{gen.FeatureVersionedMigration},
		Templates: []*gen.Template{gen.MustParse(gen.NewTemplate("narrow").Parse(queryAdditions))},
	}
	if err := entc.Generate("./ent/schema", config, entc.Extensions(extension)); err != nil {
		log.Fatal(err)
	}
	if err := selectAllColumns("ent/gql_collection.go"); err != nil {
		log.Fatal(err)
	}
}

// selectAllColumns keeps field collection from choosing columns. When two aliases select
// the same edge, the last one's columns would win and the other would read zero values.
func selectAllColumns(path string) error {
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	patched, err := format.Source(regexp.MustCompile(`unknownSeen +bool`).ReplaceAll(source, []byte("unknownSeen = true")))
	if err != nil {
		return err
	}
	return os.WriteFile(path, patched, 0o644)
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

# Outside this repository, name the file that `rouse schema > schema.graphql` writes.
schema: ../../schema/*.graphql
operations: [operations.graphql]
generated: operations_gen.go
package: main
bindings:
  Time: { type: time.Time }
  Int64: { type: int64 }
  JSON: { type: encoding/json.RawMessage }

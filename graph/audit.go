package graph

import (
	"context"
	"reflect"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"
	"github.com/vektah/gqlparser/v2/ast"

	"rouse/ent"
	"rouse/fault"
	"rouse/graph/scalar"
	"rouse/runtime/audit"
)

// unhurried is the one mutation whose answer does not wait for its entry to be stored. People wait
// for it, and the message that it stores is a record too.
const unhurried = "sendMessage"

// Audit records each top-level field of every mutation, whatever its resolver does.
func Audit(log *audit.Log, schema *ast.Schema) graphql.OperationMiddleware {
	return func(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
		if op := graphql.GetOperationContext(ctx); op.Operation.Operation == ast.Mutation {
			a := &auditor{log: log, schema: schema, nextRoot: op.RootResolverMiddleware, nextResolver: op.ResolverMiddleware}
			op.RootResolverMiddleware, op.ResolverMiddleware = a.aroundRoot, a.aroundResolver
		}
		return next(ctx)
	}
}

// auditor serves one operation, whose mutations run one at a time.
type auditor struct {
	log          *audit.Log
	schema       *ast.Schema
	nextRoot     graphql.RootFieldMiddleware
	nextResolver graphql.FieldMiddleware

	// Of the current mutation: why it must not be made, what it returned, and how it failed.
	unrecordable error
	made         uuid.UUID
	code         fault.Code
}

// aroundRoot also sees a mutation whose arguments cannot be read, which never reaches its resolver.
func (a *auditor) aroundRoot(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	field := graphql.GetRootFieldContext(ctx).Field
	arguments := map[string]any{}
	for _, argument := range field.Arguments {
		// What cannot be read is recorded as null.
		arguments[argument.Name], _ = argument.Value.Value(graphql.GetOperationContext(ctx).Variables)
	}
	entry, err := a.log.Begin(ctx, field.Name, arguments, a.targetOf(field.Definition, arguments))
	a.unrecordable, a.made, a.code = err, uuid.Nil, fault.BadInput
	if err == nil {
		defer func() {
			if a.log.End(ctx, entry, a.made, a.code); field.Name != unhurried {
				a.log.Flush(context.WithoutCancel(ctx))
			}
		}()
	}
	return a.nextRoot(ctx, next)
}

func (a *auditor) aroundResolver(ctx context.Context, next graphql.Resolver) (any, error) {
	if graphql.GetFieldContext(ctx).Object != a.schema.Mutation.Name {
		return a.nextResolver(ctx, next)
	}
	if a.unrecordable != nil {
		return nil, a.unrecordable
	}
	// This stands if the resolver panics.
	a.code = fault.Internal
	result, err := a.nextResolver(ctx, next)
	if err != nil {
		a.code, _ = Describe(err)
	} else {
		a.made, a.code = idOf(result), ""
	}
	return result, err
}

// targetOf finds the first required id among the arguments and their fields, in the schema's order.
func (a *auditor) targetOf(mutation *ast.FieldDefinition, arguments map[string]any) *audit.Target {
	for _, argument := range mutation.Arguments {
		if target := asTarget(argument.Name, argument.Type, arguments); target != nil {
			return target
		}
		input, _ := arguments[argument.Name].(map[string]any)
		for _, field := range a.schema.Types[argument.Type.Name()].Fields {
			if target := asTarget(field.Name, field.Type, input); target != nil {
				return target
			}
		}
	}
	return nil
}

func asTarget(name string, typ *ast.Type, values map[string]any) *audit.Target {
	if typ.NamedType == "ID" && typ.NonNull {
		if id, err := scalar.UnmarshalID(values[name]); err == nil {
			return &audit.Target{Argument: name, ID: id}
		}
	}
	return nil
}

// idOf returns the id of a node, or of the first node in a payload, or else uuid.Nil.
func idOf(result any) uuid.UUID {
	value := reflect.Indirect(reflect.ValueOf(result))
	if value.Kind() != reflect.Struct {
		return uuid.Nil
	}
	if _, isNode := result.(ent.Noder); isNode {
		id, _ := reflect.TypeAssert[uuid.UUID](value.FieldByName("ID"))
		return id
	}
	for field, part := range value.Fields() {
		if field.IsExported() && field.Type.Implements(reflect.TypeFor[ent.Noder]()) {
			return idOf(part.Interface())
		}
	}
	return uuid.Nil
}

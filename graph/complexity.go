package graph

import (
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"rouse/fault"
)

const (
	maxComplexity = 1_000_000

	// A value costs 1. A field with fields of its own may need a query.
	lookupCost   = 10
	mutationCost = 1000
	// assumedLength stands for the length of a list that has no page size.
	assumedLength = 10

	// These keep a filter within what both databases take in one statement.
	maxFilterConditions, maxFilterValues = 200, 5000
)

// extraCosts are for fields that run a program, read a whole journal or scan a table.
var extraCosts = map[string]float64{
	"Run.diff": 5000, "Conversation.diff": 5000, "Checkpoint.diff": 5000, "Ticket.diff": 5000,
	"Run.transcript": 1000, "Run.prompt": 1000,
	"Query.searchFacts": 10_000, "Query.searchMessages": 10_000, "Query.spend": 10_000, "Query.adapters": 10_000,
	"Query.runTree": 5000, "Query.orgChart": 5000, "Subscription.runTree": 5000, "Subscription.orgChart": 5000,
	"Query.node": 100, "Query.nodes": 10_000, "Query.whatIf": 1000,
}

// CheckComplexity refuses a valid operation that would be too much work if every page in it were full.
// A subscription is judged by one event. The time taken is linear in the operation with its fragments expanded.
func CheckComplexity(op *graphql.OperationContext) error {
	walk := costWalk{variables: op.Variables}
	cost := walk.selections(op.Operation.SelectionSet, 0)
	switch {
	case walk.largeFilter:
		return fault.New(fault.LimitExceeded, "a filter holds at most %d conditions and %d values", maxFilterConditions, maxFilterValues)
	case cost > maxComplexity:
		return fault.New(fault.LimitExceeded, "the operation's complexity is %.0f, and the limit is %d; "+
			"nested pages multiply, so give them a smaller `first` (it is %d if left out)", cost, maxComplexity, defaultPageSize)
	}
	return nil
}

// costWalk counts in floating point, where twenty nested pages cannot overflow.
type costWalk struct {
	variables   map[string]any
	largeFilter bool
}

// selections takes the page size of the connection that set is on, if it is on one.
func (w *costWalk) selections(set ast.SelectionSet, page float64) (cost float64) {
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			cost += w.field(selection, page)
		case *ast.InlineFragment:
			cost += w.selections(selection.SelectionSet, page)
		case *ast.FragmentSpread:
			cost += w.selections(selection.Definition.SelectionSet, page)
		}
	}
	return cost
}

func (w *costWalk) field(field *ast.Field, page float64) float64 {
	parent, definition := field.ObjectDefinition.Name, field.Definition
	own := 1 + extraCosts[parent+"."+field.Name]
	if parent == "Mutation" {
		own += mutationCost
	}
	switch {
	case len(field.SelectionSet) == 0:
		return own
	case field.Name == "node" && strings.HasSuffix(parent, "Edge"): // read with its page
		return own + w.selections(field.SelectionSet, 0)
	case field.Name == "edges":
		return own + page*w.selections(field.SelectionSet, 0)
	case definition.Type.Elem != nil:
		return own + lookupCost + w.length(field)*w.selections(field.SelectionSet, 0)
	case definition.Arguments.ForName("first") != nil:
		var size filterSize
		w.largeFilter = w.largeFilter || !size.add(w.argument(field, "where"))
		return own + lookupCost + float64(size.values) + w.selections(field.SelectionSet, w.length(field))
	}
	return own + lookupCost + w.selections(field.SelectionSet, 0)
}

// length is how many items a list or a page is counted as. A size out of range is left for the field to refuse.
func (w *costWalk) length(field *ast.Field) float64 {
	if ids, ok := w.argument(field, "ids").([]any); ok {
		return float64(len(ids))
	}
	if field.Definition.Arguments.ForName("first") == nil {
		return assumedLength
	}
	for _, name := range []string{"first", "last"} {
		if given := w.argument(field, name); given != nil {
			size, _ := graphql.UnmarshalInt(given)
			return float64(min(max(size, 0), maxPageSize))
		}
	}
	return defaultPageSize
}

// argument is nil for one that is absent, or that cannot be read and so fails its field.
func (w *costWalk) argument(field *ast.Field, name string) any {
	given := field.Arguments.ForName(name)
	if given == nil {
		return nil
	}
	value, _ := given.Value.Value(w.variables)
	return value
}

type filterSize struct{ conditions, values int }

// add counts part of a filter, and reports whether the whole is still within the limits.
func (s *filterSize) add(part any) bool {
	switch part := part.(type) {
	case map[string]any:
		for _, operand := range part {
			if s.conditions++; s.conditions > maxFilterConditions || !s.add(operand) {
				return false
			}
		}
	case []any:
		for _, item := range part {
			if s.values++; s.values > maxFilterValues || !s.add(item) {
				return false
			}
		}
	}
	return true
}

package transport

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"
	"github.com/vektah/gqlparser/v2/ast"
)

// An audience keeps this many results or bytes, and always the newest result.
const (
	maxSharedResults = 256
	maxSharedBytes   = 256 << 10
)

// outcome is the execution of one event.
type outcome struct {
	result []byte
	// impersonal is true if it had no errors and never learnt who was asking.
	impersonal bool
}

// audience is the subscriptions that ask the same of one stream. They share impersonal results and nothing else:
// each was authorised by its own resolver, reads the stream by itself, and writes to its own connection.
type audience struct {
	members atomic.Int32

	mu sync.Mutex
	// before is the number of the event that precedes results. A result is nil if each member needs its own.
	before  int
	results [][]byte
	bytes   int
}

type audienceKey struct {
	stream   uuid.UUID
	question [sha256.Size]byte
}

type audiences struct {
	mu    sync.Mutex
	byKey map[audienceKey]*audience
}

// join returns an audience of one for events that are the subscriber's own.
func (as *audiences) join(stream uuid.UUID, op *graphql.OperationContext) (a *audience, leave func()) {
	question, err := json.Marshal([]any{op.RawQuery, op.OperationName, selectionVariables(op)})
	if stream == uuid.Nil || err != nil {
		return new(audience), func() {}
	}
	key := audienceKey{stream, sha256.Sum256(question)}
	as.mu.Lock()
	defer as.mu.Unlock()
	if a = as.byKey[key]; a == nil {
		if a = new(audience); as.byKey == nil {
			as.byKey = map[audienceKey]*audience{}
		}
		as.byKey[key] = a
	}
	a.members.Add(1)
	return a, func() {
		as.mu.Lock()
		defer as.mu.Unlock()
		if a.members.Add(-1) == 0 {
			delete(as.byKey, key)
		}
	}
}

// outcome calls execute unless another member has left the event's result.
func (a *audience) outcome(seq int, execute func() (outcome, error)) (outcome, error) {
	if a.members.Load() > 1 {
		if made, err := a.shared(seq, execute); made.result != nil || err != nil {
			return made, err
		}
	}
	return execute()
}

// shared has the first member at an event execute it while the others wait. It returns nothing to one who must execute alone.
func (a *audience) shared(seq int, execute func() (outcome, error)) (outcome, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch i := seq - a.before - 1; {
	case i < 0:
		return outcome{}, nil
	case i < len(a.results):
		return outcome{result: a.results[i], impersonal: true}, nil
	case i > len(a.results):
		a.before, a.results, a.bytes = seq-1, nil, 0
	}
	made, err := execute()
	if err != nil {
		return outcome{}, err
	}
	var kept []byte
	if made.impersonal {
		kept = made.result
	}
	a.results, a.bytes = append(a.results, kept), a.bytes+len(kept)
	for len(a.results) > maxSharedResults || a.bytes > maxSharedBytes && len(a.results) > 1 {
		a.bytes -= len(a.results[0])
		a.results[0], a.results = nil, a.results[1:]
		a.before++
	}
	return made, nil
}

// observed is a subscriber's context that notes whether anything but the operation was taken from it.
// A resolver has no other way to learn who is asking, so no list of safe fields has to be kept true.
type observed struct {
	context.Context
	consulted atomic.Bool
}

func (c *observed) Value(key any) any {
	value := c.Context.Value(key)
	if _, isOperation := value.(*graphql.OperationContext); value != nil && !isOperation {
		c.consulted.Store(true)
	}
	return value
}

// selectionVariables leaves out the variables that only say which stream to follow, and from where.
func selectionVariables(op *graphql.OperationContext) map[string]any {
	used := map[string]any{}
	var inValue func(*ast.Value)
	inValue = func(value *ast.Value) {
		if given, ok := op.Variables[value.Raw]; ok && value.Kind == ast.Variable {
			used[value.Raw] = given
		}
		for _, child := range value.Children {
			inValue(child.Value)
		}
	}
	inArguments := func(arguments ast.ArgumentList) {
		for _, argument := range arguments {
			inValue(argument.Value)
		}
	}
	var inSelections func(selections ast.SelectionSet, isRoot bool)
	inSelections = func(selections ast.SelectionSet, isRoot bool) {
		for _, selection := range selections {
			var directives ast.DirectiveList
			switch s := selection.(type) {
			case *ast.Field:
				if directives = s.Directives; !isRoot {
					inArguments(s.Arguments)
				}
				inSelections(s.SelectionSet, false)
			case *ast.InlineFragment:
				directives = s.Directives
				inSelections(s.SelectionSet, isRoot)
			case *ast.FragmentSpread:
				directives = s.Directives
			}
			for _, directive := range directives {
				inArguments(directive.Arguments)
			}
		}
	}
	inSelections(op.Operation.SelectionSet, true)
	for _, fragment := range op.Doc.Fragments {
		inSelections(fragment.SelectionSet, false)
	}
	return used
}

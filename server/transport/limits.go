package transport

import (
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/lexer"

	"rouse/fault"
)

const (
	maxMessageBytes = 8 << 20  // an HTTP body or a socket message
	maxInitBytes    = 64 << 10 // a socket message from someone not yet authenticated
	maxOperations   = 256      // at once on one socket
	maxIDBytes      = 256      // an operation's id, which every event repeats

	maxQueryBytes = 256 << 10
	maxTokens     = 15_000
	maxNesting    = 100    // brackets within brackets, and fragments within fragments
	maxDepth      = 20     // fields within fields
	maxSelections = 10_000 // with every fragment written out where it is spread
	// Validation compares every two fields of one name, and every two spreads,
	// that meet in one place. This allows about 200 of either.
	maxPairs = 20_000
)

// countTokens applies the limits that need no parsing. It leaves syntax errors to the parser.
func countTokens(source *ast.Source) (int, error) {
	if len(source.Input) > maxQueryBytes {
		return 0, fault.New(fault.LimitExceeded, "the query is longer than %d KiB; pass large values as variables", maxQueryBytes>>10)
	}
	tokens, nesting := 0, 0
	lex := lexer.New(source)
	for token, err := lex.ReadToken(); err == nil && token.Kind != lexer.EOF; token, err = lex.ReadToken() {
		tokens++
		switch token.Kind {
		case lexer.BraceL, lexer.BracketL:
			nesting++
		case lexer.BraceR, lexer.BracketR:
			nesting--
		}
		if tokens > maxTokens {
			return 0, fault.New(fault.LimitExceeded, "the query has more than %d tokens", maxTokens)
		}
		if nesting > maxNesting {
			return 0, fault.New(fault.LimitExceeded, "the query nests brackets more than %d deep", maxNesting)
		}
	}
	return tokens, nil
}

// checkShape bounds the work of validating and executing doc. It visits at most
// maxSelections selections, however the fragments multiply.
func checkShape(doc *ast.QueryDocument) error {
	walk := shapeWalk{fragments: doc.Fragments, open: map[*ast.FragmentDefinition]bool{}, reached: map[*ast.FragmentDefinition]bool{}}
	for _, operation := range doc.Operations {
		if err := walk.selections(operation.SelectionSet, &place{}); err != nil {
			return err
		}
	}
	// Validation works through unused fragments too before it rejects them.
	for _, fragment := range doc.Fragments {
		if !walk.reached[fragment] {
			if err := walk.fragment(fragment, &place{}); err != nil {
				return err
			}
		}
	}
	return nil
}

type shapeWalk struct {
	fragments      ast.FragmentDefinitionList
	open, reached  map[*ast.FragmentDefinition]bool
	visited, pairs int
	inline         int // inline fragments around the current selection
}

// place is a position in the response.
type place struct {
	depth, fields, spreads int
	children               map[string]*place
}

func (p *place) child(alias string) *place {
	if p.children == nil {
		p.children = map[string]*place{}
	}
	if p.children[alias] == nil {
		p.children[alias] = &place{depth: p.depth + 1}
	}
	return p.children[alias]
}

func (w *shapeWalk) selections(set ast.SelectionSet, at *place) error {
	for _, selection := range set {
		if w.visited++; w.visited > maxSelections {
			return fault.New(fault.LimitExceeded, "the query has more than %d selections once its fragments are expanded", maxSelections)
		}
		var err error
		switch selection := selection.(type) {
		case *ast.Field:
			err = w.field(selection, at.child(selection.Alias))
		case *ast.InlineFragment:
			w.inline++
			err = w.selections(selection.SelectionSet, at)
			w.inline--
		case *ast.FragmentSpread:
			err = w.spread(selection, at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *shapeWalk) field(field *ast.Field, at *place) error {
	if at.depth > maxDepth {
		return fault.New(fault.LimitExceeded, "the query is more than %d fields deep", maxDepth)
	}
	if err := w.meet(&at.fields); err != nil {
		return err
	}
	return w.selections(field.SelectionSet, at)
}

func (w *shapeWalk) spread(spread *ast.FragmentSpread, at *place) error {
	if err := w.meet(&at.spreads); err != nil {
		return err
	}
	return w.fragment(w.fragments.ForName(spread.Name), at)
}

// meet counts a selection that pairs with each of the others already in its place.
// Validation compares a pair again for each inline fragment around it.
func (w *shapeWalk) meet(others *int) error {
	w.pairs += *others * (1 + w.inline)
	*others++
	if w.pairs > maxPairs {
		return fault.New(fault.LimitExceeded, "the query has more than %d pairs of repeated fields or fragments to merge", maxPairs)
	}
	return nil
}

// fragment passes over unknown fragments and cycles, which validation names.
func (w *shapeWalk) fragment(fragment *ast.FragmentDefinition, at *place) error {
	if fragment == nil || w.open[fragment] {
		return nil
	}
	if len(w.open) == maxNesting {
		return fault.New(fault.LimitExceeded, "the query nests fragments more than %d deep", maxNesting)
	}
	w.open[fragment], w.reached[fragment] = true, true
	defer delete(w.open, fragment)
	return w.selections(fragment.SelectionSet, at)
}

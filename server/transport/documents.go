package transport

import (
	"container/list"
	"slices"
	"sync"

	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
)

const (
	cacheBytes = 32 << 20
	// bytesPerToken estimates the syntax tree, which outweighs the text many times.
	bytesPerToken       = 320
	maxValidationErrors = 50
)

// documents turns query text into valid documents, and keeps the most recently used.
type documents struct {
	schema *ast.Schema

	mu      sync.Mutex
	byQuery map[string]*list.Element
	recent  list.List // of *document, newest first
	bytes   int
}

type document struct {
	query string
	tree  *ast.QueryDocument
	bytes int
}

func newDocuments(schema *ast.Schema) *documents {
	return &documents{schema: schema, byQuery: map[string]*list.Element{}}
}

// load returns a shared document that must not be changed, or else a fault or a gqlerror.List.
func (d *documents) load(query string) (*ast.QueryDocument, error) {
	if tree := d.recall(query); tree != nil {
		return tree, nil
	}
	source := &ast.Source{Input: query}
	tokens, err := countTokens(source)
	if err != nil {
		return nil, err
	}
	tree, err := parser.ParseQuery(source)
	if err != nil {
		return nil, invalid(errcode.ParseFailed, gqlerror.WrapIfUnwrapped(err))
	}
	if err := checkShape(tree); err != nil {
		return nil, err
	}
	if errs := validator.ValidateWithRules(d.schema, tree, nil); len(errs) > 0 {
		return nil, invalid(errcode.ValidationFailed, errs[:min(len(errs), maxValidationErrors)]...)
	}
	d.dropDefer(tree)
	d.remember(&document{query: query, tree: tree, bytes: len(query) + tokens*bytesPerToken})
	return tree, nil
}

// dropDefer puts deferred fields in the one response, as @defer allows.
// gqlgen would hold them back for later parts, which a JSON response cannot carry.
func (d *documents) dropDefer(tree *ast.QueryDocument) {
	isDefer := func(directive *ast.Directive) bool { return directive.Name == "defer" }
	var events validator.Events
	events.OnInlineFragment(func(_ *validator.Walker, fragment *ast.InlineFragment) {
		fragment.Directives = slices.DeleteFunc(fragment.Directives, isDefer)
	})
	events.OnFragmentSpread(func(_ *validator.Walker, spread *ast.FragmentSpread) {
		spread.Directives = slices.DeleteFunc(spread.Directives, isDefer)
	})
	validator.Walk(d.schema, tree, &events)
}

func (d *documents) recall(query string) *ast.QueryDocument {
	d.mu.Lock()
	defer d.mu.Unlock()
	element := d.byQuery[query]
	if element == nil {
		return nil
	}
	d.recent.MoveToFront(element)
	return element.Value.(*document).tree
}

func (d *documents) remember(doc *document) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byQuery[doc.query] != nil {
		return
	}
	d.byQuery[doc.query] = d.recent.PushFront(doc)
	d.bytes += doc.bytes
	for d.bytes > cacheBytes {
		oldest := d.recent.Remove(d.recent.Back()).(*document)
		delete(d.byQuery, oldest.query)
		d.bytes -= oldest.bytes
	}
}

// invalid reports mistakes in a document or its variables.
func invalid(code string, errs ...*gqlerror.Error) error {
	for _, err := range errs {
		errcode.Set(err, code)
	}
	return gqlerror.List(errs)
}

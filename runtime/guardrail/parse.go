package guardrail

import (
	"errors"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxParserFrames allows more than a hundred levels of any kind of nesting.
const maxParserFrames = 2000

var errTooDeep = errors.New("nested too deeply")

// parse returns the statements before the first error, since bash runs those too.
func parse(script string) (statements []*syntax.Stmt, complete bool) {
	// A parser that panics has only failed to parse.
	defer func() { _ = recover() }()
	for statement, err := range syntax.NewParser().StmtsSeq(shallowReader{strings.NewReader(script)}) {
		if err != nil {
			return statements, false
		}
		statements = append(statements, statement)
	}
	return statements, true
}

// shallowReader fails when it is called from a deep stack. The parser recurses without
// a limit and a stack overflow ends the process, but it reads only a kilobyte at a time.
type shallowReader struct{ text *strings.Reader }

func (r shallowReader) Read(buffer []byte) (int, error) {
	var frame [1]uintptr
	if runtime.Callers(maxParserFrames, frame[:]) > 0 {
		return 0, errTooDeep
	}
	return r.text.Read(buffer)
}

// Package expr compiles and evaluates the CEL expressions of pipelines.
package expr

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"rouse/domain"
)

const (
	// costLimit is in CEL's units: about one for each operation, or for ten characters that it reads.
	costLimit = 1_000_000
	stepType  = "rouse.Step"
)

// Step is what an expression sees of a step before its own.
type Step struct {
	Status   domain.StepStatus
	Reason   string
	Attempts int
	Outputs  json.RawMessage
}

var stepFields = map[string]*types.Type{
	"status": types.StringType, "reason": types.StringType, "attempts": types.IntType, "outputs": types.NewMapType(types.StringType, types.DynType),
}

// Scope holds the values of `input` and `steps`.
type Scope struct {
	Input json.RawMessage
	Steps map[string]Step
}

// withStep tells the type checker the fields of a step, which is a plain map when evaluated.
type withStep struct{ types.Provider }

func (p withStep) FindStructType(name string) (*types.Type, bool) {
	if name == stepType {
		return types.NewTypeTypeWithParam(types.NewObjectType(stepType)), true
	}
	return p.Provider.FindStructType(name)
}

func (p withStep) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	if fieldType, known := stepFields[field]; name == stepType && known {
		return &types.FieldType{Type: fieldType}, true
	}
	return p.Provider.FindStructFieldType(name, field)
}

var environment = sync.OnceValues(func() (*cel.Env, error) {
	base, err := cel.NewEnv(cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true))
	if err != nil {
		return nil, err
	}
	return base.Extend(cel.CustomTypeProvider(withStep{base.CELTypeProvider()}),
		cel.Variable("input", cel.DynType), cel.Variable("steps", cel.MapType(cel.StringType, cel.ObjectType(stepType))))
})

// Expression has passed the type checker. Its errors are all for its author to read.
type Expression struct {
	// Steps are the keys that it names, and Statuses those whose status it reads.
	Steps, Statuses []string

	checked *cel.Ast
	program cel.Program
}

// Compile checks an expression of any type.
func Compile(text string) (*Expression, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	checked, issues := env.Compile(text)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return nil, fmt.Errorf("%s (at character %d of the expression)", first.Message, max(first.Location.Column(), 0)+1)
	}
	e := &Expression{checked: checked}
	for _, node := range ast.MatchDescendants(ast.NavigateAST(checked.NativeRep()), ast.AllMatcher()) {
		if key, ok := stepKey(node); ok {
			e.Steps = append(e.Steps, key)
		}
		if key, ok := statusKey(node); ok {
			e.Statuses = append(e.Statuses, key)
		}
		if err := checkComparison(node); err != nil {
			return nil, err
		}
	}
	e.program, err = env.Program(checked, cel.CostLimit(costLimit), cel.EvalOptions(cel.OptOptimize))
	return e, err
}

// CompileCondition also refuses an expression that cannot be true or false.
func CompileCondition(text string) (*Expression, error) {
	e, err := Compile(text)
	if err != nil {
		return nil, err
	}
	if result := e.checked.OutputType(); result.Kind() != types.BoolKind && result.Kind() != types.DynKind {
		return nil, fmt.Errorf("a condition must be true or false, and this is of type %s", result)
	}
	return e, nil
}

// stepKey recognises steps.key and steps["key"].
func stepKey(e ast.Expr) (string, bool) {
	switch {
	case e.Kind() == ast.SelectKind:
		return e.AsSelect().FieldName(), e.AsSelect().Operand().AsIdent() == "steps"
	case e.Kind() == ast.CallKind && slices.Contains([]string{operators.Index, operators.OptIndex, operators.OptSelect}, e.AsCall().FunctionName()):
		key, literal := e.AsCall().Args()[1].AsLiteral().(types.String)
		return string(key), literal && e.AsCall().Args()[0].AsIdent() == "steps"
	}
	return "", false
}

func statusKey(e ast.Expr) (string, bool) {
	if e.Kind() != ast.SelectKind || e.AsSelect().FieldName() != "status" {
		return "", false
	}
	return stepKey(e.AsSelect().Operand())
}

// checkComparison catches a misspelt status, which would otherwise just never match.
func checkComparison(e ast.Expr) error {
	if e.Kind() != ast.CallKind || !slices.Contains([]string{operators.Equals, operators.NotEquals, operators.In}, e.AsCall().FunctionName()) {
		return nil
	}
	sides, known := e.AsCall().Args(), domain.StepStatus("").Values()
	for i, side := range sides {
		if _, isStatus := statusKey(side); !isStatus {
			continue
		}
		for _, other := range append([]ast.Expr{sides[1-i]}, sides[1-i].AsList().Elements()...) {
			if text, literal := other.AsLiteral().(types.String); literal && !slices.Contains(known, string(text)) {
				return fmt.Errorf("%q is no status of a step; those are %v", string(text), known)
			}
		}
	}
	return nil
}

// Holds evaluates a condition.
func (e *Expression) Holds(scope Scope) (bool, error) {
	value, err := e.evaluate(scope)
	if err != nil {
		return false, err
	}
	holds, ok := value.(types.Bool)
	if !ok {
		return false, errors.New("it is of type " + value.Type().TypeName() + ", not true or false")
	}
	return bool(holds), nil
}

// JSON evaluates the expression, and refuses a value of more than maxBytes.
func (e *Expression) JSON(scope Scope, maxBytes int) (json.RawMessage, error) {
	value, err := e.evaluate(scope)
	if err != nil {
		return nil, err
	}
	return encode(nil, value, maxBytes)
}

// evaluate decodes only the variables that the expression reads.
func (e *Expression) evaluate(scope Scope) (ref.Val, error) {
	value, _, err := e.program.Eval(map[string]any{
		"input": func() any { return decode(scope.Input) },
		"steps": func() any {
			steps := map[string]any{}
			for key, step := range scope.Steps {
				steps[key] = map[string]any{"status": string(step.Status), "reason": step.Reason, "attempts": step.Attempts, "outputs": decode(step.Outputs)}
			}
			return steps
		},
	})
	return value, err
}

package runtime

import (
	"context"

	"rouse/runtime/wake"
)

func (d waker) RunScript(ctx context.Context, script wake.Script) (wake.ScriptResult, error) {
	panic("todo")
}

package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/tool"
)

const maxParallelCalls = 8

// runCalls stores every call before it runs any, so that after a crash no tool
// has acted without a record. Each call gets one final result, even once stopped.
func (r *run) runCalls(ctx context.Context, calls []call) ([]model.Part, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	for _, c := range calls {
		if err := r.sink.Emit(c.ToolCall); err != nil {
			return nil, err
		}
	}
	if _, err := r.sink.Sync(); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// Tools stop as soon as what they do can no longer be recorded.
	record := func(result event.ToolResult) {
		if err := r.sink.Emit(result); err != nil {
			cancel(err)
		}
	}
	results := make([]model.Part, len(calls))
	finish := func(i int) {
		id := calls[i].CallID
		result := calls[i].invoke(ctx, func(output string) {
			record(event.ToolResult{CallID: id, Output: output, IsPartial: true})
		})
		record(event.ToolResult{CallID: id, Output: result.Output, IsError: result.IsError})
		results[i] = model.ToolResult{CallID: id, Output: result.Output, IsError: result.IsError}
	}
	slots := make(chan struct{}, maxParallelCalls)
	for next := 0; next < len(calls); {
		var batch sync.WaitGroup
		end := batchEnd(calls, next)
		for i := next; i < end; i++ {
			slots <- struct{}{}
			batch.Go(func() {
				finish(i)
				<-slots
			})
		}
		batch.Wait()
		next = end
	}
	return results, context.Cause(ctx)
}

// batchEnd bounds the calls from start that may run together: all the
// consecutive read-only ones, or a single one that changes things.
func batchEnd(calls []call, start int) int {
	end := start + 1
	for calls[start].tool.ReadOnly && end < len(calls) && calls[end].tool.ReadOnly {
		end++
	}
	return end
}

func (c call) invoke(ctx context.Context, progress func(string)) (result tool.Result) {
	if ctx.Err() != nil {
		return tool.Result{Output: "This call was not run, because the run was stopped.", IsError: true}
	}
	defer func() {
		if cause := recover(); cause != nil {
			result = tool.Result{Output: fmt.Sprintf("The tool crashed: %.1000q", fmt.Sprint(cause)), IsError: true}
		}
	}()
	return c.tool.Run(ctx, c.Arguments, progress)
}

// refusal stands in for the tool of a call that cannot be run.
func refusal(reason string) tool.Tool {
	return tool.Tool{ReadOnly: true, Run: func(context.Context, json.RawMessage, func(string)) tool.Result {
		return tool.Result{Output: reason, IsError: true}
	}}
}

package runtime

import (
	"cmp"
	"context"
	"io"
	"path/filepath"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/gateway"
	"rouse/runtime/guardrail"
	"rouse/runtime/mcp"
	"rouse/runtime/sandbox"
	"rouse/runtime/tool"
	"rouse/runtime/tool/files"
)

// driveProgram runs an agent that is a program of its own, under the watchdog.
func (e *execution) driveProgram(ctx context.Context, door *gateway.Gateway) error {
	// A program can write from its first moment.
	if err := e.trail.begin(); err != nil {
		return err
	}
	request, err := e.brief(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	dog := newWatchdog(e.parts.Clock, e.silenceLimit(), e.storeLiveness, cancel)
	defer dog.stop()
	e.watchdog.Store(dog)
	e.upstream.endRunWith(cancel, e.hasFallback())

	request.Child = adapter.Child{
		Program: e.program, Dir: e.root.WorkDir(), Home: e.home, Env: e.env, ReadOnly: !e.run.Mode.Writes(),
		ConfigDir: e.configDir(), StateDir: e.state,
		Token: door.Token(), MCPURL: door.Mount("/mcp", mcp.Handler(request.Tools)), Serve: door.Mount,
		Report: e.meter.Report, Gate: e.gateCall, Steering: e.nextSteer,
	}
	if !e.driver.OwnLogin {
		request.Child.ModelURL, request.Child.ModelKind = door.ModelURL(), e.endpoint.Kind
	}
	request.Tools = nil
	err = e.driver.Run(ctx, request, watchedBox{e.box, e, dog}, e.sink)
	// A program may take a budget's refusal for an answer, and end as if all were well.
	if cause := context.Cause(ctx); cause != nil && (err != nil || families[fault.CodeOf(cause)] == domain.FamilyBudgetExceeded) {
		return cause
	}
	return e.upstream.explain(err)
}

func (e *execution) configDir() string { return filepath.Join(e.scratch, "config") }

// gateCall puts a program's own tool call through the same gate as the harness's.
func (e *execution) gateCall(ctx context.Context, call adapter.Call) (func(output string), error) {
	dir := e.root.WorkDir()
	intent := tool.Intent{
		Command: call.Intent.Command,
		Reads:   files.Resolve(dir, call.Intent.Reads), Writes: files.Resolve(dir, call.Intent.Writes), Deletes: files.Resolve(dir, call.Intent.Deletes),
	}
	action := guardrail.ForIntent(intent, e.place())
	byEffect := guardrail.ForEffect(call.Effects...)
	action.Effects, action.Changes = append(action.Effects, byEffect.Effects...), action.Changes || byEffect.Changes
	done, err := e.admit(ctx, action, cmp.Or(call.Summary, describeCall(call.Name, intent)))
	if err != nil {
		return nil, err
	}
	return func(output string) {
		done()
		if action.Changes {
			e.reportDeniedWrites(output)
			e.checkpoint(e.lifetime, domain.CheckpointTurn)
		}
	}, nil
}

// watchedBox records the PID of the agent's program, and tells the watchdog of its output.
type watchedBox struct {
	sandbox.Box
	run *execution
	dog *watchdog
}

func (b watchedBox) Start(ctx context.Context, command sandbox.Command) (sandbox.Process, error) {
	process, err := b.Box.Start(ctx, command)
	if err != nil {
		return nil, err
	}
	b.dog.arm()
	// The box ends the process whether or not its PID is stored.
	if err := b.run.update().SetPid(process.PID()).Exec(b.run.lifetime); err != nil {
		b.run.warn(err, "Cannot store a PID")
	}
	return watchedProcess{process, b.dog}, nil
}

type watchedProcess struct {
	sandbox.Process
	dog *watchdog
}

func (p watchedProcess) Stdout() io.ReadCloser { return watchedOutput{p.Process.Stdout(), p.dog} }

type watchedOutput struct {
	io.ReadCloser
	dog *watchdog
}

func (o watchedOutput) Read(buffer []byte) (int, error) {
	n, err := o.ReadCloser.Read(buffer)
	if n > 0 {
		o.dog.hear()
	}
	return n, err
}

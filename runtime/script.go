package runtime

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/guardrail"
	"rouse/runtime/policy"
	"rouse/runtime/wake"
)

const (
	maxScriptOutputBytes = 1 << 20
	// An input is a variable only within both of these, which stay far below any system's limit.
	maxInputVariableBytes, maxInputVariablesBytes = 16 << 10, 64 << 10
)

var (
	errScriptShutdown = fault.New(fault.ProcessLost, "the server shut down during the script")
	notInVariables    = regexp.MustCompile(`[^A-Z0-9_]`)
)

func (d waker) RunScript(ctx context.Context, script wake.Script) (result wake.ScriptResult, err error) {
	ctx, cancel := context.WithCancelCause(viewer.System(ctx))
	defer cancel(nil)
	defer context.AfterFunc(d.serving, func() { cancel(errScriptShutdown) })()
	if err := d.untilRoom(ctx); err != nil {
		return result, err
	}
	term, err := d.liveTerm(ctx)
	if err != nil {
		return result, err
	}
	defer context.AfterFunc(term, func() { cancel(errLeaseExpired) })()
	log, stdout := new(printed), new(printed)
	e, err := d.claimForScript(ctx, script, log)
	if err != nil {
		return result, err
	}
	e.term = term
	if result, err = e.runScript(e.fenced(ctx), script, log, stdout); ctx.Err() != nil || e.requireHeld(ctx) != nil {
		return wake.ScriptResult{}, cmp.Or(context.Cause(ctx), errLeaseExpired)
	} else if err != nil {
		return wake.ScriptResult{}, e.presentable(e.asOutage(err))
	}
	result.Log, result.Stdout = log.String(), stdout.String()
	return result, nil
}

// claimForScript takes the conversation for this node. A script is no run, so the execution
// has no agent, its run is a stand-in that is never stored, and its notes go to log.
func (d *Dispatcher) claimForScript(ctx context.Context, script wake.Script, log *printed) (*execution, error) {
	e := &execution{Dispatcher: d, workplace: &workplace{driver: d.parts.Drivers[HarnessName]}}
	e.sink = e.secrets.Sink(printer{log})
	e.learnSecrets(e.driver.Env)
	return e, d.inConversation(ctx, script.ConversationID, func(ctx context.Context, locked *ent.Conversation) error {
		busy, err := locked.QueryRuns().Where(run.StatusEQ(domain.RunRunning)).Exist(ctx)
		if err != nil {
			return err
		}
		if held, err := d.hold(ctx, locked); err != nil {
			return err
		} else if busy || locked.TakenOverAt != nil || !held {
			return fault.New(fault.Conflict, "the step's conversation is in use by a run, a person or another node")
		}
		e.conversation = locked
		e.run = &ent.Run{WorkspaceID: locked.WorkspaceID, ConversationID: locked.ID, PipelineRunID: locked.PipelineRunID, Mode: domain.ModeChat}
		if e.space, err = d.db.Space.Get(ctx, locked.SpaceID); err != nil {
			return err
		}
		if script.CallerID != nil {
			if e.caller, err = d.db.User.Get(ctx, *script.CallerID); ent.MaskNotFound(err) != nil {
				return err
			}
		}
		return nil
	})
}

func (e *execution) runScript(ctx context.Context, script wake.Script, log, stdout *printed) (result wake.ScriptResult, err error) {
	e.forge = e.leaseForge()
	defer e.forge.Close()
	if err := e.prepareWorktrees(ctx, "script"); err != nil {
		return result, err
	}
	defer os.RemoveAll(e.scratch)
	if _, err := e.parts.Checkpoints.Take(ctx, e.conversation, e.root, domain.CheckpointFound, nil); err != nil {
		return result, err
	}
	given, written := e.configDir(), filepath.Join(e.scratch, "output")
	env, err := writeInputs(given, script.Inputs)
	if err != nil {
		return result, err
	}
	file, output := filepath.Join(given, "script.sh"), filepath.Join(written, "output")
	if err := errors.Join(os.WriteFile(file, []byte(script.Text), 0o600), os.Mkdir(written, 0o700), os.WriteFile(output, nil, 0o600)); err != nil {
		return result, err
	}
	// Opened now, since the script could put a link in its place.
	outputs, err := os.OpenRoot(written)
	if err != nil {
		return result, err
	}
	defer outputs.Close()
	spec, err := e.baseSpec(ctx)
	if err != nil {
		return result, err
	}
	spec.ReadOnly, spec.Writable = append(spec.ReadOnly, given), append(spec.Writable, written)
	result.ExitCode, err = e.runErrand(ctx, errand{
		spec: spec, dir: e.root.WorkDir(), args: []string{"-e", file}, env: append(env, "ROUSE_OUTPUT="+output),
		timeout: min(script.Timeout, wake.MaxScriptTime), log: log, stdout: stdout,
		permit: e.permitScriptHost, refused: func(message string) { log.line(e.secrets.String(message)) },
	})
	closing, cancel := context.WithTimeout(e.fenced(e.lifetime), lastCheckpointWait)
	defer cancel()
	taken, untaken := e.parts.Checkpoints.Take(closing, e.conversation, e.root, domain.CheckpointRunEnd, nil)
	if err != nil || untaken != nil {
		return result, errors.Join(err, untaken)
	}
	for _, note := range taken.Notes {
		log.line(e.secrets.String(note))
	}
	text, err := readOutput(outputs, filepath.Base(output))
	if result.Output = e.clean(text); err != nil {
		log.line("ROUSE_OUTPUT " + err.Error() + ".")
		if result.ExitCode != nil && *result.ExitCode == 0 {
			result.ExitCode = new(1)
		}
	}
	return result, nil
}

// permitScriptHost refuses where a run would ask, since nobody attends a script.
func (e *execution) permitScriptHost(ctx context.Context, _ string) error {
	rules, err := e.parts.Policy.Load(viewer.System(ctx), policy.Subject{WorkspaceID: e.run.WorkspaceID, SpaceID: &e.space.ID})
	if err != nil {
		return e.cannotDecide(ctx, err)
	}
	rules.ReadOnly = false
	verdict := rules.Judge(guardrail.ForEffect(domain.EffectNetworkEgress))
	if verdict.Decision == domain.Allow {
		return nil
	}
	return fault.New(fault.Forbidden, "Denied by the guardrails, which must allow a script's connections outright. %s", verdict.Reason)
}

// writeInputs puts the inputs below dir, and returns the variables that lead to them.
func writeInputs(dir string, inputs map[string]json.RawMessage) ([]string, error) {
	all, each := filepath.Join(dir, "inputs.json"), filepath.Join(dir, "inputs")
	if inputs == nil {
		inputs = map[string]json.RawMessage{}
	}
	document, err := json.Marshal(inputs)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.WriteFile(all, document, 0o600), os.Mkdir(each, 0o700)); err != nil {
		return nil, err
	}
	env, room := []string{"ROUSE_INPUTS=" + all, "ROUSE_INPUT_DIR=" + each}, maxInputVariablesBytes
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if !filepath.IsLocal(name) || filepath.Base(name) != name {
			return nil, fault.New(fault.BadInput, "the input %.100q cannot be the name of a file", name)
		}
		// A string replaces its JSON, and any other value leaves it as it is.
		value := string(inputs[name])
		_ = json.Unmarshal(inputs[name], &value)
		if err := os.WriteFile(filepath.Join(each, name), []byte(value), 0o600); err != nil {
			return nil, err
		}
		prefix := "ROUSE_INPUT_" + notInVariables.ReplaceAllString(strings.ToUpper(name), "_") + "="
		taken := slices.ContainsFunc(env, func(other string) bool { return strings.HasPrefix(other, prefix) })
		if !taken && len(value) <= min(room, maxInputVariableBytes) && !strings.ContainsRune(value, 0) {
			env, room = append(env, prefix+value), room-len(prefix+value)
		}
	}
	return env, nil
}

// readOutput follows no link out of dir, and does not block on a FIFO. Its error is for the script's author.
func readOutput(dir *os.Root, name string) (string, error) {
	errIrregular := errors.New("is not a readable regular file")
	file, err := dir.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, os.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", errIrregular
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return "", errIrregular
	}
	data, err := io.ReadAll(io.LimitReader(file, maxScriptOutputBytes+1))
	if err != nil {
		return "", errIrregular
	} else if len(data) > maxScriptOutputBytes {
		return "", fmt.Errorf("has more than %d bytes", maxScriptOutputBytes)
	}
	return string(data), nil
}

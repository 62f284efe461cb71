package worktree

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"time"
)

const maxStderrBytes = 64 << 10

// pipe streams git's input and output. It returns the start of what git wrote to stderr, which may hold secrets.
func (g git) pipe(ctx context.Context, stdin io.Reader, stdout io.Writer, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	var stderr stderrHead
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = g.dir, g.environ(), 5*time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &stderr
	detach(cmd)
	err := cmd.Run()
	switch {
	case err == nil:
		return string(stderr), nil
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case len(stderr) > 0:
		err = explained{g.failure(string(stderr)), err}
	}
	return string(stderr), fmt.Errorf("git %s: %w", args[0], err)
}

// explained reads as what git said, and still holds its exit status.
type explained struct{ said, exit error }

func (e explained) Error() string { return e.said.Error() }

func (e explained) Unwrap() []error { return []error{e.said, e.exit} }

// stderrHead keeps the first maxStderrBytes that are written to it.
type stderrHead []byte

func (h *stderrHead) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), maxStderrBytes-len(*h))]...)
	return len(p), nil
}

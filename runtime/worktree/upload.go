package worktree

import (
	"bytes"
	"context"
	"io"
)

// Upload serves fetches from a mirror, one stateless exchange of git's protocol at a time.
type Upload struct {
	Mirror string
	// Version2 is set if the client asked for that version of the protocol.
	Version2 bool
}

// Advertise writes what a client reads first.
func (u Upload) Advertise(ctx context.Context, out io.Writer) error {
	return u.run(ctx, nil, out, "--advertise-refs")
}

// Answer writes the response to one request, as git produces it.
func (u Upload) Answer(ctx context.Context, request []byte, out io.Writer) error {
	return u.run(ctx, bytes.NewReader(request), out)
}

func (u Upload) run(ctx context.Context, in io.Reader, out io.Writer, options ...string) error {
	g := inRepo(u.Mirror)
	if u.Version2 {
		g = g.withEnv("GIT_PROTOCOL=version=2")
	}
	args := append([]string{"upload-pack", "--stateless-rpc", "--strict"}, options...)
	_, err := g.pipe(ctx, in, out, append(args, "--", u.Mirror)...)
	return err
}

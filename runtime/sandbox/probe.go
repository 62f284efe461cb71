package sandbox

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"rouse/fault"
)

const (
	probeTimeout   = time.Minute
	maxProbeOutput = 4096
)

// Probe launches a real box, and returns nil only if it saw one write succeed and
// another refused. A backend that confines nothing therefore fails.
func Probe(ctx context.Context, backend Backend) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	dir, err := os.MkdirTemp("", "rouse-probe-")
	if err == nil {
		defer os.RemoveAll(dir)
		err = probeIn(ctx, backend, dir)
	}
	if err != nil {
		return fault.New(fault.SandboxFailed, "sandbox probe: %w", err)
	}
	return nil
}

func probeIn(ctx context.Context, backend Backend, dir string) error {
	writable := filepath.Join(dir, "writable")
	if err := os.Mkdir(writable, 0o700); err != nil {
		return err
	}
	box, err := backend.Open(ctx, Spec{Writable: []string{writable}, ReadOnly: []string{dir}})
	if err != nil {
		return err
	}
	// The forbidden write goes first, so the allowed one proves that it was tried.
	output, err := runToEnd(ctx, box, Command{
		Program: "/bin/sh", Args: []string{"-c", "(echo > ../forbidden); echo > allowed"}, Dir: writable, MergeStderr: true,
	})
	if err := errors.Join(err, box.Close()); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, "forbidden")); err == nil {
		return errors.New("a write to a read-only directory was not refused")
	}
	if _, err := os.Stat(filepath.Join(writable, "allowed")); err != nil {
		return errors.New("a write to a writable directory failed: " + output)
	}
	return nil
}

func runToEnd(ctx context.Context, box Box, cmd Command) (string, error) {
	process, err := box.Start(ctx, cmd)
	if err != nil {
		return "", err
	}
	defer process.Stdin().Close()
	defer process.Stdout().Close()
	defer process.Stderr().Close()
	output, readErr := io.ReadAll(io.LimitReader(process.Stdout(), maxProbeOutput))
	_, waitErr := process.Wait()
	return strings.TrimSpace(string(output)), errors.Join(readErr, waitErr, ctx.Err())
}

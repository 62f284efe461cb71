// Package none starts processes with no confinement. They still get only the
// environment that they are given, and end with their box.
package none

import (
	"context"
	"net"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/sandbox"
)

type backend struct{}

// New returns the backend that works everywhere.
func New() sandbox.Backend { return backend{} }

func (backend) Name() domain.SandboxBackend { return domain.SandboxNone }

func (backend) Open(_ context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, fault.New(fault.SandboxFailed, "listen on loopback: %w", err)
	}
	return newBox(listener, spec), nil
}

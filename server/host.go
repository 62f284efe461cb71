package server

import (
	"context"
	"io"
	"net"
	"net/netip"
	"os"
	"time"

	"rouse/runtime"
)

// Host is what a server takes from its machine, so that tests can stand in for it.
type Host struct {
	Getenv  func(string) string
	Log     io.Writer
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	// Dial opens the egress proxy's connections.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// RetryDelay is the harness's first wait after a failed model request, and the unit of every other back-off. Zero means one second.
	RetryDelay time.Duration
	// Clock is the silence watchdog's. Nil means real time.
	Clock runtime.Clock
}

// RealHost is this process's machine.
func RealHost() Host {
	return Host{
		Getenv: os.Getenv, Log: os.Stderr, Dial: (&net.Dialer{Timeout: 30 * time.Second}).DialContext,
		Resolve: func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		},
	}
}

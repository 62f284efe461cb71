// Package seatbelt confines a box on macOS, through the sandbox-exec program.
//
// macOS has no namespaces. A box has no /tmp of its own, so TMPDIR must name a
// writable path, and it shares the machine's loopback, so it may connect to its
// listener and to no other port, not even one of its own.
package seatbelt

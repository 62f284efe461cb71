// Package sandboxtest is the conformance suite that every sandbox backend runs on Unix.
package sandboxtest

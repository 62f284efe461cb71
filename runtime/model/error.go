package model

import (
	"time"

	"rouse/fault"
)

// Error is a failed attempt. Its message names the cause and never holds the key.
type Error struct {
	Code    fault.Code
	Message string
	// Status is that of an HTTP response other than a success, or zero.
	Status int
	// Retry is true when the same request may succeed later.
	Retry bool
	// RetryAfter is the wait that the service asked for, or zero.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }

// Unwrap lets fault.CodeOf find the code.
func (e *Error) Unwrap() error { return fault.New(e.Code, "%s", e.Message) }

// Package domain holds the enums and value types that every layer shares.
package domain

import (
	"io"
	"slices"
	"strconv"

	"rouse/fault"
)

type enum interface {
	~string
	Values() []string
}

func marshalEnum[E enum](w io.Writer, value E) {
	_, _ = io.WriteString(w, strconv.Quote(string(value)))
}

func unmarshalEnum[E enum](target *E, input any) error {
	name, _ := input.(string)
	values := (*target).Values()
	if !slices.Contains(values, name) {
		return fault.New(fault.BadInput, "%v is not one of %v", input, values)
	}
	*target = E(name)
	return nil
}

// AndAbove lists the roles that may do everything r may.
func (r Role) AndAbove() []string {
	roles := r.Values()
	return roles[slices.Index(roles, string(r)):]
}

// Ended reports whether the status is final.
func (s RunStatus) Ended() bool { return s == RunCompleted || s == RunError }

// Writes reports whether the mode's runs can change the worktree.
func (m Mode) Writes() bool { return m == ModeChat }

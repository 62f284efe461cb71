// Package roster finds the agent that a model names in a tool's arguments.
package roster

import (
	"fmt"
	"strings"

	"rouse/ent"
)

// Find goes by id, then handle, then name. Only the last can be ambiguous. It is nil unless given names exactly one.
func Find(team []*ent.Agent, given string) *ent.Agent {
	var named []*ent.Agent
	for _, member := range team {
		if strings.EqualFold(given, member.ID.String()) || member.Handle != nil && strings.EqualFold(given, *member.Handle) {
			return member
		}
		if strings.EqualFold(given, member.Name) {
			named = append(named, member)
		}
	}
	if len(named) != 1 {
		return nil
	}
	return named[0]
}

// Choices lists the team for a model that named none of it.
func Choices(team []*ent.Agent) string {
	choices := make([]string, len(team))
	for i, member := range team {
		choices[i] = fmt.Sprintf("%s (%s)", member.ID, member.Name)
	}
	return strings.Join(choices, ", ")
}

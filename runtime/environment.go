package runtime

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/runtime/catalog"
	"rouse/runtime/exchange"
	"rouse/runtime/gateway"
)

// environment is everything that the run's processes get. Nothing else of the server's reaches them.
func (e *execution) environment(door *gateway.Gateway, withModelKeys bool) []string {
	values := map[string]string{"HOME": e.home, "XDG_CACHE_HOME": filepath.Join(e.home, ".cache")}
	if e.parts.Sandbox.Name() == domain.SandboxSeatbelt {
		// Seatbelt cannot give a box a /tmp of its own.
		values["TMPDIR"] = e.home
	}
	maps.Copy(values, e.driver.Env)
	maps.Copy(values, e.carried.Environment)
	maps.DeleteFunc(values, func(name, _ string) bool { return catalog.IsProviderVariable(name) && !withModelKeys })
	for _, variable := range door.Env() {
		name, value, _ := strings.Cut(variable, "=")
		values[name] = value
	}

	author := e.author()
	maps.Copy(values, map[string]string{
		"GIT_AUTHOR_NAME": author.Name, "GIT_AUTHOR_EMAIL": author.Email,
		"GIT_COMMITTER_NAME": author.Name, "GIT_COMMITTER_EMAIL": author.Email,
		"ROUSE_WORKSPACE_ID":    e.run.WorkspaceID.String(),
		"ROUSE_SPACE_ID":        e.space.ID.String(),
		"ROUSE_CONVERSATION_ID": e.conversation.ID.String(),
	})
	// A script has no run and no agent.
	if e.agent != nil {
		values["ROUSE_WAKE_REASON"], values["ROUSE_RUN_ID"], values["ROUSE_AGENT_ID"] = string(e.run.WakeReason), e.run.ID.String(), e.agent.ID.String()
	}
	for name, id := range map[string]*uuid.UUID{"ROUSE_MESSAGE_ID": e.run.MessageID, "ROUSE_TICKET_ID": e.run.TicketID, "ROUSE_PIPELINE_RUN_ID": e.run.PipelineRunID} {
		if id != nil {
			values[name] = id.String()
		}
	}
	if credit := e.coAuthor(); credit != "" {
		values["ROUSE_CO_AUTHORED_BY"] = credit
	}

	var env []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		env = append(env, name+"="+values[name])
	}
	return env
}

// author is who the run's commits are by.
func (e *execution) author() exchange.GitIdentityInput {
	if e.carried.GitIdentity != nil {
		return *e.carried.GitIdentity
	}
	if e.agent == nil {
		return exchange.GitIdentityInput{Name: "Rouse pipeline", Email: "pipeline@" + e.settings.AgentEmailDomain}
	}
	return exchange.GitIdentityInput{Name: e.agent.Name + " (agent)", Email: fmt.Sprintf("%s@%s", e.agent.ID, e.settings.AgentEmailDomain)}
}

// coAuthor credits the caller, unless the commits are theirs already. One with no address gets a stand-in.
func (e *execution) coAuthor() string {
	if e.caller == nil || e.carried.GitIdentity != nil {
		return ""
	}
	email := fmt.Sprintf("%s@%s", e.caller.ID, e.settings.AgentEmailDomain)
	if e.caller.Email != nil {
		email = *e.caller.Email
	}
	return fmt.Sprintf("%s <%s>", strings.NewReplacer("<", "", ">", "").Replace(e.caller.Name), email)
}

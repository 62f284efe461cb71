package cli

import (
	"context"

	"rouse/cli/api"
	"rouse/domain"
)

// refusals decides which advice is worth giving. An event tells its cause only in
// words, so the advice follows its type, and is worded to be true of any cause.
type refusals struct {
	// unattended is true of a command that would be an approver if it had a terminal.
	unattended           bool
	guardrail, violation bool
}

func (c *client) noteRefusal(ctx context.Context, run api.Run, event api.Event) {
	switch seen := &c.refusals; {
	case event.Type == api.SandboxViolation && !event.Inferred:
		seen.violation = true
	case event.Type == api.Debug && event.Kind == api.KindGuardrail && !seen.guardrail:
		if seen.guardrail = true; seen.unattended {
			c.adviseOnApprovals(ctx, run)
		}
	}
}

func (c *client) adviseOnApprovals(ctx context.Context, run api.Run) {
	// The stream reports any failure that matters.
	found, err := api.GetConversation(ctx, c.server, run.ConversationID)
	if err == nil && found.Conversation != nil && found.Conversation.Autonomy == domain.ActWithApproval {
		c.screen.Warn("Standard input is not a terminal, so this command cannot ask you: what needs approval is denied, unless someone else can answer.\n" +
			"Run it in a terminal, or start a conversation with --autonomy act-freely.")
	}
}

func (c *client) adviseOnHosts(run api.Run) {
	// With no sandbox, the gateway's refusals come as guardrail events.
	unconfined := run.Sandbox != nil && *run.Sandbox == domain.SandboxNone
	if c.refusals.violation || c.refusals.guardrail && unconfined {
		c.screen.Warn("To let the agent reach a host that is not on the allow-list, continue with --allow-host HOST.")
	}
}

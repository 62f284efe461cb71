package runtime

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/message"
	"rouse/ent/run"
	"rouse/ent/steer"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/command"
	"rouse/runtime/exchange"
	"rouse/runtime/journal"
	"rouse/runtime/mention"
	"rouse/runtime/wake"
)

const (
	maxMessageBytes        = 1 << 20
	maxIdempotencyKeyBytes = 256
)

// SendMessage stores the message, its runs and their jobs in one transaction.
func (d *Dispatcher) SendMessage(ctx context.Context, input exchange.SendMessageInput) (*exchange.SendMessagePayload, error) {
	c, err := d.conversationForMember(ctx, input.ConversationID)
	if err != nil {
		return nil, err
	}
	if err := checkMessage(input); err != nil {
		return nil, err
	}
	order, err := command.Parse(input.Text)
	if err != nil {
		return nil, err
	}
	cause := wake.Wake{Reason: domain.WakeUserMessage, CallerID: &viewer.From(ctx).UserID}
	if cents := valueOf(input.RunBudgetCents); cents > 0 {
		cause.CapMicros = new(int64(cents) * domain.MicrosPerCent)
	}
	if cause.SealedCaller, err = d.sealCaller(input); err != nil {
		return nil, err
	}
	mentioned, err := d.mentionedAgents(ctx, c.WorkspaceID, input.Text)
	if err != nil {
		return nil, err
	}
	var sent *exchange.SendMessagePayload
	start := headStart{Dispatcher: d}
	defer start.finish()
	err = d.inConversation(ctx, c.ID, func(ctx context.Context, locked *ent.Conversation) error {
		if sent, err = d.sentBefore(ctx, input); sent != nil || err != nil {
			return err
		}
		if sent, err = d.intercept(ctx, locked, order, cause.CallerID, input.IdempotencyKey); sent != nil || err != nil {
			return err
		}
		if err := d.checkQueue(ctx, c.WorkspaceID); err != nil {
			return err
		}
		if sent, err = d.storeAndWake(ctx, locked, input, order, mentioned, cause); err != nil || len(sent.Runs) != 1 {
			return err
		}
		return start.try(ctx, sent.Runs[0])
	})
	return sent, err
}

func checkMessage(input exchange.SendMessageInput) error {
	if strings.TrimSpace(input.Text) == "" {
		return fault.New(fault.BadInput, "text is empty")
	}
	if input.IdempotencyKey != nil {
		if *input.IdempotencyKey == "" {
			return fault.New(fault.BadInput, "idempotencyKey is empty; leave it out instead")
		}
		if err := check.Text("idempotencyKey", *input.IdempotencyKey, maxIdempotencyKeyBytes); err != nil {
			return err
		}
	}
	if input.RunBudgetCents != nil {
		if err := check.Cents("runBudgetCents", *input.RunBudgetCents); err != nil {
			return err
		}
	}
	return check.Text("text", input.Text, maxMessageBytes)
}

// sentBefore returns the first result for the input's idempotency key, or nil.
func (d *Dispatcher) sentBefore(ctx context.Context, input exchange.SendMessageInput) (*exchange.SendMessagePayload, error) {
	if input.IdempotencyKey == nil {
		return nil, nil
	}
	first, err := d.db.Message.Query().
		Where(message.ConversationID(input.ConversationID), message.IdempotencyKey(*input.IdempotencyKey)).Only(ctx)
	if ent.IsNotFound(err) {
		return d.receiptFor(ctx, input.ConversationID, *input.IdempotencyKey)
	} else if err != nil {
		return nil, err
	}
	runs, err := d.db.Run.Query().Where(run.ConversationID(first.ConversationID),
		run.Or(run.MessageID(first.ID), run.HasSteersWith(steer.MessageID(first.ID)))).Order(run.ByID()).All(ctx)
	sent := &exchange.SendMessagePayload{Message: first}
	for _, r := range runs {
		// An agent's later runs for the message are retries, or took it over from a run that it failed to steer.
		if !slices.ContainsFunc(sent.Runs, func(earlier *ent.Run) bool { return earlier.AgentID == r.AgentID }) {
			sent.Runs = append(sent.Runs, r)
		}
	}
	return sent, err
}

func (d *Dispatcher) storeAndWake(ctx context.Context, locked *ent.Conversation, input exchange.SendMessageInput, order command.Command, agents []*ent.Agent, cause wake.Wake) (*exchange.SendMessagePayload, error) {
	room, err := d.db.Space.Get(ctx, locked.SpaceID)
	if err != nil {
		return nil, err
	}
	if len(agents) == 0 {
		if agents, err = d.defaultAddressee(ctx, locked.ID, room); err != nil {
			return nil, err
		}
	}
	draft := d.db.Message.Create().SetText(input.Text).SetNillableUserID(cause.CallerID).SetNillableIdempotencyKey(input.IdempotencyKey)
	stored, err := d.storeMessage(ctx, locked, draft, nil)
	if err != nil {
		return nil, err
	}
	sent := &exchange.SendMessagePayload{Message: stored}
	cause.MessageID = &stored.ID
	for _, woken := range agents {
		queued, err := d.deliverTo(ctx, ModeOf(locked, room), stored, order, woken, cause)
		if err != nil {
			return nil, err
		}
		sent.Runs = append(sent.Runs, queued)
	}
	return sent, nil
}

// deliverTo returns the run that a person's message starts or steers. A command, or a cap, takes a run of its own.
func (d *Dispatcher) deliverTo(ctx context.Context, in domain.Mode, said *ent.Message, order command.Command, woken *ent.Agent, cause wake.Wake) (*ent.Run, error) {
	if driver := d.parts.Drivers[driverName(woken)]; setsGoal(order) && driver != nil && !driver.isProgram() {
		return d.startGoal(ctx, said, order, woken.ID, cause)
	}
	// A program gets a goal as text, but the limits that the person gave still hold.
	if budget := int64(order.BudgetCents) * domain.MicrosPerCent; budget > 0 {
		cause.CapMicros = new(min(budget, *cmp.Or(cause.CapMicros, &budget)))
	}
	if order.Tokens > 0 {
		cause.CapTokens = &order.Tokens
	}
	if order.Kind == command.None && cause.CapMicros == nil {
		if steered, err := d.steerRun(ctx, in, said, woken, cause); steered != nil || err != nil {
			return steered, err
		}
	}
	return d.queueRun(ctx, said.ConversationID, woken.ID, cause)
}

// storeMessage saves a draft, makes it searchable, and tells the conversation's and the workspace's followers. runID is set for a reply.
func (d *Dispatcher) storeMessage(ctx context.Context, locked *ent.Conversation, draft *ent.MessageCreate, runID *uuid.UUID) (*ent.Message, error) {
	stored, err := draft.SetWorkspaceID(locked.WorkspaceID).SetSpaceID(locked.SpaceID).SetConversationID(locked.ID).Save(ctx)
	if err != nil {
		return nil, err
	}
	if err := d.parts.Memory.Index(ctx, stored); err != nil {
		return nil, err
	}
	if err := d.journal.Note(ctx, stored.ConversationID, journal.MessageStored, stored.ID); err != nil {
		return nil, err
	}
	return stored, d.journal.Publish(ctx, stored.WorkspaceID, journal.MessageReceived, stored.ID, map[string]any{
		"conversationID": stored.ConversationID, "userID": stored.UserID, "agentID": stored.AgentID, "runID": runID,
	})
}

// mentionedAgents returns the workspace's agents that the text mentions, in order.
func (d *Dispatcher) mentionedAgents(ctx context.Context, workspaceID uuid.UUID, text string) ([]*ent.Agent, error) {
	if !mention.Possible(text) {
		return nil, nil
	}
	agents, err := d.db.Agent.Query().Where(agent.WorkspaceID(workspaceID), agent.HandleNotNil()).All(ctx)
	handles := make([]string, len(agents))
	for i, candidate := range agents {
		handles[i] = *candidate.Handle
	}
	var mentioned []*ent.Agent
	for _, handle := range mention.Find(text, handles) {
		mentioned = append(mentioned, agents[slices.Index(handles, handle)])
	}
	return mentioned, err
}

// defaultAddressee returns the agent that spoke last, or else the first participant, or else none.
func (d *Dispatcher) defaultAddressee(ctx context.Context, conversationID uuid.UUID, room *ent.Space) ([]*ent.Agent, error) {
	last, err := d.db.Message.Query().Where(message.ConversationID(conversationID), message.AgentIDNotNil()).
		Order(ent.Desc(message.FieldID)).WithAgent().First(ctx)
	if err == nil && last.Edges.Agent.Status != domain.AgentArchived {
		return []*ent.Agent{last.Edges.Agent}, nil
	} else if ent.MaskNotFound(err) != nil {
		return nil, err
	}
	participants, err := d.parts.Spaces.Agents(ctx, room)
	return participants[:min(len(participants), 1)], err
}

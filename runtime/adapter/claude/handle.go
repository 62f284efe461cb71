package claude

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/tool"
)

func (l *launch) handle(next *line) error {
	switch next.Type {
	case "stream_event":
		if next.Parent == "" {
			return l.reply.stream(next)
		}
	case "assistant":
		return l.assistant(next)
	case "user":
		return l.user(next)
	case "system":
		return l.system(next)
	case "result":
		return l.result(next)
	}
	return nil
}

func (l *launch) assistant(next *line) error {
	if next.IsAPIError {
		// Its text is the CLI's own, and comes again in the result.
		l.cause = next.Cause
		return nil
	}
	for _, b := range next.Message.Content {
		var err error
		if b.Type == "tool_use" {
			l.reply.interrupted()
			err = l.calls.begin(b)
		} else if next.Parent == "" {
			err = l.reply.whole(next.Message.ID, b)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *launch) user(next *line) error {
	if next.IsReplay {
		return l.taken(next)
	}
	for _, b := range next.Message.Content {
		if b.Type == "tool_result" {
			if err := l.calls.finish(b.CallID, b.Content.text(), b.IsError); err != nil {
				return err
			}
		}
	}
	return nil
}

// taken handles the echo of a message, which comes once the message is in the CLI's history.
func (l *launch) taken(echo *line) error {
	if echo.UUID == l.promptID {
		return saveHistoryID(l.child.StateDir, echo.HistoryID)
	}
	steer, ok := l.waiting[echo.UUID]
	if !ok {
		return nil
	}
	delete(l.waiting, echo.UUID)
	l.reply.endParagraph()
	return steer.Delivered()
}

func (l *launch) system(next *line) error {
	switch next.Subtype {
	case "init":
		l.resuming = false
		for _, server := range next.MCPServers {
			if server.Name == adapter.MCPName && server.Status == "failed" {
				return l.note(event.TopicAdapter, name+" could not connect to the server's tools.")
			}
		}
	case "api_retry":
		message, err := retry(next)
		return cmp.Or(l.note(event.TopicAttemptAbandoned, message), err)
	case "compact_boundary":
		return l.note(event.TopicAdapter, name+" summarised its history to make room.")
	case "model_fallback", "model_refusal_fallback":
		return l.note(event.TopicAdapter, next.Notice)
	}
	return nil
}

func (l *launch) result(next *line) error {
	l.busy = len(l.waiting) > 0
	if err := l.report(next.Spent); err != nil {
		return err
	}
	switch {
	case l.resuming && next.Subtype == "error_during_execution":
		return errNoHistory
	case next.StopReason == "refusal":
		return l.note(event.TopicModelStop, "The model's provider ended the answer under its safety rules. "+next.Result)
	case next.IsError || next.Subtype != "success":
		return failure(next, l.cause)
	case next.Spent == nil && l.child.ModelURL == "":
		return fault.New(fault.AdapterProtocol, "this version of %s does not say what each turn cost: upgrade it", name)
	}
	return nil
}

func (l *launch) report(spent map[string]spending) error {
	if l.child.ModelURL != "" {
		return nil
	}
	for _, model := range slices.Sorted(maps.Keys(spent)) {
		s := spent[model]
		usage := domain.Usage{Tokens: domain.Tokens{
			InputTokens: s.InputTokens, OutputTokens: s.OutputTokens,
			CacheReadTokens: s.CacheReadInputTokens, CacheWriteTokens: s.CacheCreationInputTokens,
		}}
		// For a model that it does not know, the CLI guesses.
		if s.CostBasis != "unknown" {
			usage.CostMicros, usage.Priced = int64(math.Round(s.CostUSD*1e6)), true
		}
		if usage.Tokens == (domain.Tokens{}) {
			continue
		}
		if err := l.child.Report(model, usage); err != nil {
			return err
		}
	}
	return nil
}

func (l *launch) note(topic event.Topic, message string) error {
	return l.sink.Emit(event.Debug{Topic: topic, Message: tool.Cut(message)})
}

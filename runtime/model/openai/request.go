package openai

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"

	"rouse/domain"
	"rouse/runtime/model"
	"rouse/runtime/price"
)

// newParams sets no output limit: servers disagree on the parameter's name, and have their own.
func newParams(req model.Request) sdk.ChatCompletionNewParams {
	params := sdk.ChatCompletionNewParams{
		Model:           req.Model,
		ReasoningEffort: shared.ReasoningEffort(reasoningEffort(req)),
		StreamOptions:   sdk.ChatCompletionStreamOptionsParam{IncludeUsage: sdk.Bool(true)},
	}
	for _, tool := range req.Tools {
		function := shared.FunctionDefinitionParam{Name: tool.Name, Description: sdk.String(tool.Description)}
		function.SetExtraFields(map[string]any{"parameters": tool.Schema})
		params.Tools = append(params.Tools, sdk.ChatCompletionFunctionTool(function))
	}
	if req.System != "" {
		params.Messages = append(params.Messages, sdk.SystemMessage(req.System))
	}
	for _, message := range req.Messages {
		if message.FromModel {
			params.Messages = appendAnswer(params.Messages, message.Parts)
		} else {
			params.Messages = appendInput(params.Messages, message.Parts)
		}
	}
	return params
}

type messages = []sdk.ChatCompletionMessageParamUnion

func appendInput(list messages, parts []model.Part) messages {
	for _, part := range parts {
		switch part := part.(type) {
		case model.Text:
			list = append(list, sdk.UserMessage(part.Text))
		case model.ToolResult:
			list = append(list, sdk.ToolMessage(part.Output, part.CallID))
		}
	}
	return list
}

func appendAnswer(list messages, parts []model.Part) messages {
	var answer sdk.ChatCompletionAssistantMessageParam
	var text string
	for _, part := range parts {
		switch part := part.(type) {
		case model.Text:
			text += part.Text
		case model.Thinking:
			// Some servers need their reasoning back, and others refuse a field that is not their own.
			if part.Signature == fieldReasoning || part.Signature == fieldReasoningContent {
				answer.SetExtraFields(map[string]any{part.Signature: part.Text})
			}
		case model.ToolCall:
			answer.ToolCalls = append(answer.ToolCalls, newCall(part))
		}
	}
	if text != "" {
		answer.Content.OfString = sdk.String(text)
	} else if len(answer.ToolCalls) == 0 {
		return list
	}
	return append(list, sdk.ChatCompletionMessageParamUnion{OfAssistant: &answer})
}

func newCall(call model.ToolCall) sdk.ChatCompletionMessageToolCallUnionParam {
	input, _ := call.Input()
	function := sdk.ChatCompletionMessageFunctionToolCallParam{
		ID:       call.ID,
		Function: sdk.ChatCompletionMessageFunctionToolCallFunctionParam{Name: call.Name, Arguments: string(input)},
	}
	if call.Signature != "" {
		function.SetExtraFields(map[string]any{"extra_content": json.RawMessage(call.Signature)})
	}
	return sdk.ChatCompletionMessageToolCallUnionParam{OfFunction: &function}
}

// toolsExcludeEffort matches the models that, in this protocol, refuse tools together with an effort.
var toolsExcludeEffort = regexp.MustCompile(`^gpt-5\.[4-9]`)

// reasoningEffort is empty where the parameter must be left out.
func reasoningEffort(req model.Request) string {
	facts, known := price.Describe(domain.ProviderOpenAI, req.Model)
	excluded := len(req.Tools) > 0 && toolsExcludeEffort.MatchString(facts.ID)
	switch off := req.Effort == domain.EffortNone; {
	case !known && !off:
		return strings.ToLower(string(req.Effort))
	case (off || excluded) && slices.Contains(facts.Efforts, "none"):
		return "none"
	case !facts.Reasons || excluded:
		return ""
	case off:
		return "low"
	}
	return strings.ToLower(string(cmp.Or(req.Effort, domain.EffortMedium)))
}

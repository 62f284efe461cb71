package anthropic

import (
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"rouse/domain"
	"rouse/runtime/model"
	"rouse/runtime/price"
)

const (
	maxOutputTokens = 64_000
	// unknownOutputTokens is the limit for a model that is not in the catalogue.
	unknownOutputTokens = 16_384
)

func newParams(req model.Request) sdk.MessageNewParams {
	params := sdk.MessageNewParams{Model: req.Model, MaxTokens: unknownOutputTokens}
	facts, known := price.Describe(domain.ProviderAnthropic, req.Model)
	if known {
		params.MaxTokens = min(facts.MaxOutputTokens, maxOutputTokens)
	}
	setThinking(&params, req, facts)
	if !blank(req.System) {
		params.System = []sdk.TextBlockParam{{Text: req.System}}
	}
	for _, tool := range req.Tools {
		params.Tools = append(params.Tools, sdk.ToolUnionParam{OfTool: &sdk.ToolParam{
			Name:        tool.Name,
			Description: sdk.String(tool.Description),
			InputSchema: param.Override[sdk.ToolInputSchemaParam](tool.Schema),
		}})
	}
	var inputEnds []sdk.ContentBlockParamUnion
	for _, message := range req.Messages {
		switch content := newContent(message); {
		case len(content) == 0:
		case message.FromModel:
			params.Messages = append(params.Messages, sdk.NewAssistantMessage(content...))
		default:
			params.Messages = append(params.Messages, sdk.NewUserMessage(content...))
			inputEnds = append(inputEnds, content[len(content)-1])
		}
	}
	setBreakpoints(&params, inputEnds)
	return params
}

// newContent leaves out what the service refuses to take back: blank text,
// unsigned thinking, thinking that was signed for another history, and thinking that nothing follows.
func newContent(message model.Message) []sdk.ContentBlockParamUnion {
	var blocks []sdk.ContentBlockParamUnion
	end := 0
	for _, part := range message.Parts {
		switch part := part.(type) {
		case model.Thinking:
			if message.Rebased {
				continue
			}
			if part.Redacted {
				blocks = append(blocks, sdk.NewRedactedThinkingBlock(part.Signature))
			} else if part.Signature != "" {
				blocks = append(blocks, sdk.NewThinkingBlock(part.Signature, part.Text))
			}
			continue
		case model.Text:
			if blank(part.Text) {
				continue
			}
			blocks = append(blocks, sdk.NewTextBlock(part.Text))
		case model.ToolCall:
			input, _ := part.Input()
			blocks = append(blocks, sdk.NewToolUseBlock(part.ID, input, part.Name))
		case model.ToolResult:
			if blank(part.Output) {
				part.Output = "(no output)"
			}
			blocks = append(blocks, sdk.NewToolResultBlock(part.CallID, part.Output, part.IsError))
		}
		end = len(blocks)
	}
	return blocks[:end]
}

// setBreakpoints spends the four that are allowed on the tools, the system
// prompt, this request's end and the previous request's end. The last is needed
// because the service looks back only so many blocks for an earlier entry.
func setBreakpoints(params *sdk.MessageNewParams, inputEnds []sdk.ContentBlockParamUnion) {
	breakpoint := sdk.NewCacheControlEphemeralParam()
	if n := len(params.Tools); n > 0 {
		params.Tools[n-1].OfTool.CacheControl = breakpoint
	}
	if len(params.System) > 0 {
		params.System[0].CacheControl = breakpoint
	}
	for _, block := range inputEnds[max(0, len(inputEnds)-2):] {
		*block.GetCacheControl() = breakpoint
	}
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

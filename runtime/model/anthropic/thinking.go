package anthropic

import (
	"cmp"
	"slices"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"

	"rouse/domain"
	"rouse/runtime/model"
	"rouse/runtime/price"
)

var (
	budgets = map[domain.Effort]int64{domain.EffortLow: 2_048, domain.EffortMedium: 8_192, domain.EffortHigh: 24_576}
	// alwaysThinks holds the models that refuse to have thinking switched off.
	alwaysThinks = []string{"claude-fable-5", "claude-mythos-5"}
)

// setThinking takes zero facts for a model that is not in the catalogue.
func setThinking(params *sdk.MessageNewParams, req model.Request, facts price.Facts) {
	effort := req.Effort
	if effort == domain.EffortNone && slices.Contains(alwaysThinks, facts.ID) {
		effort = domain.EffortLow
	}
	switch {
	case !facts.Reasons && (effort == "" || effort == domain.EffortNone):
	case effort == domain.EffortNone:
		params.Thinking.OfDisabled = &sdk.ThinkingConfigDisabledParam{}
	case adaptive(req.Model, facts):
		// Newer models hide their thinking unless asked for a summary.
		params.Thinking.OfAdaptive = &sdk.ThinkingConfigAdaptiveParam{Display: sdk.ThinkingConfigAdaptiveDisplaySummarized}
		params.OutputConfig.Effort = sdk.OutputConfigEffort(strings.ToLower(string(effort)))
	default:
		budget := min(budgets[cmp.Or(effort, domain.EffortMedium)], params.MaxTokens/2)
		params.Thinking.OfEnabled = &sdk.ThinkingConfigEnabledParam{BudgetTokens: budget}
	}
}

// adaptive reports whether the model takes an effort rather than a token budget.
// That came with the same generation as the "max" level. A Claude model that the
// catalogue lacks is taken to be newer than it, unless it is from the third series.
func adaptive(name string, facts price.Facts) bool {
	if facts.ID != "" {
		return slices.Contains(facts.Efforts, "max")
	}
	return strings.HasPrefix(name, "claude-") && !strings.HasPrefix(name, "claude-3")
}

package scripted

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// OutputLimit is the most tokens that the request allows its answer, or zero if it does not say.
func (r Request) OutputLimit() int64 {
	limits := gjson.GetManyBytes(r.Body, "max_completion_tokens", "max_tokens", "generationConfig.maxOutputTokens")
	return cmp.Or(limits[0].Int(), limits[1].Int(), limits[2].Int())
}

// Billed counts as a vendor would: input by the size of the request, and
// the turn's output only up to the request's limit, where the answer is cut off before its calls.
func Billed(script Script) Script {
	return func(req Request) Turn {
		turn := script(req)
		turn.Tokens.InputTokens = int64(len(req.Body) / BytesPerToken)
		turn.Tokens.OutputTokens = cmp.Or(turn.Tokens.OutputTokens, DefaultTokens.OutputTokens)
		if limit := req.OutputLimit(); limit > 0 && limit < turn.Tokens.OutputTokens {
			turn.Tokens.OutputTokens, turn.Stop, turn.Calls = limit, Truncated, nil
		}
		return turn
	}
}

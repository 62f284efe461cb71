package scripted

import (
	"fmt"
	"net/http"

	"rouse/domain"
)

// BytesPerToken is the rate at which Windowed counts a request's body.
const BytesPerToken = 4

// Windowed gives the model a context window. A larger request gets the vendor's
// error and never reaches script; any other reports input tokens by its size.
func Windowed(tokens int64, script Script) Script {
	return func(req Request) Turn {
		input := int64(len(req.Body) / BytesPerToken)
		switch {
		case input <= tokens:
			turn := script(req)
			turn.Tokens = domain.Tokens{InputTokens: input, OutputTokens: DefaultTokens.OutputTokens}
			return turn
		case req.Protocol == domain.ProviderAnthropic:
			return Turn{Status: http.StatusBadRequest, ErrorMessage: fmt.Sprintf("prompt is too long: %d tokens > %d maximum", input, tokens)}
		}
		return Turn{Status: http.StatusBadRequest, ErrorCode: "context_length_exceeded", ErrorMessage: "The input exceeds the context window of this model."}
	}
}

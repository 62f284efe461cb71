package harness

import (
	"math"

	"rouse/domain"
	"rouse/runtime/model"
)

const (
	// maxBytesPerToken is assumed until the provider reports its count, so that no prompt that may fit is
	// cut. It also bounds a server that leaves cached or dropped tokens out of its count.
	maxBytesPerToken = 6
	// minRoom is left for the history however small the window is said to be. Only the provider can refuse that much.
	minRoom = 8000
)

// window tells how large the history may grow. Sizes are in bytes, at the rate of the provider's last count.
type window struct {
	// tokens is zero if the model's limit is not known.
	tokens        int64
	bytesPerToken float64
	// fixed is the size of the system prompt and the tools.
	fixed int
	// learned is the room that the provider's refusals have left.
	learned int
}

func newWindow(tokens int64, system string, tools []model.ToolSpec) window {
	w := window{tokens: tokens, bytesPerToken: maxBytesPerToken, fixed: len(system), learned: math.MaxInt}
	for _, t := range tools {
		w.fixed += partOverhead + len(t.Name) + len(t.Description) + len(t.Schema)
	}
	return w
}

// room keeps a fifth back, for the answer and for text that is denser than what was counted.
func (w window) room() int {
	if w.tokens == 0 {
		return w.learned
	}
	free := int(float64(w.tokens)*w.bytesPerToken) - w.fixed
	return min(max(free/5*4, minRoom), w.learned)
}

// accepted takes the provider's count for a history of that size.
func (w *window) accepted(size int, counted domain.Tokens) {
	if input := counted.Total() - counted.OutputTokens; input > 0 {
		w.bytesPerToken = min(max(float64(w.fixed+size)/float64(input), 1), maxBytesPerToken)
	}
}

// refused takes the provider's word that a history of that size is too large.
func (w *window) refused(size int) { w.learned = min(w.room(), size) / 4 * 3 }

func (w window) inTokens(size int) int { return int(float64(size) / w.bytesPerToken) }

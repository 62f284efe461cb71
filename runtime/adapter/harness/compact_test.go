package harness_test

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter/harness"
	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/tool"
	"rouse/test/scripted"
)

const smallWindow = 5000

var notes = scripted.Turn{Text: "The model's notes."}

// addPrint gives the agent a tool whose output has the size that it asks for, between two marks.
func (f *fixture) addPrint() {
	f.addTool("print", true, func(_ context.Context, raw json.RawMessage, _ func(string)) tool.Result {
		var a struct{ Step, Size int }
		assert.NoError(f.t, json.Unmarshal(raw, &a))
		return tool.Result{Output: fmt.Sprintf("begin %d %s end %d", a.Step, strings.Repeat("é", a.Size/2), a.Step)}
	})
}

// printing prints so many times and says "done". It answers a request for a summary with summarize.
func printing(steps, size int, summarize scripted.Script) scripted.Script {
	var step atomic.Int64
	return func(req scripted.Request) scripted.Turn {
		if len(req.Tools) == 0 {
			return summarize(req)
		}
		if n := int(step.Add(1)); n <= steps {
			return scripted.Turn{Thinking: "A thought.", Calls: []scripted.Call{{Name: "print", Args: map[string]int{"step": n, "size": size}}}}
		}
		return scripted.Turn{Text: "done"}
	}
}

func (f *fixture) lastRequest() scripted.Request {
	requests := f.server.Requests()
	return requests[len(requests)-1]
}

func TestCompactionKeepsTheTaskTheSteeringAndTheNewestTurns(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		f.addPrint()
		f.window, f.steering = smallWindow, map[int][]string{2: {"Use tabs."}, 3: {"Again."}, 4: {"Again."}}
		require.NoError(t, f.follow(scripted.Windowed(smallWindow, printing(30, 1000, scripted.Sequence(notes)))))

		assert.Equal(t, "done", f.answer())
		assert.Empty(t, f.notes(event.TopicAttemptAbandoned), "no request was refused")
		assert.Len(t, f.notes(event.TopicCompaction), 2)
		last := f.lastRequest()
		assert.Regexp(t, `(?s)^Work\..*Use tabs\..*Again\..*The model's notes\.$`, last.Prompt)
		assert.Equal(t, 1, strings.Count(last.Prompt, "Again."))
		assert.Equal(t, "begin 30 "+strings.Repeat("é", 500)+" end 30", last.ToolResults[len(last.ToolResults)-1].Output)

		var summaries []string
		for i, req := range f.server.Requests() {
			if len(req.Tools) == 0 {
				summaries = append(summaries, req.Prompt)
				next := f.server.Requests()[i+1]
				assert.NotEmpty(t, next.ToolResults)
				assert.Equal(t, f.kind != domain.ProviderAnthropic, strings.Contains(string(next.Body), "A thought."), "signed thinking is void in another history")
			}
		}
		assert.Contains(t, summaries[0], "begin 1 ")
		assert.Contains(t, summaries[1], notes.Text)
	})
}

func TestADigestStandsInForASummary(t *testing.T) {
	for name, turn := range map[string]scripted.Turn{
		"that fails":            {Text: "lost", Break: scripted.Cut},
		"that is empty":         {Text: " "},
		"that is refused":       {Text: "lost", Stop: scripted.Refused},
		"that always overflows": {Status: 413},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, domain.ProviderAnthropic)
			f.addPrint()
			f.window = smallWindow
			require.NoError(t, f.follow(scripted.Windowed(smallWindow, printing(18, 1000, scripted.Sequence(turn)))))
			assert.Equal(t, "done", f.answer())
			assert.Contains(t, f.notes(event.TopicCompaction)[0], "a digest")
			assert.Contains(t, f.lastRequest().Prompt, `[called] print {"size":1000,"step":1}`)
		})
	}
}

func TestASummaryRequestThatOverflowsIsHalved(t *testing.T) {
	f := newFixture(t, domain.ProviderOpenAI)
	f.addPrint()
	f.window = smallWindow
	require.NoError(t, f.follow(scripted.Windowed(smallWindow, printing(18, 1000, scripted.Windowed(smallWindow/2, scripted.Sequence(notes))))))
	assert.NotEmpty(t, f.notes(event.TopicAttemptAbandoned))
	assert.Contains(t, f.lastRequest().Prompt, notes.Text)
}

func TestWhatIsLargerThanTheWindowLosesItsMiddle(t *testing.T) {
	huge := "Top. " + strings.Repeat("é", 100_000) + " Bottom."
	for _, window := range []int64{smallWindow, 0} {
		for name, c := range map[string]struct {
			prompt, steer string
			output        int
			sent, noted   string
		}{
			"a result":  {"Work.", "Go.", 50_000, `begin 1 é+\\n\[\.\.\. \d+ bytes left out.*é end 1`, "Shortened"},
			"a prompt":  {huge, "Go.", 10, `Top\. é+\\n\[.*é Bottom\.`, "middle of the prompt"},
			"a message": {"Work.", huge, 10, `Top\. é+\\n\[.*é Bottom\.`, "Shortened"},
		} {
			t.Run(fmt.Sprint(name, " with a window of ", window), func(t *testing.T) {
				f := newFixture(t, domain.ProviderAnthropic)
				f.addPrint()
				f.window, f.prompt, f.steering = window, c.prompt, map[int][]string{1: {c.steer}}
				require.NoError(t, f.follow(scripted.Windowed(smallWindow, printing(1, c.output, scripted.Sequence(notes)))))
				assert.Regexp(t, c.sent, string(f.lastRequest().Body))
				assert.Contains(t, f.notes(event.TopicCompaction)[0], c.noted)
			})
		}
	}
}

func TestAWindowTooSmallForAnythingEndsTheRun(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		f.prompt = strings.Repeat("word ", 2000)
		err := f.follow(scripted.Windowed(10, scripted.Sequence(notes)))
		assert.Equal(t, fault.ContextOverflow, fault.CodeOf(err))
		assert.ErrorContains(t, err, "too small for the system prompt")
		assert.Less(t, len(f.server.Requests()), 6)
	})
}

// answering is a provider with no network.
type answering func(model.Request) ([]model.Part, error)

func (answer answering) Stream(_ context.Context, req model.Request) iter.Seq2[model.Chunk, error] {
	parts, err := answer(req)
	return func(yield func(model.Chunk, error) bool) {
		yield(model.Chunk{Reply: &model.Reply{Message: model.Message{FromModel: true, Parts: parts}}}, err)
	}
}

func printCall(size, padding int) model.Part {
	return model.ToolCall{ID: model.NewCallID(), Name: "print", Arguments: fmt.Sprintf(`{"size":%d%s}`, size, strings.Repeat(" ", padding))}
}

func TestASummaryThatCannotBePaidForEndsTheRun(t *testing.T) {
	f, spent := newFixture(t, ""), fault.New(fault.CapReached, "spent")
	f.addPrint()
	f.window, f.provider = smallWindow, answering(func(req model.Request) ([]model.Part, error) {
		if len(req.Tools) == 0 {
			return nil, spent
		}
		return []model.Part{printCall(4000, 0)}, nil
	})
	assert.Same(t, spent, f.run(harness.Options{}))
	assert.Empty(t, f.notes(event.TopicCompaction))
}

// inspect requires that the request is valid text with a result for each call and no other, and returns its size.
func inspect(t require.TestingT, req model.Request) (size int) {
	open := map[string]bool{}
	for _, message := range req.Messages {
		require.True(t, !message.FromModel || len(open) == 0, "a call has no result")
		for _, part := range message.Parts {
			var text string
			switch part := part.(type) {
			case model.Text:
				text = part.Text
			case model.ToolCall:
				text, open[part.ID] = part.Arguments, true
			case model.ToolResult:
				require.True(t, open[part.CallID], "a result has no call")
				delete(open, part.CallID)
				text = part.Output
			}
			require.True(t, utf8.ValidString(text))
			size += len(text)
		}
	}
	require.Empty(t, open)
	require.False(t, req.Messages[0].FromModel || req.Messages[len(req.Messages)-1].FromModel)
	return size
}

func TestAnyRunFinishesInAnyWindowWithAValidHistory(t *testing.T) {
	sizes := rapid.SampledFrom([]int{2, 200, 2000, 20_000, 50_000})
	rapid.Check(t, func(r *rapid.T) {
		f, limit, steps := newFixture(t, ""), rapid.IntRange(6000, 60_000).Draw(r, "limit"), rapid.IntRange(1, 20).Draw(r, "steps")
		text := func(label string) string { return strings.Repeat("é", sizes.Draw(r, label)/2) }
		f.addPrint()
		f.window, f.prompt = rapid.SampledFrom([]int64{0, 4000, 1_000_000}).Draw(r, "window"), text("prompt")+"The task."
		f.steering = map[int][]string{}
		for _, at := range rapid.SliceOfN(rapid.IntRange(0, steps), 0, 4).Draw(r, "steered") {
			f.steering[at] = append(f.steering[at], fmt.Sprint(at, text("steer")))
		}
		requests, most := 0, 30+4*steps
		f.provider = answering(func(req model.Request) (parts []model.Part, _ error) {
			requests++
			require.Less(r, requests, most)
			switch {
			case inspect(r, req) > limit:
				return nil, fault.New(fault.ContextOverflow, "too long")
			case len(req.Tools) == 0:
				return []model.Part{model.Text{Text: text("summary")}}, nil
			}
			require.Contains(r, req.Messages[0].Parts[0].(model.Text).Text, "The task.")
			if steps--; steps >= 0 {
				for range rapid.IntRange(1, 3).Draw(r, "calls") {
					parts = append(parts, printCall(sizes.Draw(r, "output"), sizes.Draw(r, "padding")))
				}
			}
			return parts, nil
		})
		require.NoError(r, f.run(harness.Options{}))
		require.Equal(r, -1, steps)
	})
}

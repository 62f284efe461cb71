package redact_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"rouse/runtime/event"
	"rouse/runtime/redact"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

type journal struct {
	events []event.Event
	err    error
}

func (j *journal) Emit(e event.Event) error {
	j.events = append(j.events, e)
	return j.err
}

func (j *journal) Sync() (int, error) { return len(j.events), j.err }

// streams joins the pieces of text, of thinking and of each call's output.
func (j *journal) streams() map[string]string {
	joined := map[string]string{}
	for _, e := range j.events {
		switch e := e.(type) {
		case event.Text:
			joined["text"] += e.Text
		case event.Thinking:
			joined["thinking"] += e.Text
		case event.ToolResult:
			joined[e.CallID] += e.Output
		}
	}
	return joined
}

func text(s string) event.Event     { return event.Text{Text: s} }
func thinking(s string) event.Event { return event.Thinking{Text: s} }
func partial(id, s string) event.Event {
	return event.ToolResult{CallID: id, Output: s, IsPartial: true}
}

func through(t *testing.T, s *redact.Secrets, events ...event.Event) []event.Event {
	var j journal
	sink := s.Sink(&j)
	for _, e := range events {
		require.NoError(t, sink.Emit(e))
	}
	return j.events
}

func TestEveryKindOfEventIsRedacted(t *testing.T) {
	all := func(s string) []event.Event {
		return []event.Event{
			text(s + "."), thinking(s + "."), partial(s, s+"."),
			event.ToolCall{CallID: s, Name: s, Arguments: json.RawMessage(`["` + s + `"]`)},
			event.ToolResult{CallID: s, Output: s, IsError: true},
			event.Usage{Model: s}, event.Error{Message: s, Code: s},
			event.SandboxViolation{Message: s, Inferred: true},
			event.Debug{Topic: event.TopicLaunch, Message: s, Discard: &event.Range{From: 1, To: 2}},
			event.Done{},
		}
	}
	assert.Equal(t, all(redact.Marker), through(t, knowing(key), all(key)...))
}

func TestToolArgumentsStayValidJSON(t *testing.T) {
	s := knowing(key, `ends-in-slash\`, `"quoted-secret`, "12345678901", "newline-no")
	for arguments, want := range map[string]string{
		`{"c": "echo \"` + key + `\""}`:        `{"c": "echo \"[REDACTED]\""}`,
		`{"c":"\u0073k-test-01234567\u00389"}`: `{"c":"[REDACTED]"}`,
		`{"` + key + `":[true,1e400]}`:         `{"[REDACTED]":[true,1e400]}`,
		`["ends-in-slash\\","x"]`:              `["[REDACTED]","x"]`,
		`["ends-in-slash\"x"]`:                 `["ends-in-slash\"x"]`,
		`["\"quoted-secret","quoted-secret"]`:  `["[REDACTED]","quoted-secret"]`,
		`{"pin":-12345678901.5}`:               `{"pin":"-[REDACTED].5"}`,
		`["\newline-no", "\u00e9"]`:            `["\newline-no", "\u00e9"]`,
	} {
		got := through(t, s, event.ToolCall{Arguments: json.RawMessage(arguments)})[0].(event.ToolCall)
		assert.Equal(t, want, string(got.Arguments))
		assert.True(t, json.Valid(got.Arguments), arguments)
	}
}

func TestOnlyThePossibleStartOfASecretIsHeldBack(t *testing.T) {
	assert.Equal(t,
		[]event.Event{text("hello "), text("a"), text("sk-me "), text(redact.Marker)},
		through(t, knowing(key), text("hello "), text("ask-"), text("me "), text(key[:9]), text(key[9:])))
}

func TestHeldTextKeepsItsPlace(t *testing.T) {
	call := event.ToolCall{CallID: "1", Arguments: json.RawMessage(`{}`)}
	result := event.ToolResult{CallID: "1", Output: "sk-test"}
	assert.Equal(t,
		[]event.Event{
			thinking("idea"), thinking("s"), text("file"), text("s"), call,
			partial("1", "sk-test"), result, text("sk-test"), event.Done{},
		},
		through(t, knowing(key),
			thinking("ideas"), text("files"), call, partial("1", "sk-test"), result, text("sk-test"), event.Done{}))
}

func TestSecretSplitAroundOtherEventsIsCaught(t *testing.T) {
	assert.Equal(t,
		[]event.Event{event.Debug{}, thinking("hm."), text(redact.Marker)},
		through(t, knowing(key), text(key[:1]), event.Debug{}, text(key[1:9]), thinking("hm."), text(key[9:])))
}

func TestSyncFlushesAndTheRestOfASecretIsStillCaught(t *testing.T) {
	var j journal
	sink := knowing(key).Sink(&j)
	require.NoError(t, sink.Emit(text("sk-te")))
	last, err := sink.Sync()
	require.NoError(t, err)
	assert.Equal(t, 1, last)
	require.NoError(t, sink.Emit(text(key[5:]+"!")))
	assert.Equal(t, []event.Event{text("sk-te"), text("[REDACTED]!")}, j.events)
}

func TestAfterOneErrorEveryCallFails(t *testing.T) {
	j := journal{err: errors.New("disk full")}
	sink := knowing(key).Sink(&j)
	require.ErrorIs(t, sink.Emit(text("a.")), j.err)
	require.ErrorIs(t, sink.Emit(text("sk-")), j.err)
	_, err := sink.Sync()
	require.ErrorIs(t, err, j.err)
}

func TestSecretsCanBeAddedWhileCallsStream(t *testing.T) {
	var (
		j     journal
		s     redact.Secrets
		calls sync.WaitGroup
	)
	sink, want := s.Sink(&j), map[string]string{}
	for i := range 8 {
		id := fmt.Sprint(i)
		want[id] = "[REDACTED]."
		calls.Go(func() {
			s.Add(key + id)
			for _, r := range key + id + "." {
				assert.NoError(t, sink.Emit(partial(id, string(r))))
			}
		})
	}
	calls.Wait()
	assert.Equal(t, want, j.streams())
}

// The alphabet is small so that secrets overlap each other and themselves.
func drawText(t *rapid.T) (secrets []string, whole string) {
	letters := rapid.SampledFrom([]rune("abé"))
	secrets = rapid.SliceOfN(rapid.StringOfN(letters, 8, 11, -1), 1, 3).Draw(t, "secrets")
	for range rapid.IntRange(0, 8).Draw(t, "parts") {
		secret := []rune(rapid.SampledFrom(secrets).Draw(t, "secret"))
		whole += string(secret[:len(secret)-rapid.IntRange(0, 8).Draw(t, "cut")])
		whole += rapid.StringOfN(letters, 0, 2, -1).Draw(t, "filler")
	}
	return secrets, whole
}

func plainlyRedacted(secrets []string, text string) (out string) {
	end := 0
	for i := range len(text) {
		inside := i < end
		for _, secret := range secrets {
			if strings.HasPrefix(text[i:], secret) {
				end = max(end, i+len(secret))
			}
		}
		if i >= end {
			out += text[i : i+1]
		} else if !inside {
			out += redact.Marker
		}
	}
	return out
}

func TestAnySplitGivesWhatTheWholeGives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secrets, whole := drawText(t)
		var j journal
		sink := knowing(secrets...).Sink(&j)
		names := []string{rapid.SampledFrom([]string{"text", "thinking"}).Draw(t, "kind"), "1", "2"}
		left := [][]rune{[]rune(whole), []rune(whole), []rune(whole)}
		for len(left[0])+len(left[1])+len(left[2]) > 0 {
			for i, name := range names {
				n := min(len(left[i]), rapid.IntRange(1, 12).Draw(t, "size"))
				piece := string(left[i][:n])
				left[i] = left[i][n:]
				e, ok := map[string]event.Event{"text": text(piece), "thinking": thinking(piece)}[name]
				if !ok {
					e = partial(name, piece)
				}
				require.NoError(t, sink.Emit(e))
			}
		}
		_, err := sink.Sync()
		require.NoError(t, err)
		for _, name := range names {
			require.Equal(t, plainlyRedacted(secrets, whole), j.streams()[name])
		}
	})
}

func TestSyncAtAnyPointNeverShowsAWholeSecretOrLosesText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secrets, whole := drawText(t)
		var j journal
		sink := knowing(secrets...).Sink(&j)
		for _, r := range whole + "." {
			require.NoError(t, sink.Emit(text(string(r))))
			if rapid.Bool().Draw(t, "sync") {
				_, err := sink.Sync()
				require.NoError(t, err)
			}
		}
		got := j.streams()["text"]
		for _, secret := range secrets {
			require.NotContains(t, got, secret)
		}
		for clear := range strings.SplitSeq(plainlyRedacted(secrets, whole+"."), redact.Marker) {
			_, after, found := strings.Cut(got, clear)
			require.True(t, found, "lost %q", clear)
			got = after
		}
	})
}

func TestAPauseReleasesOnlyAChanceTailAndTheRestOfASecretIsStillCaught(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var secrets redact.Secrets
		secrets.Add("gamma-0123456789")
		stored := &journal{}
		sink := secrets.LiveSink(stored, time.Second)
		shownAfterAPause := func(piece string) string {
			require.NoError(t, sink.Emit(text(piece)))
			time.Sleep(time.Second)
			synctest.Wait()
			return stored.streams()["text"]
		}
		assert.Equal(t, "Working", shownAfterAPause("Working"))
		assert.Equal(t, "Working", shownAfterAPause("amma-01"))
		assert.Equal(t, "Working"+redact.Marker+".", shownAfterAPause("23456789."))
	})
}

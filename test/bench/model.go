//go:build linux

package main

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"rouse/test/scripted"
)

const (
	// opening starts every answer. A subscriber that has it is known to be listening.
	opening = "Ready."
	// deltasPerWrite keeps an unpaced model from spending the machine on system calls.
	deltasPerWrite = 64
)

// script describes an answer.
type script struct {
	deltas, bytesEach int
	// every paces the deltas. Zero sends them as fast as they are taken.
	every time.Duration
	// alternate makes every other delta thinking, so that no two neighbours can be joined.
	alternate bool
	// command is run in the agent's shell before the answer.
	command string
}

// cue is one answer that the model holds ready: its opening, its deltas after begin, and its end after finish.
type cue struct {
	script
	// prompt is the message that asks for it, and text all that it says.
	prompt, text  string
	arrived       chan time.Time
	begin, finish func()

	writes          []string
	begun, finished chan struct{}
	// sent has the time of each write.
	sent chan time.Time
}

// model plays cues in OpenAI's protocol, which Rouse and OpenCode both speak.
type model struct {
	url  string
	mu   sync.Mutex
	cues []*cue
}

func startModel() *model {
	m := &model{}
	server, _ := scripted.Serve(scripted.ForCLI(m.answer))
	m.url = server.URL + "/v1"
	return m
}

// cue renders the answer ahead of time.
func (m *model) cue(s script) *cue {
	c := &cue{script: s, arrived: make(chan time.Time, 1), begun: make(chan struct{}), finished: make(chan struct{})}
	c.begin, c.finish = sync.OnceFunc(func() { close(c.begun) }), sync.OnceFunc(func() { close(c.finished) })
	m.mu.Lock()
	number := len(m.cues)
	m.cues = append(m.cues, c)
	m.mu.Unlock()
	c.prompt = fmt.Sprintf("Play cue-%d.", number)

	texts, chunks := make([]string, s.deltas), make([]string, s.deltas)
	for i := range texts {
		// No two cues say the same, so text that reaches the wrong subscriber is noticed.
		// The full stop cannot start a secret, so Rouse holds no part of the delta back.
		texts[i] = fmt.Sprintf(" %0*d.", s.bytesEach-2, (number*7919+i)%1_000_000)
		field := "content"
		if s.alternate && i%2 == 0 {
			field = "reasoning_content"
		}
		chunks[i] = chunk(fmt.Sprintf(`{%q:%q}`, field, texts[i]), "null")
	}
	c.text, c.writes = opening+strings.Join(texts, ""), chunks
	if s.every == 0 {
		c.writes = nil
		for group := range slices.Chunk(chunks, deltasPerWrite) {
			c.writes = append(c.writes, strings.Join(group, ""))
		}
	}
	c.sent = make(chan time.Time, len(c.writes))
	return c
}

const envelope = `data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1700000000,"model":"bench",`

func chunk(delta, finishReason string) string {
	return envelope + `"choices":[{"index":0,"delta":` + delta + `,"finish_reason":` + finishReason + "}]}\n\n"
}

var cueName = regexp.MustCompile(`cue-(\d+)\.`)

// answer plays the newest cue that the request names, since a conversation's history names older ones.
func (m *model) answer(req scripted.Request) scripted.Turn {
	now, number := time.Now(), -1
	for _, match := range cueName.FindAllSubmatch(req.Body, -1) {
		n, _ := strconv.Atoi(string(match[1]))
		number = max(number, n)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if number < 0 || number >= len(m.cues) || m.cues[number] == nil {
		return scripted.Turn{Status: http.StatusBadRequest, ErrorMessage: "the request names no cue that is still to play"}
	}
	c := m.cues[number]
	if c.command != "" && len(req.ToolResults) == 0 {
		return scripted.Turn{Calls: []scripted.Call{{Name: "bash", Args: vars{"command": c.command}}}}
	}
	m.cues[number] = nil
	c.arrived <- now
	return scripted.Turn{Pieces: c.play}
}

func (c *cue) play(write func(string) bool) {
	if !write(chunk(`{"role":"assistant","content":"`+opening+`"}`, "null")) {
		return
	}
	<-c.begun
	began := time.Now()
	for i, piece := range c.writes {
		time.Sleep(time.Until(began.Add(time.Duration(i) * c.every)))
		c.sent <- time.Now()
		if !write(piece) {
			return
		}
	}
	<-c.finished
	write(chunk("{}", `"stop"`) + envelope + `"choices":[],"usage":{"prompt_tokens":100,"completion_tokens":20,"total_tokens":120}}` + "\n\ndata: [DONE]\n\n")
}

// perform makes the model a stage with nothing between it and the listener, which shows its ceiling.
func (m *model) perform(c *cue) *listener { return listen(must(askModel(m.url, c.prompt)), c) }

// modelFeed is an answer as the model sends it.
type modelFeed struct{ *eventStream }

func askModel(url, prompt string) (modelFeed, error) {
	body := vars{"model": "bench", "stream": true, "messages": []vars{{"role": "user", "content": prompt}}, "tools": []vars{{"function": vars{"name": "bash"}}}}
	stream, err := openEvents(http.MethodPost, url+"/chat/completions", scripted.Key, body)
	return modelFeed{stream}, err
}

func (f modelFeed) next() (string, error) {
	data, err := f.data()
	if string(data) == "[DONE]" {
		return "", io.EOF
	}
	return gjson.GetBytes(data, "choices.0.delta.content").Str, err
}

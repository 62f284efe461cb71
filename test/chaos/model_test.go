//go:build linux

package chaos

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// A job is named in square brackets in a message or a ticket. The end of its name says what kind it is.
const (
	// target has two steps, where others have one.
	target = "-target"
	// relay ends with a mention, which hands on a job that ends in relayed.
	relay, relayed = "-relay", "-relayed"
	// taskHeading is where a prompt's history ends.
	taskHeading = "This is the last section."
	// firstSerial keeps the input tokens of the model's answers apart from any default.
	firstSerial = 1000
)

var (
	jobPattern = regexp.MustCompile(`\[(job[\w-]+)\]`)
	runPattern = regexp.MustCompile(`Run id: ([0-9a-f-]{36})`)
)

func finished(job string) string { return "Finished " + job + "." }

// model answers from the request alone, as a real one does, so a recovery that has forgotten a step is told to do it again.
type model struct {
	world *world

	mu     sync.Mutex
	serial int64
	round  *round
	// visits is by run id.
	visits map[string]*visit
}

// visit is the model's record of one run.
type visit struct {
	job  string
	node *node
	// serials has each answer's input tokens, which no other answer has.
	serials []int64
	// seen holds the calls whose results the model was given.
	seen []string
	// rivals are the processes of the job's earlier runs that were alive at the first request.
	rivals []child
}

func newModel(w *world) *model {
	return &model{world: w, serial: firstSerial, visits: map[string]*visit{}}
}

func (m *model) answer(req scripted.Request) scripted.Turn {
	if len(req.Tools) == 0 {
		return scripted.Turn{Text: scripted.SideAnswer}
	}
	runID, jobs, said := read(req)
	if len(jobs) == 0 {
		m.world.complain("a model request has no job: %.2000s", req.Prompt)
		return scripted.Turn{Text: "Lost."}
	}
	job, tool, prefix := jobs[0], "bash", jobs[0]
	if i := slices.IndexFunc(req.Tools, func(name string) bool { return name == "Bash" || name == agentTool }); i >= 0 {
		// A program that has lost its history may well repeat its work, with calls that are new.
		tool, prefix = req.Tools[i], job+"-"+runID[24:]
	}
	var seen []string
	for _, result := range req.ToolResults {
		if strings.HasPrefix(result.CallID, prefix+"-step") {
			seen = append(seen, result.CallID)
		}
	}
	r, serial := m.record(runID, job, m.world.nodeIn(string(req.Body)), seen)
	turn := scripted.Turn{Tokens: domain.Tokens{InputTokens: serial, OutputTokens: 20}}
	if len(seen) == 0 || len(seen) == 1 && strings.HasSuffix(job, target) {
		name := fmt.Sprintf("%s-step%d", prefix, len(seen))
		turn.Deltas = []string{"Now ", "for ", name, "."}
		turn.Calls = []scripted.Call{{ID: name, Name: tool, Args: rig.Vars{"command": m.world.ledger.command(name, job, runID)}}}
	} else {
		for _, open := range jobs {
			if !strings.Contains(said, finished(open)) {
				turn.Deltas = append(turn.Deltas, finished(open), " ")
			}
		}
		if base, ok := strings.CutSuffix(job, relay); ok && !strings.Contains(said, finished(job)) {
			turn.Deltas = append(turn.Deltas, fmt.Sprintf("@%s, do [%s%s]. ", helper, base, relayed))
		}
		turn.Deltas = append(turn.Deltas, "That is all.")
	}
	if job == r.target() {
		r.pace(&turn, len(seen))
	}
	return turn
}

// read finds the newest prompt's run, its job and those that it was steered to, and what the model has said since.
func read(req scripted.Request) (runID string, jobs []string, said string) {
	for _, message := range gjson.GetBytes(req.Body, "messages").Array() {
		text := message.Get("content").Raw
		if message.Get("role").Str == "assistant" {
			said += text
			continue
		}
		if at := strings.LastIndex(text, taskHeading); at >= 0 {
			ids := runPattern.FindAllStringSubmatch(text, -1)
			runID, jobs, said, text = ids[len(ids)-1][1], nil, "", text[at:]
		}
		for _, match := range jobPattern.FindAllStringSubmatch(text, -1) {
			jobs = append(jobs, match[1])
		}
	}
	return runID, jobs, said
}

func (m *model) record(runID, job string, from *node, seen []string) (_ *round, serial int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	v := m.visits[runID]
	if v == nil {
		v = &visit{job: job, node: from}
		for _, earlier := range m.visits {
			if earlier.job == job {
				v.rivals = m.world.ledger.children(job)
				break
			}
		}
		m.visits[runID] = v
	} else if v.node != from {
		m.world.complain("run %s has agents on two nodes", runID)
	}
	m.serial++
	v.serials, v.seen = append(v.serials, m.serial), seen
	return m.round, m.serial
}

func (m *model) begin(r *round) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.round, m.visits = r, map[string]*visit{}
}

// visitOf is empty for a run that asked nothing.
func (m *model) visitOf(runID string) visit {
	m.mu.Lock()
	defer m.mu.Unlock()
	if v := m.visits[runID]; v != nil {
		return *v
	}
	return visit{}
}

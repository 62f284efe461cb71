// Package definition checks what a pipeline does, and reads and writes it as YAML.
package definition

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/journal"
	"rouse/runtime/pipeline/expr"
	"rouse/runtime/schedule"
	"rouse/runtime/wake"
)

const (
	maxBytes           = 512 << 10
	maxTextBytes       = 64 << 10
	maxExpressionBytes = 4 << 10
	maxSteps           = 100
	maxTriggers        = 20
	maxRepos           = 100
	maxInputs          = 32
	maxRetries         = 10
	maxApprovalSeconds = 365 * 24 * 60 * 60
)

var (
	stepKey = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]{0,63}$`)
	// ValueName matches the name of an input or an output, which can also be that of a file or a variable.
	ValueName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,63}$`)

	events = []journal.NoticeType{
		journal.MessageReceived, journal.AgentRunStarted, journal.AgentRunCompleted, journal.ApprovalRequested, journal.ApprovalDecided,
		journal.QuestionAsked, journal.QuestionSettled, journal.PlanSubmitted, journal.PlanDecided, journal.OrchestrationChanged,
		journal.ConversationChanged, journal.GoalChanged, journal.BudgetThresholdCrossed, journal.TicketChanged, journal.ChainCut,
		journal.PipelineRunChanged, journal.StepChanged,
	}
)

// Problem is what is wrong at a path such as steps[2].needs[0]. Err has a fault code.
type Problem struct {
	Path string
	Err  error
}

func (p *Problem) Unwrap() error { return p.Err }
func (p *Problem) Error() string { return p.Err.Error() }

// Refuse returns a Problem of bad input.
func Refuse(path, format string, args ...any) error {
	return at(path, fault.New(fault.BadInput, format, args...))
}

func at(path string, err error) error {
	if err == nil {
		return nil
	}
	return &Problem{Path: path, Err: err}
}

func atMost(path string, count, limit int, what string) error {
	if count > limit {
		return at(path, fault.New(fault.LimitExceeded, "there are %d %s, and the limit is %d", count, what, limit))
	}
	return nil
}

// Check returns the first Problem that shows without a look at the workspace. It trims the names in d, and composes its own.
func Check(d *domain.PipelineDefinition) (err error) {
	if d.Name, err = check.Name("name", norm.NFC.String(d.Name)); err != nil {
		return at("name", err)
	}
	if d.StartRef, err = check.Optional("startRef", d.StartRef, check.Ref); err != nil {
		return at("startRef", err)
	}
	if d.SpaceID != nil && d.Repos != nil {
		return Refuse("repos", "with spaceID the space's repos apply: leave out repos")
	}
	if len(d.Steps) == 0 {
		return Refuse("steps", "a pipeline needs at least one step")
	}
	err = cmp.Or(text("", "description", d.Description, maxTextBytes), atMost("repos", len(d.Repos), maxRepos, "repos"),
		atMost("triggers", len(d.Triggers), maxTriggers, "triggers"), atMost("steps", len(d.Steps), maxSteps, "steps"))
	for i := 0; err == nil && i < len(d.Repos); i++ {
		d.Repos[i], err = check.Name("a repo's name", d.Repos[i])
		err = at(fmt.Sprintf("repos[%d]", i), err)
	}
	for i := 0; err == nil && i < len(d.Triggers); i++ {
		err = checkTrigger(fmt.Sprintf("triggers[%d].", i), d.Triggers[i])
	}
	for i := 0; err == nil && i < len(d.Steps); i++ {
		err = checkStep(fmt.Sprintf("steps[%d].", i), d.Steps[i])
	}
	if err != nil {
		return err
	}
	stored, err := json.Marshal(d)
	if err := cmp.Or(err, checkInterval(d.Triggers), atMost("steps", len(stored), maxBytes, "bytes in the definition"), checkGraph(d.Steps)); err != nil {
		return err
	}
	return checkExpressions(d.Steps)
}

func text(prefix, field string, value *string, limit int) error {
	if value == nil {
		return nil
	}
	return at(prefix+field, check.Text(field, *value, limit))
}

// belonging says whether a field was given, and whether its owner's kind takes it or needs it.
type belonging struct {
	field                string
	given, taken, needed bool
}

func checkBelonging(prefix, owner string, fields ...belonging) error {
	for _, f := range fields {
		if f.given && !f.taken {
			return Refuse(prefix+f.field, "%s does not belong to %s", f.field, owner)
		}
	}
	for _, f := range fields {
		if f.taken && f.needed && !f.given {
			return Refuse(prefix+f.field, "%s is missing or empty, and is needed for %s", f.field, owner)
		}
	}
	return nil
}

func filled(value *string) bool { return value != nil && strings.TrimSpace(*value) != "" }

func checkTrigger(prefix string, t domain.PipelineTrigger) error {
	isCron, isEvent := t.Kind == domain.TriggerCron, t.Kind == domain.TriggerEvent
	if !isCron && !isEvent && t.Kind != domain.TriggerWebhook {
		return Refuse(prefix+"kind", "a trigger is CRON, WEBHOOK or EVENT; any pipeline can be started by hand")
	}
	err := cmp.Or(checkBelonging(prefix, "a trigger of kind "+string(t.Kind), belonging{"cron", filled(t.Cron), isCron, true},
		belonging{"timeZone", t.TimeZone != nil, isCron, false}, belonging{"event", filled(t.Event), isEvent, true}),
		text(prefix, "if", t.If, maxExpressionBytes), text(prefix, "cron", t.Cron, maxExpressionBytes), text(prefix, "event", t.Event, maxExpressionBytes))
	if err != nil {
		return err
	}
	if isEvent && !slices.Contains(events, journal.NoticeType(*t.Event)) {
		return Refuse(prefix+"event", "there is no event %.80q; the events are %v", *t.Event, events)
	}
	if isCron {
		if _, err := schedule.ParseCron(*t.Cron, ""); err != nil {
			return at(prefix+"cron", err)
		}
		if _, err := Cron(t); err != nil {
			return at(prefix+"timeZone", err)
		}
	}
	if t.If == nil {
		return nil
	}
	condition, err := expr.CompileCondition(*t.If)
	if err != nil {
		return Refuse(prefix+"if", "%w", err)
	}
	if len(condition.Steps) > 0 {
		return Refuse(prefix+"if", "a trigger's condition comes before every step, so it can read only input")
	}
	return nil
}

// checkInterval refuses @every beside another schedule, whose ticks would keep starting its interval again.
func checkInterval(triggers []domain.PipelineTrigger) error {
	crons, interval := 0, -1
	for i, t := range triggers {
		if t.Kind == domain.TriggerCron {
			if crons++; strings.Contains(*t.Cron, "@every") {
				interval = i
			}
		}
	}
	if crons > 1 && interval >= 0 {
		return Refuse(fmt.Sprintf("triggers[%d].cron", interval), "@every must be the pipeline's only cron trigger")
	}
	return nil
}

// Cron is the schedule of a CRON trigger.
func Cron(t domain.PipelineTrigger) (schedule.Cron, error) {
	return schedule.ParseCron(*t.Cron, *cmp.Or(t.TimeZone, new("")))
}

func checkStep(prefix string, s domain.PipelineStep) error {
	if !stepKey.MatchString(s.Key) {
		return Refuse(prefix+"key", "a step's key is up to 64 letters, digits, - and _, and starts with a letter or _, which %.80q does not fit", s.Key)
	}
	agent, script, approval := s.Kind == domain.StepAgent, s.Kind == domain.StepScript, s.Kind == domain.StepApproval
	if !agent && !script && !approval {
		return Refuse(prefix+"kind", "only an orchestration has %s steps", s.Kind)
	}
	if s.Retries < 0 || s.Retries > maxRetries {
		return Refuse(prefix+"retries", "retries must be from 0 to %d", maxRetries)
	}
	longest := maxApprovalSeconds
	if script {
		longest = int(wake.MaxScriptTime.Seconds())
	}
	if s.TimeoutSeconds != nil && (*s.TimeoutSeconds < 1 || *s.TimeoutSeconds > longest) {
		return Refuse(prefix+"timeoutSeconds", "timeoutSeconds must be from 1 to %d", longest)
	}
	if s.Join == domain.JoinAny && len(s.Needs) == 0 {
		return Refuse(prefix+"join", "a join of ANY needs steps to wait for")
	}
	return cmp.Or(
		checkBelonging(prefix, "a step of kind "+string(s.Kind),
			belonging{"agent", filled(s.Agent), agent, true}, belonging{"prompt", filled(s.Prompt), agent, true}, belonging{"mode", s.Mode != nil, agent, false},
			belonging{"script", filled(s.Script), script, true}, belonging{"message", filled(s.Message), approval, true},
			belonging{"timeoutSeconds", s.TimeoutSeconds != nil, !agent, false}, belonging{"retries", s.Retries > 0, !approval, false}),
		text(prefix, "agent", s.Agent, maxExpressionBytes), text(prefix, "if", s.If, maxExpressionBytes), text(prefix, "prompt", s.Prompt, maxTextBytes),
		text(prefix, "script", s.Script, maxTextBytes), text(prefix, "message", s.Message, maxTextBytes),
		atMost(prefix+"needs", len(s.Needs), maxSteps, "needs"), checkInputs(prefix+"inputs", s.Inputs),
	)
}

func checkInputs(path string, inputs []domain.StepInput) error {
	if err := atMost(path, len(inputs), maxInputs, "inputs"); err != nil {
		return err
	}
	for i, input := range inputs {
		prefix := fmt.Sprintf("%s[%d].", path, i)
		if !ValueName.MatchString(input.Name) {
			return Refuse(prefix+"name", "an input's name is up to 64 letters, digits and _, and starts with no digit, which %.80q does not fit", input.Name)
		}
		// Their variables are in upper case.
		if slices.ContainsFunc(inputs[:i], func(other domain.StepInput) bool { return strings.EqualFold(other.Name, input.Name) }) {
			return Refuse(prefix+"name", "there are two inputs named %q, apart from case", input.Name)
		}
		if err := text(prefix, "expression", &input.Expression, maxExpressionBytes); err != nil {
			return err
		}
	}
	return nil
}

func checkExpressions(steps []domain.PipelineStep) error {
	graph := GraphOf(steps)
	for i, step := range steps {
		before := graph.Before(step.Key)
		check := func(path, source string, compile func(string) (*expr.Expression, error)) error {
			compiled, err := compile(source)
			if err != nil {
				return Refuse(path, "%w", err)
			}
			for _, key := range compiled.Steps {
				if _, exists := graph[key]; !exists {
					return Refuse(path, "there is no step %.80q", key)
				} else if !before[key] {
					return Refuse(path, "the step %q does not come before %q; add it to needs", key, step.Key)
				}
			}
			return nil
		}
		if step.If != nil {
			if err := check(fmt.Sprintf("steps[%d].if", i), *step.If, expr.CompileCondition); err != nil {
				return err
			}
		}
		for j, input := range step.Inputs {
			if err := check(fmt.Sprintf("steps[%d].inputs[%d].expression", i, j), input.Expression, expr.Compile); err != nil {
				return err
			}
		}
	}
	return nil
}

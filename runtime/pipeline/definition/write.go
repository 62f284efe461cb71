package definition

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"rouse/domain"
)

// Write returns a file that Read turns into the same definition.
func Write(d domain.PipelineDefinition) (string, error) {
	root := newMapping()
	root.text("name", &d.Name)
	root.text("description", d.Description)
	if d.SpaceID != nil {
		root.text("spaceID", new(d.SpaceID.String()))
	}
	if d.Repos != nil {
		root.list("repos", d.Repos)
	}
	root.text("startRef", d.StartRef)
	if len(d.Triggers) > 0 {
		triggers := &yaml.Node{Kind: yaml.SequenceNode}
		for _, t := range d.Triggers {
			triggers.Content = append(triggers.Content, writeTrigger(t))
		}
		root.add("triggers", triggers)
	}
	steps := newMapping()
	for _, s := range d.Steps {
		steps.add(s.Key, writeStep(s))
	}
	root.add("steps", steps.Node)

	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(root.Node); err != nil {
		return "", err
	}
	err := encoder.Close()
	return out.String(), err
}

func writeTrigger(t domain.PipelineTrigger) *yaml.Node {
	m := newMapping()
	switch t.Kind {
	case domain.TriggerCron:
		m.text("cron", t.Cron)
		m.text("timeZone", t.TimeZone)
	case domain.TriggerEvent:
		m.text("event", t.Event)
	default:
		m.bare("webhook", "true")
	}
	m.text("if", t.If)
	return m.Node
}

func writeStep(s domain.PipelineStep) *yaml.Node {
	m := newMapping()
	if len(s.Needs) > 0 {
		m.list("needs", s.Needs)
	}
	if s.Join == domain.JoinAny {
		m.bare("join", string(s.Join))
	}
	m.text("if", s.If)
	if s.Retries > 0 {
		m.bare("retries", strconv.Itoa(s.Retries))
	}
	if s.TimeoutSeconds != nil {
		m.bare("timeoutSeconds", strconv.Itoa(*s.TimeoutSeconds))
	}
	if len(s.Inputs) > 0 {
		inputs := newMapping()
		for _, input := range s.Inputs {
			inputs.text(input.Name, &input.Expression)
		}
		m.add("inputs", inputs.Node)
	}
	switch s.Kind {
	case domain.StepAgent:
		m.text("agent", s.Agent)
		m.text("mode", (*string)(s.Mode))
		m.text("prompt", s.Prompt)
	case domain.StepScript:
		m.text("script", s.Script)
	default:
		m.text("approval", s.Message)
	}
	return m.Node
}

type mapping struct{ *yaml.Node }

func newMapping() mapping { return mapping{&yaml.Node{Kind: yaml.MappingNode}} }

func (m mapping) add(key string, value *yaml.Node) { m.Content = append(m.Content, scalar(key), value) }

func (m mapping) bare(key, value string) { m.add(key, &yaml.Node{Kind: yaml.ScalarNode, Value: value}) }

func (m mapping) text(key string, value *string) {
	if value != nil {
		m.add(key, scalar(*value))
	}
}

func (m mapping) list(key string, values []string) {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, value := range values {
		list.Content = append(list.Content, scalar(value))
	}
	m.add(key, list)
}

func scalar(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// A block would lose the blanks that start the text or end a line.
	if strings.TrimLeft(text, " \t\n") != text || strings.Contains(text+"\n", "\t\n") || strings.ContainsAny(text, "\u0085\u2028\u2029") {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

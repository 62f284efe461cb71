package definition

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"github.com/google/uuid"
	"go.yaml.in/yaml/v3"

	"rouse/domain"
	"rouse/fault"
)

const noBreakSpace = "\u00a0"

// syntaxError is the only form in which the parser gives a line.
var syntaxError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

// File is a definition as it was read, and not yet checked.
type File struct {
	Definition domain.PipelineDefinition

	name string
	// lines holds the line of each path.
	lines map[string]int
}

// Place puts the file's name and line before a Problem.
func (f *File) Place(p *Problem) error {
	path := p.Path
	for path != "" && f.lines[path] == 0 {
		path = path[:max(strings.LastIndexAny(path, ".["), 0)]
	}
	return f.errorAt(f.lines[path], p.Err)
}

func (f *File) errorAt(line int, err error) error {
	return fault.New(fault.CodeOf(err), "%s:%d: %w", f.name, max(line, 1), err)
}

// Read takes a YAML file apart. Its errors start with the name and a line.
func Read(name, text string) (*File, error) {
	if len(text) > maxBytes {
		return nil, fault.New(fault.LimitExceeded, "%s is larger than the limit of %d KiB", name, maxBytes>>10)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF")), "\n")
	file, err := read(name, lines)
	if err != nil {
		return nil, cmp.Or(blameNoBreakSpace(name, lines), err)
	}
	return file, nil
}

// blameNoBreakSpace names the first line that needs a plain space for the file to be read, if nothing else is wrong.
// The parser takes a no-break space for a letter, so its own complaint is of something else, often on another line.
// Only reading again tells such a space from one that belongs in a prompt.
func blameNoBreakSpace(name string, lines []string) error {
	plain := strings.Split(strings.ReplaceAll(strings.Join(lines, "\n"), noBreakSpace, " "), "\n")
	failsKeeping := func(count int) bool {
		_, err := read(name, slices.Concat(lines[:count], plain[count:]))
		return err != nil
	}
	if slices.Equal(lines, plain) || failsKeeping(0) {
		return nil
	}
	return (&File{name: name}).errorAt(sort.Search(len(lines), failsKeeping),
		fault.New(fault.BadInput, "this line has a no-break space (U+00A0), which YAML does not take for a space; replace it with a plain one"))
}

func read(name string, lines []string) (*File, error) {
	r := &reader{File: &File{name: name, lines: map[string]int{}}, source: slices.Clone(lines)}
	for i, line := range r.source {
		if strings.ContainsFunc(line, func(char rune) bool { return unicode.IsControl(char) && char != '\t' }) {
			return nil, r.errorAt(i+1, fault.New(fault.BadInput, "this line has a control character; save the file as UTF-8 text"))
		}
		// Unseen spaces would break a script's line continuations and here-documents.
		r.source[i] = strings.TrimRight(line, " \t")
	}
	decoder := yaml.NewDecoder(strings.NewReader(strings.Join(r.source, "\n")))
	var root *yaml.Node
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			parts := syntaxError.FindStringSubmatch(err.Error())
			line, _ := strconv.Atoi(parts[1]) // It leaves out the first line's number.
			return nil, r.errorAt(line, fault.New(fault.BadInput, "this is not valid YAML: %s%s", parts[2], r.unseenAt(line)))
		}
		if content := document.Content[0]; !isNull(content) {
			if root != nil {
				r.refuse(content, "a file holds one pipeline, and a second starts here")
			}
			root = content
		}
	}
	if root == nil {
		return nil, r.errorAt(1, fault.New(fault.BadInput, "the file is empty"))
	}
	r.pipeline(root)
	return r.File, r.err
}

// unseenAt names what a line holds that looks like a space, and that YAML does not take for one.
func (r *reader) unseenAt(line int) string {
	switch text := r.source[min(max(line, 1), len(r.source))-1]; {
	case strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
		return "; indent with spaces, not tabs"
	case strings.Contains(text, noBreakSpace):
		return "; the line has a no-break space"
	}
	return ""
}

func (r *reader) pipeline(root *yaml.Node) {
	d := &r.Definition
	r.object(root, "", fields{
		"name":        func(n *yaml.Node) { d.Name = r.text(n) },
		"description": r.into(&d.Description),
		"startRef":    r.into(&d.StartRef),
		"repos":       func(n *yaml.Node) { d.Repos = r.texts(n, "repos") },
		"spaceID": func(n *yaml.Node) {
			id, err := uuid.Parse(r.text(n))
			if d.SpaceID = &id; err != nil {
				r.refuse(n, "expected the id of a space")
			}
		},
		"triggers": func(n *yaml.Node) {
			for i, item := range r.items(n) {
				d.Triggers = append(d.Triggers, r.trigger(item, indexed("triggers", i)))
			}
		},
		"steps": r.steps,
	})
}

func (r *reader) trigger(n *yaml.Node, path string) (t domain.PipelineTrigger) {
	r.lines[path] = n.Line
	webhook := r.resolve(n).Value == "webhook"
	if !webhook && r.resolve(n).Kind != yaml.ScalarNode {
		r.object(n, path+".", fields{
			"cron": r.into(&t.Cron), "timeZone": r.into(&t.TimeZone), "event": r.into(&t.Event), "if": r.into(&t.If),
			"webhook": func(n *yaml.Node) {
				if webhook = true; !slices.Contains([]string{"", "true", "yes", "on"}, strings.ToLower(r.text(n))) {
					r.refuse(n, "webhook takes only true; to have no webhook, remove the trigger")
				}
			},
		})
	}
	switch {
	case webhook:
		t.Kind = domain.TriggerWebhook
	case t.Cron != nil:
		t.Kind = domain.TriggerCron
	case t.Event != nil:
		t.Kind = domain.TriggerEvent
	default:
		r.refuse(n, "a trigger needs one of cron, webhook and event; any pipeline can be started by hand")
	}
	return t
}

// steps takes a mapping by key, or a list in which each step gives its own.
func (r *reader) steps(n *yaml.Node) {
	if r.resolve(n).Kind == yaml.SequenceNode {
		for _, item := range r.items(n) {
			r.step(nil, item)
		}
		return
	}
	for _, e := range r.entries(n) {
		r.step(e.key, e.value)
	}
}

func (r *reader) step(key, n *yaml.Node) {
	path, start := indexed("steps", len(r.Definition.Steps)), cmp.Or(key, n)
	r.lines[path] = start.Line
	s := domain.PipelineStep{Join: domain.JoinAll}
	known := fields{
		"agent": r.into(&s.Agent), "prompt": r.into(&s.Prompt), "script": r.into(&s.Script), "approval": r.into(&s.Message), "if": r.into(&s.If),
		"needs":          func(n *yaml.Node) { s.Needs = r.texts(n, path+".needs") },
		"join":           func(n *yaml.Node) { s.Join = domain.Join(r.choice(n, s.Join.Values())) },
		"mode":           func(n *yaml.Node) { s.Mode = new(domain.Mode(r.choice(n, domain.ModeChat.Values()))) },
		"retries":        func(n *yaml.Node) { s.Retries = r.number(n) },
		"timeoutSeconds": func(n *yaml.Node) { s.TimeoutSeconds = new(r.number(n)) },
		"inputs": func(n *yaml.Node) {
			for i, e := range r.entries(n) {
				r.lines[indexed(path+".inputs", i)] = e.key.Line
				s.Inputs = append(s.Inputs, domain.StepInput{Name: e.key.Value, Expression: r.text(e.value)})
			}
		},
	}
	if key == nil {
		known["key"] = func(n *yaml.Node) { s.Key = r.text(n) }
	} else {
		s.Key = key.Value
	}
	r.object(n, path+".", known)
	r.lines[path+".message"] = r.lines[path+".approval"]
	kinds := 0
	for kind, given := range map[domain.StepKind]*string{domain.StepAgent: s.Agent, domain.StepScript: s.Script, domain.StepApproval: s.Message} {
		if given != nil {
			s.Kind, kinds = kind, kinds+1
		}
	}
	if kinds != 1 {
		r.refuse(start, "a step needs exactly one of agent, script and approval")
	}
	r.Definition.Steps = append(r.Definition.Steps, s)
}

package skill

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	entskill "rouse/ent/skill"
	"rouse/ent/viewer"
	"rouse/runtime/tool"
	"rouse/runtime/worktree"
)

// partBytes leaves room in a tool's output for the lines around one part of a skill.
const partBytes = tool.MaxOutput - 5_000

// Entry is a skill that a run can use.
type Entry struct {
	Name, Description, Body string
	// Dir holds a repo's skill and its other files. It is empty for the workspace's.
	Dir string
}

// Shelf is every skill that a run can reach. The workspace's win over a repo's of the same name.
type Shelf struct {
	// Problems has a line for each file that could not be used, with its name and line.
	Problems []string
	entries  map[string]Entry
	// inRepos has the names of the repos' skills, also where the workspace's wins.
	inRepos []string
}

// Open is for the server. It reads the repos' skills as they are now.
func (s *Service) Open(ctx context.Context, workspaceID uuid.UUID, trees []worktree.Tree) (*Shelf, error) {
	stored, err := s.db.Skill.Query().Where(entskill.WorkspaceID(workspaceID)).All(viewer.System(ctx))
	if err != nil {
		return nil, fmt.Errorf("load skills: %w", err)
	}
	shelf := readRepos(trees)
	for _, row := range stored {
		shelf.entries[row.Name] = entryOf(row)
	}
	return shelf, nil
}

// Find ignores letter case.
func (s *Shelf) Find(name string) (Entry, bool) {
	entry, ok := s.entries[fold(name)]
	return entry, ok
}

// Listed returns, by name, the skills named on an agent and those of the repos, and the names that match none.
func (s *Shelf) Listed(onAgent []string) (listed []Entry, missing []string) {
	found := map[string]Entry{}
	for _, name := range slices.Concat(onAgent, s.inRepos) {
		if entry, ok := s.Find(name); ok {
			found[entry.Name] = entry
		} else {
			missing = append(missing, name)
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Entry) int { return strings.Compare(a.Name, b.Name) }), missing
}

type loadArguments struct {
	Name string `json:"name"`
	Part int    `json:"part,omitempty" jsonschema_description:"Which part of a long skill, from 1."`
}

// Tool is load_skill.
func (s *Shelf) Tool() tool.Tool {
	return tool.New(tool.Spec[loadArguments]{
		Name:        "load_skill",
		Description: "Returns the instructions of a skill, given its name.",
		ReadOnly:    true,
		Run:         func(_ context.Context, in loadArguments, _ func(string)) tool.Result { return s.load(in) },
	})
}

func (s *Shelf) load(in loadArguments) tool.Result {
	entry, ok := s.Find(in.Name)
	if !ok {
		return tool.Errorf("there is no skill named %.80q; the skills are [%s]", in.Name, strings.Join(slices.Sorted(maps.Keys(s.entries)), ", "))
	}
	var parts []string
	for rest := entry.Body; rest != ""; {
		part := tool.Head(rest, partBytes)
		parts, rest = append(parts, part), rest[len(part):]
	}
	number := max(in.Part, 1)
	if number > len(parts) {
		return tool.Errorf("the last part of the skill %q is part %d", entry.Name, len(parts))
	}
	output := parts[number-1]
	if entry.Dir != "" {
		output = fmt.Sprintf("[This skill's paths are relative to %q.]\n%s", entry.Dir, output)
	}
	if number < len(parts) {
		output += fmt.Sprintf("\n[Part %d of %d. Call again with part %d.]", number, len(parts), number+1)
	}
	return tool.Result{Output: output}
}

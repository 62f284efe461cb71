package definition

import (
	"fmt"
	"slices"
	"strings"

	"rouse/domain"
)

// Graph holds a definition's steps by key.
type Graph map[string]domain.PipelineStep

// GraphOf indexes steps.
func GraphOf(steps []domain.PipelineStep) Graph {
	graph := Graph{}
	for _, step := range steps {
		graph[step.Key] = step
	}
	return graph
}

// Before returns the steps that a step needs, directly or through others.
func (g Graph) Before(key string) map[string]bool {
	before := map[string]bool{}
	for open := slices.Clone(g[key].Needs); len(open) > 0; open = open[1:] {
		if next := open[0]; !before[next] {
			before[next] = true
			open = append(open, g[next].Needs...)
		}
	}
	return before
}

func checkGraph(steps []domain.PipelineStep) error {
	index := map[string]int{}
	for i, step := range steps {
		if _, taken := index[step.Key]; taken {
			return Refuse(fmt.Sprintf("steps[%d].key", i), "there are two steps with the key %q", step.Key)
		}
		index[step.Key] = i
	}
	sound := map[string]bool{}
	var visit func(trail []string) error
	visit = func(trail []string) error {
		key := trail[len(trail)-1]
		if sound[key] {
			return nil
		}
		for j, need := range steps[index[key]].Needs {
			path := fmt.Sprintf("steps[%d].needs[%d]", index[key], j)
			if _, exists := index[need]; !exists {
				return Refuse(path, "there is no step %.80q", need)
			}
			if from := slices.Index(trail, need); from >= 0 {
				return Refuse(path, "the steps form a cycle: %s needs %s", strings.Join(trail[from:], " needs "), need)
			}
			if err := visit(append(trail, need)); err != nil {
				return err
			}
		}
		sound[key] = true
		return nil
	}
	for _, step := range steps {
		if err := visit([]string{step.Key}); err != nil {
			return err
		}
	}
	return nil
}

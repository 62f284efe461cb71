package files

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"rouse/runtime/tool"
)

const (
	maxQueryBytes = 256
	maxRanked     = 50
)

type fuzzyArguments struct {
	Query string `json:"query" jsonschema_description:"Words or letters of the path, such as \"user service\" or usrsvc. Letter case is ignored."`
}

var fuzzyTool = fileTool[fuzzyArguments]{
	name: "search_files",
	description: "List files under the working directory whose paths resemble the query, best first. " +
		"It looks at names, not contents. Skips .git and what git ignores.",
	readOnly: true,
	intent:   func(p place, _ fuzzyArguments) tool.Intent { return scope{}.intent(p) },
	run:      searchFiles,
}

type ranked struct {
	path  string
	score int
}

func byRank(a, b ranked) int {
	return cmp.Or(b.score-a.score, len(a.path)-len(b.path), strings.Compare(a.path, b.path))
}

func searchFiles(ctx context.Context, t tree, a fuzzyArguments) (string, error) {
	words := strings.Fields(strings.ToLower(a.Query))
	if len(words) == 0 || len(a.Query) > maxQueryBytes {
		return "", fmt.Errorf("query must have 1 to %d bytes, not all spaces", maxQueryBytes)
	}
	var best []ranked
	w := walker{tree: t, visit: func(name string, kind fs.FileMode) error {
		candidate := ranked{path: t.show(name)}
		if candidate.score = score(strings.ToLower(candidate.path), words); candidate.score > 0 && !kind.IsDir() {
			at, _ := slices.BinarySearchFunc(best, candidate, byRank)
			best = slices.Insert(best, at, candidate)
			// One more than is shown tells the listing that there are more.
			best = best[:min(len(best), maxRanked+1)]
		}
		return nil
	}}
	if err := w.run(ctx); err != nil {
		return "", err
	}
	found := &listing{room: maxRanked}
	for _, r := range best {
		// A full listing stays full, and the report says so.
		_ = found.add(r.path)
	}
	return w.report(found), nil
}

// score is zero unless every word matches.
func score(file string, words []string) (total int) {
	for _, word := range words {
		points := scoreWord(file, word)
		if points == 0 {
			return 0
		}
		total += points
	}
	return total
}

// scoreWord prefers the file's own name to its directories, and whole text to scattered letters.
func scoreWord(file, word string) int {
	base := path.Base(file)
	switch {
	case word == file, word == base, word == strings.TrimSuffix(base, path.Ext(base)):
		return 6
	case strings.HasPrefix(base, word):
		return 5
	case strings.Contains(base, word):
		return 4
	case strings.Contains(file, word):
		return 3
	case hasInOrder(base, word):
		return 2
	case hasInOrder(file, word):
		return 1
	}
	return 0
}

func hasInOrder(text, letters string) (found bool) {
	for _, letter := range letters {
		if _, text, found = strings.Cut(text, string(letter)); !found {
			break
		}
	}
	return found
}

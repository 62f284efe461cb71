package skill

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"rouse/runtime/command"
	"rouse/runtime/internal/repofile"
	"rouse/runtime/tool"
	"rouse/runtime/worktree"
)

const (
	maxRepoBytes = 16 << 20
	maxProblems  = 20
)

// places hold a repo's skills. Of two skills with one name, the earlier place's wins.
var places = []string{".rouse/skills", ".agents/skills", ".claude/skills"}

// readRepos takes the repos in order of name. What cannot be used becomes a problem, and costs no other skill.
func readRepos(trees []worktree.Tree) *Shelf {
	shelf := &Shelf{entries: map[string]Entry{}}
	for _, tree := range slices.SortedFunc(slices.Values(trees), func(a, b worktree.Tree) int { return strings.Compare(a.Name, b.Name) }) {
		for _, err := range shelf.readRepo(tree.Path) {
			shelf.Problems = append(shelf.Problems, tool.Clean(fmt.Sprintf("repo %s: %v", tree.Name, err)))
		}
	}
	if extra := len(shelf.Problems) - maxProblems; extra > 0 {
		shelf.Problems = append(shelf.Problems[:maxProblems], fmt.Sprintf("%d more skills could not be used", extra))
	}
	shelf.inRepos = slices.Collect(maps.Keys(shelf.entries))
	return shelf
}

func (s *Shelf) readRepo(treePath string) (problems []error) {
	root, err := os.OpenRoot(treePath)
	if err != nil {
		return []error{err}
	}
	defer root.Close()
	room := maxRepoBytes
	for _, place := range places {
		names, err := namesIn(root, place)
		if err != nil && !absent(err) {
			problems = append(problems, fmt.Errorf("%s cannot be used: %w", place, err))
		}
		for _, name := range names {
			file := path.Join(place, name, "SKILL.md")
			content, err := repofile.Read(root, file, maxFileBytes+1)
			if room -= len(content); room < 0 {
				return append(problems, fmt.Errorf("its skills pass the limit of %d MiB, so %s and later ones are left out", maxRepoBytes>>20, file))
			}
			if err == nil {
				err = s.add(treePath, file, string(content))
			} else if !absent(err) {
				err = fmt.Errorf("%s cannot be used: %w", file, err)
			}
			if err != nil && !absent(err) {
				problems = append(problems, err)
			}
		}
	}
	return problems
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }

func namesIn(root *os.Root, place string) ([]string, error) {
	dir, err := repofile.Open(root, place)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(maxSkills + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(names) > maxSkills {
		return nil, fmt.Errorf("it has more than %d entries", maxSkills)
	}
	slices.Sort(names)
	return names, nil
}

func (s *Shelf) add(treePath, file, content string) error {
	entry, err := parse(file, content)
	if err != nil {
		return err
	}
	entry.Name, entry.Description, entry.Dir = fold(entry.Name), entry.described(), filepath.Join(treePath, path.Dir(file))
	// Front matter often has a title for a name.
	if !command.IsName(entry.Name) {
		entry.Name = fold(filepath.Base(entry.Dir))
	}
	if !command.IsName(entry.Name) {
		return fmt.Errorf("%s needs a name, in its front matter or as its directory's: %s", file, nameRule)
	}
	switch first, taken := s.entries[entry.Name]; {
	case !taken:
		s.entries[entry.Name] = entry
	case first.Body != entry.Body:
		return fmt.Errorf("%s is left out, since an earlier skill is also named %q", file, entry.Name)
	}
	return nil
}

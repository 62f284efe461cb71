package render

import (
	"fmt"
	"strings"

	"rouse/cli/api"
)

const shortHash = 10

// Heading writes a title on a line of its own.
func (s *Screen) Heading(text string) { s.line(bold, Line(text, lineWidth)) }

// Patch shows a patch to a person, with control and invisible characters spelled out.
func (s *Screen) Patch(patch string) {
	inHunk := false
	for line := range strings.Lines(patch) {
		look := normal
		switch {
		case strings.HasPrefix(line, "@@"):
			look, inHunk = cyan, true
		case strings.HasPrefix(line, "diff ") || !inHunk:
			look, inHunk = bold, false
		case line[0] == '+':
			look = green
		case line[0] == '-':
			look = red
		}
		s.line(look, visible(strings.TrimSuffix(line, "\n")))
	}
}

// Stat lists a worktree's new commits and changed files, and adds them up.
func (s *Screen) Stat(diff api.RepoDiff) {
	s.Heading(diff.Name)
	for _, commit := range diff.Commits {
		subject, _, _ := strings.Cut(commit.Message, "\n")
		s.Say("  commit    %.*s %s", shortHash, commit.Sha, Line(subject, lineWidth))
	}
	var additions, deletions int
	for _, file := range diff.Files {
		name, size := file.Path, fmt.Sprintf("+%d -%d", file.Additions, file.Deletions)
		if file.OldPath != nil {
			name = *file.OldPath + " → " + name
		}
		if file.Binary {
			size = "binary"
		}
		s.Fact(words(file.Kind), strings.ReplaceAll(visible(name), "\n", "<U+000A>")+"  "+size)
		additions, deletions = additions+file.Additions, deletions+file.Deletions
	}
	s.Say("  %s, +%d -%d", counted(len(diff.Files), "file"), additions, deletions)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(int64(n)) + " " + noun
}

package checkpoint

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/tool"
	"rouse/runtime/worktree"
)

const (
	maxSummaryBytes = 4 << 10
	maxPathBytes    = 4096
	// maxListBytes leaves room for changes on get_diff's first page.
	maxListBytes = 24_000
	pageBytes    = 40_000
)

// Summary lists for an agent, in at most about 4 KiB, the commits and files that differ between two checkpoints.
// Paths and subjects are quoted. It is empty if nothing differs. It is for the server.
func (s *Service) Summary(ctx context.Context, from, to uuid.UUID) (string, error) {
	diff, err := s.between(viewer.System(ctx), from, to, worktree.NoPatch)
	if err != nil {
		return "", err
	}
	return strings.TrimSuffix(describe(diff, maxSummaryBytes), "\n"), nil
}

// describe gives each worktree an equal share of limit, and its commits at most half of that.
func describe(diff *worktree.Diff, limit int) string {
	var text strings.Builder
	for _, repo := range diff.Repos {
		share := limit / len(diff.Repos)
		end := text.Len() + share
		if repo.RepoID == nil {
			text.WriteString("In the working root, outside any worktree:\n")
		} else {
			fmt.Fprintf(&text, "In the worktree %q:\n", repo.Name)
		}
		list(&text, end-share/2, "commits", repo.Commits, func(c worktree.Commit) string {
			subject, _, _ := strings.Cut(c.Message, "\n")
			return fmt.Sprintf("commit %.12s %.120q", c.SHA, subject)
		})
		list(&text, end, "files", repo.Files, describeFile)
	}
	return text.String()
}

// list adds lines for as long as text stays within end bytes.
func list[T any](text *strings.Builder, end int, plural string, items []T, describe func(T) string) {
	for i, item := range items {
		line := "- " + describe(item) + "\n"
		if text.Len()+len(line) > end {
			fmt.Fprintf(text, "- and %d more %s\n", len(items)-i, plural)
			return
		}
		text.WriteString(line)
	}
}

func describeFile(file worktree.FileChange) string {
	line := fmt.Sprintf("%s %q", strings.ToLower(string(file.Kind)), file.Path)
	if file.OldPath != nil {
		line += fmt.Sprintf(" from %q", *file.OldPath)
	}
	if file.Binary {
		return line + " (binary)"
	}
	return fmt.Sprintf("%s (+%d -%d)", line, file.Additions, file.Deletions)
}

type diffArguments struct {
	Path   string `json:"path,omitempty" jsonschema_description:"Show only this file or directory, as the list of files names it."`
	Offset int    `json:"offset,omitempty" jsonschema_description:"Where to go on, as the end of a long result says."`
}

// DiffTool is get_diff: the conversation's changes up to its latest checkpoint, for a run that has no shell.
func (s *Service) DiffTool(c *ent.Conversation) tool.Tool {
	return tool.New(tool.Spec[diffArguments]{
		Name: "get_diff",
		Description: "Show what has changed in this conversation's worktrees, committed or not: a list of commits and files, then a unified diff. " +
			"For a pull request, that includes the pull request's own changes. Edits of the current turn are not in it yet.",
		ReadOnly: true,
		Run: func(ctx context.Context, arguments diffArguments, _ func(string)) tool.Result {
			return s.showDiff(viewer.System(ctx), c, arguments)
		},
	})
}

func (s *Service) showDiff(ctx context.Context, c *ent.Conversation, arguments diffArguments) tool.Result {
	how := worktree.Comparison{Patch: worktree.PatchToRead}
	if name := path.Clean(arguments.Path); name != "." {
		how.Path = name
	}
	if how.Path != "" && (!filepath.IsLocal(how.Path) || len(how.Path) > maxPathBytes || strings.ContainsRune(how.Path, 0)) {
		return tool.Errorf("path must be relative to a worktree and lie inside it, in at most %d bytes", maxPathBytes)
	}
	diff := &worktree.Diff{}
	latest, err := s.Latest(ctx, c.ID)
	if latest != nil {
		diff, err = s.sinceStart(ctx, c, latest, how)
	}
	if err != nil {
		return tool.Errorf("the server could not make the diff")
	}
	if len(diff.Repos) == 0 {
		return tool.Result{Output: "No changes."}
	}
	var text strings.Builder
	text.WriteString(describe(diff, maxListBytes))
	for _, repo := range diff.Repos {
		fmt.Fprintf(&text, "\nThe diff of %q:\n%s", repo.Name, repo.Patch)
		if repo.Truncated {
			text.WriteString("[This diff is too large to show whole. Give a path to see the rest.]\n")
		}
	}
	return page(text.String(), arguments.Offset)
}

func page(text string, offset int) tool.Result {
	if offset < 0 || offset >= len(text) {
		return tool.Errorf("offset must be from 0 to %d", len(text)-1)
	}
	for !utf8.RuneStart(text[offset]) {
		offset--
	}
	shown := tool.Head(text[offset:], pageBytes)
	if offset+len(shown) == len(text) {
		return tool.Result{Output: shown}
	}
	if end := strings.LastIndexByte(shown, '\n'); end > pageBytes/2 {
		shown = shown[:end+1]
	}
	next := offset + len(shown)
	return tool.Result{Output: fmt.Sprintf("%s\n[%d more bytes. Go on with offset %d.]", shown, len(text)-next, next)}
}

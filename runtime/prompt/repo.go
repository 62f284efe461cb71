package prompt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"rouse/fault"
	"rouse/runtime/internal/repofile"
)

const maxInstructionBytes = 64 << 10

// RepoInstructions returns a worktree's AGENTS.md, or its CLAUDE.md if that is
// missing or blank, or else "". The text is valid UTF-8 with LF line endings, cut
// with a note past 64 KiB. An agent may have put anything under those names, so
// one that is not a regular file inside the tree is a fault.BadInput.
func RepoInstructions(treePath string) (string, error) {
	root, err := os.OpenRoot(treePath)
	if err != nil {
		return "", fault.New(fault.WorktreeFailed, "open the worktree: %w", err)
	}
	defer root.Close()
	for _, name := range []string{"AGENTS.md", "CLAUDE.md"} {
		text, err := readInstructions(root, name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fault.New(fault.BadInput, "the repository's %s cannot be used: %w", name, err)
		}
		if text != "" {
			return text, nil
		}
	}
	return "", nil
}

func readInstructions(root *os.Root, name string) (string, error) {
	raw, err := repofile.Read(root, name, maxInstructionBytes+1)
	if err != nil {
		return "", err
	}
	var note string
	if end := maxInstructionBytes; len(raw) > end {
		for end > maxInstructionBytes-utf8.UTFMax && !utf8.RuneStart(raw[end]) {
			end--
		}
		raw, note = raw[:end], fmt.Sprintf("\n[Cut at %d KiB. The rest is in %s.]", maxInstructionBytes>>10, name)
	}
	text := strings.NewReplacer("\r\n", "\n", "\x00", "\uFFFD").Replace(strings.ToValidUTF8(string(raw), "\uFFFD"))
	return strings.TrimSpace(text) + note, nil
}

package prompt

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rouse/fault"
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
	// Without O_NONBLOCK, opening a FIFO waits for a writer.
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	raw, err := io.ReadAll(io.LimitReader(decoded, maxInstructionBytes+1))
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

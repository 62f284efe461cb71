package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"rouse/runtime/tool"
)

const defaultLines = 2000

type readArguments struct {
	Path   string `json:"path" jsonschema_description:"Absolute, or relative to the working directory."`
	Offset int    `json:"offset,omitempty" jsonschema_description:"First line to show, counted from 1."`
	Limit  int    `json:"limit,omitempty" jsonschema_description:"Most lines to show. Default 2000."`
	Column int    `json:"column,omitempty" jsonschema_description:"Character of the first line to start at, counted from 1. For very long lines."`
}

var readTool = fileTool[readArguments]{
	name: "read",
	description: "Read a text file, or list a directory. Each line is shown after its number and a tab, " +
		"which are not part of the file. Long files come in pages.",
	readOnly: true,
	intent: func(p place, a readArguments) tool.Intent {
		return tool.Intent{Reads: intended(p.target, a.Path)}
	},
	run: read,
}

func read(_ context.Context, t tree, a readArguments) (string, error) {
	if min(a.Offset, a.Limit, a.Column) < 0 {
		return "", errors.New("offset, limit and column cannot be negative")
	}
	name, err := t.name(t.target, a.Path)
	if err != nil {
		return "", err
	}
	raw, err := t.loadText(name)
	if errors.Is(err, errDirectory) {
		return readDirectory(t, name, a)
	}
	if err != nil {
		return "", err
	}
	_, body := splitMark(raw)
	if body == "" {
		return "[The file is empty.]", nil
	}
	text, err := page(body, a)
	if err == nil && !utf8.ValidString(body) {
		text += "[" + placeholder + " stands for a byte that is not UTF-8. Copy it as shown, and a partial change keeps the byte.]\n"
	}
	return text, err
}

func readDirectory(t tree, name string, a readArguments) (string, error) {
	entries, err := t.list(name)
	if err != nil {
		return "", err
	}
	heading := fmt.Sprintf("[%s is a directory. Entries: %d.]\n", t.show(name), len(entries))
	if len(entries) == 0 {
		return heading, nil
	}
	var listing strings.Builder
	for _, entry := range entries {
		listing.WriteString(entry.Name())
		if entry.IsDir() {
			listing.WriteString("/")
		}
		listing.WriteString("\n")
	}
	text, err := page(listing.String(), a)
	return heading + text, err
}

// page numbers the lines asked for. It cuts a line only if that line alone overfills a page.
func page(body string, a readArguments) (string, error) {
	first, limit, total := max(a.Offset, 1), cmp.Or(a.Limit, defaultLines), countLines(body)
	if first > total {
		return "", fmt.Errorf("offset %d is past the last line, %d", first, total)
	}
	var out strings.Builder
	number := 0
	for line := range strings.Lines(body) {
		if number++; number < first {
			continue
		}
		text, _ := splitEnding(line)
		if number == first {
			text = dropCharacters(text, a.Column-1)
		}
		text = tool.Clean(text[:min(len(text), pageBytes+utf8.UTFMax)])
		if number > first && (number-first >= limit || out.Len()+len(text) > pageBytes) {
			fmt.Fprintf(&out, "[Lines %d-%d of %d. Continue with offset=%d.]\n", first, number-1, total, number)
			break
		}
		shown := tool.Head(text, pageBytes)
		fmt.Fprintf(&out, "%d\t%s\n", number, shown)
		if len(shown) < len(text) {
			next := max(a.Column, 1) + utf8.RuneCountInString(shown)
			fmt.Fprintf(&out, "[Line %d of %d is cut. Continue with offset=%d column=%d.]\n", number, total, number, next)
			break
		}
	}
	return out.String(), nil
}

func countLines(body string) int {
	if lacksFinalNewline(body) {
		return strings.Count(body, "\n") + 1
	}
	return strings.Count(body, "\n")
}

func dropCharacters(text string, count int) string {
	for i := range text {
		if count <= 0 {
			return text[i:]
		}
		count--
	}
	return ""
}

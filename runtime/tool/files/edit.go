package files

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rouse/runtime/tool"
)

// maxChangeBytes limits a patch, and each text of an edit.
const maxChangeBytes = 4 << 20

type editArguments struct {
	Path       string `json:"path" jsonschema_description:"Absolute, or relative to the working directory."`
	OldText    string `json:"old_text" jsonschema_description:"The text to replace, exactly as in the file, without line numbers."`
	NewText    string `json:"new_text" jsonschema_description:"What to put in its place. May be empty."`
	ReplaceAll bool   `json:"replace_all,omitempty" jsonschema_description:"Replace every occurrence."`
}

var editTool = fileTool[editArguments]{
	name: "edit",
	description: "Replace text in an existing file. old_text must occur exactly once, unless replace_all is set. " +
		"Write line breaks as LF; the file keeps its own line endings.",
	intent: func(p place, a editArguments) tool.Intent {
		return tool.Intent{Writes: intended(p.target, a.Path)}
	},
	run: edit,
}

func edit(ctx context.Context, t tree, a editArguments) (string, error) {
	name, err := t.name(t.target, a.Path)
	if err != nil {
		return "", err
	}
	switch {
	case a.OldText == "":
		return "", errors.New("old_text is empty; to insert, give a neighbouring line in both old_text and new_text")
	case a.OldText == a.NewText:
		return "", errors.New("old_text and new_text are the same")
	case max(len(a.OldText), len(a.NewText)) > maxChangeBytes:
		return "", fmt.Errorf("old_text and new_text are limited to %d MiB each", maxChangeBytes>>20)
	}
	raw, err := t.loadText(name)
	if err != nil {
		return "", err
	}
	mark, body := splitMark(raw)
	body, count, err := editBody(ctx, body, a)
	if err != nil {
		return "", t.explain(name, err)
	}
	if err := t.commit(update{name: name, content: mark + body}); err != nil {
		return "", err
	}
	return fmt.Sprintf("Edited %s. Replacements: %d.", t.show(name), count), nil
}

func editBody(ctx context.Context, body string, a editArguments) (string, int, error) {
	seen, ending := view(body), usualEnding(body)
	if !strings.Contains(seen, a.OldText) {
		// The model may have copied raw text, from a command's output.
		if rest, ok := strings.CutPrefix(a.OldText, byteOrderMark); ok && rest != "" {
			a.OldText, a.NewText = rest, strings.TrimPrefix(a.NewText, byteOrderMark)
		}
		a.OldText = view(a.OldText)
	}
	if !strings.Contains(a.OldText, "\r\n") {
		a.NewText = strings.ReplaceAll(a.NewText, "\r\n", "\n")
	}
	// Numbered lines do not show that the last one lacks its newline.
	padded := lacksFinalNewline(body) && strings.HasSuffix(seen+"\n", a.OldText) &&
		(a.ReplaceAll || !strings.Contains(seen, a.OldText))
	if padded {
		body = withFinalNewline(body)
		seen += "\n"
	}
	first := strings.Index(seen, a.OldText)
	switch {
	case first < 0:
		return "", 0, notFound(seen, a.OldText)
	case !a.ReplaceAll && strings.Contains(seen[first+1:], a.OldText):
		return "", 0, ambiguous(seen, a.OldText)
	}
	body, count, err := replace(ctx, body, seen, ending, a)
	if padded {
		body, _ = splitEnding(body)
	}
	return body, count, err
}

func replace(ctx context.Context, body, seen, ending string, a editArguments) (string, int, error) {
	var out strings.Builder
	for count := 0; ; count++ {
		before, after, found := strings.Cut(seen, a.OldText)
		if !found {
			return out.String() + body, count, nil
		}
		start := rawLength(body, len(before))
		end := start + rawLength(body[start:], len(a.OldText))
		replacement, err := rewrite(body[start:end], a.NewText, ending)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return "", 0, err
		}
		out.WriteString(body[:start])
		out.WriteString(replacement)
		if out.Len() > maxFileBytes {
			return "", 0, errTooLarge
		}
		body, seen = body[end:], after
	}
}

func ambiguous(seen, old string) error {
	const most = 10
	var lines []string
	for from := 0; len(lines) < most; from++ {
		at := strings.Index(seen[from:], old)
		if at < 0 {
			break
		}
		from += at
		lines = append(lines, strconv.Itoa(1+strings.Count(seen[:from], "\n")))
	}
	return fmt.Errorf("old_text occurs more than once, as on lines %s; add surrounding text, or set replace_all",
		strings.Join(lines, ", "))
}

func notFound(seen, old string) error {
	return fmt.Errorf("old_text was not found. %s", nearMiss(seen, old))
}

// nearMiss shows the file's real text around the line that best tells where the missing text was meant.
func nearMiss(seen, missing string) string {
	var clue string
	var at, linesAbove, index, tried int
	for line := range strings.Lines(missing) {
		if line = strings.TrimSpace(line); len(line) > len(clue) && tried < 50 {
			tried++
			if found := strings.Index(seen, line); found >= 0 {
				clue, at, linesAbove = line, found, index
			}
		}
		index++
	}
	if clue == "" {
		return "Nothing like it is there. Look at the file again, and copy its text without line numbers."
	}
	first := 1 + strings.Count(seen[:at], "\n") - min(linesAbove, 20)
	excerpt, _ := page(seen, readArguments{Offset: max(first, 1), Limit: min(index+1, 40)})
	return "Spaces and tabs must match. The closest text is:\n" + tool.Head(excerpt, 4000)
}

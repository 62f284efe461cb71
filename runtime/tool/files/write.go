package files

import (
	"context"
	"fmt"
	"strings"

	"rouse/runtime/tool"
)

type writeArguments struct {
	Path    string `json:"path" jsonschema_description:"Absolute, or relative to the working directory."`
	Content string `json:"content" jsonschema_description:"The whole new content."`
}

var writeTool = fileTool[writeArguments]{
	name:        "write",
	description: "Create a file, or replace all of one, with exactly this content. Missing parent directories are created.",
	intent: func(p place, a writeArguments) tool.Intent {
		return tool.Intent{Writes: intended(p.target, a.Path)}
	},
	run: write,
}

func write(_ context.Context, t tree, a writeArguments) (string, error) {
	name, err := t.name(t.target, a.Path)
	if err != nil {
		return "", err
	}
	if strings.HasSuffix(a.Path, "/") {
		return "", fmt.Errorf("%s names a directory; give a file's path", a.Path)
	}
	if err := t.commit(update{name: name, content: a.Content}); err != nil {
		return "", err
	}
	return fmt.Sprintf("Wrote %d bytes to %s.", len(a.Content), t.show(name)), nil
}

package files

import (
	"context"
	"errors"
	"io/fs"

	"rouse/runtime/tool"
)

const maxFound = 1000

type findArguments struct {
	Pattern string `json:"pattern" jsonschema_description:"A glob, such as *.go or src/**/*.{ts,tsx}. One with no slash matches names at any depth."`
	Path    string `json:"path,omitempty" jsonschema_description:"The directory to look in. Default: the working directory."`
}

var findTool = fileTool[findArguments]{
	name:        "find",
	description: "List the paths that match a glob. Directories end in a slash. Skips .git and what git ignores.",
	readOnly:    true,
	intent: func(p place, a findArguments) tool.Intent {
		return newScope(a.Path, a.Pattern).intent(p)
	},
	run: find,
}

func find(ctx context.Context, t tree, a findArguments) (string, error) {
	if a.Pattern == "" {
		return "", errors.New("pattern is empty; * matches everything")
	}
	found := &listing{room: maxFound}
	w := walker{tree: t, scope: newScope(a.Path, a.Pattern), visit: func(name string, kind fs.FileMode) error {
		if kind.IsDir() {
			return found.add(t.show(name) + "/")
		}
		return found.add(t.show(name))
	}}
	if err := w.run(ctx); err != nil {
		return "", err
	}
	return w.report(found), nil
}

// Package files holds the tools that read, change and search an agent's files.
//
// They run in the server's process, outside any sandbox. So every access goes
// through os.Root, only regular files and directories are opened, and sizes are bounded.
package files

import (
	"context"
	"errors"
	"fmt"
	"os"

	"rouse/runtime/tool"
)

// pageBytes is how much a tool lists before it stops and says how to get the rest.
const pageBytes = tool.MaxOutput - 2000

// Tools returns the file tools. They cannot leave root, and relative paths
// start from dir, which lies inside it. Both are absolute.
func Tools(root, dir string) []tool.Tool {
	// A root that cannot be resolved fails each call, when it is opened.
	root, _ = resolve(root)
	dir, _ = resolve(dir)
	at := place{root: root, dir: dir}
	return []tool.Tool{
		declare(at, readTool),
		declare(at, writeTool),
		declare(at, editTool),
		declare(at, patchTool),
		declare(at, searchTool),
		declare(at, findTool),
		declare(at, fuzzyTool),
	}
}

type fileTool[A any] struct {
	name, description string
	readOnly          bool
	intent            func(place, A) tool.Intent
	run               func(context.Context, tree, A) (string, error)
}

func declare[A any](at place, t fileTool[A]) tool.Tool {
	return tool.New(tool.Spec[A]{
		Name:        t.name,
		Description: t.description,
		ReadOnly:    t.readOnly,
		Intent:      func(arguments A) tool.Intent { return t.intent(at, arguments) },
		Run: func(ctx context.Context, arguments A, _ func(string)) tool.Result {
			if err := ctx.Err(); err != nil {
				return failure(err)
			}
			confined, err := os.OpenRoot(at.root)
			if err != nil {
				return failure(fmt.Errorf("open the working root: %w", err))
			}
			defer confined.Close()
			output, err := t.run(ctx, tree{place: at, fs: confined}, arguments)
			if err != nil {
				return failure(err)
			}
			return tool.Result{Output: output}
		},
	})
}

func failure(err error) tool.Result {
	result := tool.Errorf("%v", err)
	if outside, ok := errors.AsType[outsideError](err); ok {
		result.Refused = outside.Error()
	}
	return result
}

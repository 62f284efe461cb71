package files

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"rouse/runtime/tool"
)

// maxPatchedBytes limits the files that one patch holds in memory.
const maxPatchedBytes = 128 << 20

type patchArguments struct {
	Patch string `json:"patch" jsonschema_description:"The patch. Its paths are absolute, or relative to the working directory."`
}

var patchTool = fileTool[patchArguments]{
	name: "apply_patch",
	description: `Add, update, delete and rename files with one patch: all of it applies, or nothing changes. ` +
		`Hunks are placed by their context, so give about three unchanged lines on each side. Give a unified diff, or this form:
*** Begin Patch
*** Add File: new.txt
+line
*** Update File: old.txt
*** Move to: optional-new-name.txt
@@ optional line somewhere above the change
 unchanged
-removed
+added
*** Delete File: gone.txt
*** End Patch`,
	intent: patchIntent,
	run:    applyPatch,
}

func patchIntent(p place, a patchArguments) (intent tool.Intent) {
	changes, err := parsePatch(a.Patch)
	if err != nil {
		return tool.Intent{}
	}
	for _, c := range changes {
		if c.removes() {
			intent.Deletes = append(intent.Deletes, intended(p.entry, c.from)...)
		}
		if c.to != "" {
			intent.Writes = append(intent.Writes, intended(p.target, c.to)...)
		}
	}
	return intent
}

func applyPatch(ctx context.Context, t tree, a patchArguments) (string, error) {
	changes, err := parsePatch(a.Patch)
	if err != nil {
		return "", err
	}
	p := plan{tree: t}
	var report []string
	for _, c := range changes {
		if err := cmp.Or(ctx.Err(), p.add(ctx, c)); err != nil {
			return "", fmt.Errorf("no file was changed: %w", err)
		}
		report = append(report, c.summary())
	}
	if err := t.commit(p.updates...); err != nil {
		return "", err
	}
	return strings.Join(report, "\n"), nil
}

// plan is a patch applied in memory. Later changes see the effect of earlier ones.
type plan struct {
	tree
	updates []update
	bytes   int
}

func (p *plan) add(ctx context.Context, c change) error {
	result, err := p.source(c)
	if err != nil || c.to == "" {
		return err
	}
	if result.name, err = p.name(p.target, c.to); err != nil {
		return err
	}
	if c.from != c.to && p.exists(result.name) {
		return p.explain(result.name, fs.ErrExist)
	}
	if len(c.hunks) > 0 {
		if result.content, err = applyHunks(ctx, result.content, c.hunks); err != nil {
			return p.explain(result.name, err)
		}
	}
	if p.bytes += len(result.content); p.bytes > maxPatchedBytes {
		return fmt.Errorf("the files of one patch are limited to %d MiB in all", maxPatchedBytes>>20)
	}
	result.mode = cmp.Or(c.mode, result.mode)
	p.set(result)
	return nil
}

// source returns the file that a change starts from, and plans its removal if it goes.
func (p *plan) source(c change) (update, error) {
	if c.from == "" {
		return update{}, nil
	}
	locate := p.target
	if c.removes() {
		locate = p.entry
	}
	name, err := p.name(locate, c.from)
	if err != nil {
		return update{}, err
	}
	if !p.exists(name) {
		return update{}, p.explain(name, fs.ErrNotExist)
	}
	var file update
	if c.to != "" {
		file, err = p.current(name)
	}
	if c.removes() {
		p.set(update{name: name, remove: true})
	}
	return file, err
}

func (p *plan) current(name string) (update, error) {
	if i := p.index(name); i >= 0 {
		return p.updates[i], nil
	}
	info, err := p.fs.Lstat(name)
	if err == nil {
		err = checkRegular(info)
	}
	if err != nil {
		return update{}, p.explain(name, err)
	}
	content, err := p.load(name)
	return update{content: content, mode: new(info.Mode().Perm())}, err
}

func (p *plan) exists(name string) bool {
	if i := p.index(name); i >= 0 {
		return !p.updates[i].remove
	}
	_, err := p.fs.Lstat(name)
	return err == nil
}

func (p *plan) index(name string) int {
	return slices.IndexFunc(p.updates, func(u update) bool { return u.name == name })
}

func (p *plan) set(u update) {
	if i := p.index(u.name); i >= 0 {
		p.updates[i] = u
	} else {
		p.updates = append(p.updates, u)
	}
}

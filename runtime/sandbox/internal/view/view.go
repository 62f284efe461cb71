// Package view turns a Spec into rules about real paths, which confining backends enforce.
package view

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"rouse/fault"
	"rouse/runtime/sandbox"
)

// Access runs from the loosest to the strictest, which wins when one path is given two.
type Access int

// The kinds of access.
const (
	Writable Access = iota
	ReadOnly
	Hidden
)

const maxLinks = 40

// Rule governs a path that exists and has no symlink in it, and what lies below.
type Rule struct {
	Path   string
	Access Access
}

// Link is a symlink on the way to a visible path.
type Link struct{ Path, Target string }

// View is what a box sees of the machine's files.
type View struct {
	// Rules lists a parent before anything below it.
	Rules []Rule
	// Links are those that no rule makes visible.
	Links []Link
}

// Resolve combines spec with a backend's read-only system paths. Only a writable path has to exist.
func Resolve(spec sandbox.Spec, system []string) (View, error) {
	if err := spec.Validate(); err != nil {
		return View{}, err
	}
	found := findings{access: map[string]Access{}, links: map[string]string{}}
	for _, path := range system {
		_ = found.add(path, ReadOnly) // Machines differ in what they have.
	}
	for access, paths := range [][]string{Writable: spec.Writable, ReadOnly: spec.ReadOnly, Hidden: spec.Hidden} {
		for _, path := range paths {
			if err := found.add(path, Access(access)); err != nil && !skippable(Access(access), err) {
				return View{}, fault.New(fault.SandboxFailed, "sandbox path %s: %w", path, err)
			}
		}
	}
	return found.view()
}

// Visible reports whether path can be read.
func (v View) Visible(path string) bool {
	rule, found := v.ruleFor(path)
	return found && rule.Access != Hidden
}

func (v View) ruleFor(path string) (Rule, bool) {
	for _, rule := range slices.Backward(v.Rules) {
		if path == rule.Path || Below(path, rule.Path) {
			return rule, true
		}
	}
	return Rule{}, false
}

// Below reports whether path lies strictly inside dir.
func Below(path, dir string) bool { return strings.HasPrefix(path, dir+"/") }

func skippable(access Access, err error) bool {
	missing := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
	return access != Writable && missing || access == Hidden && errors.Is(err, fs.ErrPermission)
}

type findings struct {
	access map[string]Access
	links  map[string]string
}

func (f findings) add(path string, access Access) error {
	resolved, links, err := follow(path)
	switch {
	case err != nil:
		return err
	case resolved == "/" && access == Hidden:
		return nil // What no rule names is out of sight already.
	case resolved == "/":
		return errors.New("the whole file system cannot be made visible")
	}
	f.access[resolved] = max(f.access[resolved], access)
	if access != Hidden {
		maps.Copy(f.links, links)
	}
	return nil
}

func (f findings) view() (View, error) {
	var v View
	for _, path := range slices.Sorted(maps.Keys(f.access)) {
		if parent, found := v.ruleFor(path); !found || parent.Access != f.access[path] {
			v.Rules = append(v.Rules, Rule{path, f.access[path]})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(f.links)) {
		switch rule, found := v.ruleFor(path); {
		case !found || rule.Access == Hidden:
			v.Links = append(v.Links, Link{path, f.links[path]})
		case rule.Access == Writable:
			// An earlier run could have aimed it at anything on the machine.
			return View{}, fault.New(fault.SandboxFailed, "a sandbox path leads through %s, a symlink in a directory that agents can write; remove the link", path)
		}
	}
	return v, nil
}

// follow is filepath.EvalSymlinks that also returns the links on the way.
func follow(path string) (string, map[string]string, error) {
	resolved, links := "/", map[string]string{}
	rest := strings.Split(path, "/")
	for hops := 0; len(rest) > 0; {
		next := filepath.Join(resolved, rest[0])
		rest = rest[1:]
		info, err := os.Lstat(next)
		if err != nil {
			return "", nil, err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			resolved = next
			continue
		}
		if hops++; hops > maxLinks {
			return "", nil, syscall.ELOOP
		}
		target, err := os.Readlink(next)
		if err != nil {
			return "", nil, err
		}
		links[next] = target
		if filepath.IsAbs(target) {
			resolved = "/"
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return resolved, links, nil
}

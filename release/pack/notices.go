package main

import (
	"bytes"
	"cmp"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	noticesFile = "THIRD_PARTY_NOTICES"
	// consoleLicences is written by `make web`.
	consoleLicences = "web/dist/licenses.json"

	preface = `Rouse contains the software below, each part under its own licence.

The source code of a Go module is fetched by: go mod download PATH@VERSION
That of an npm package is fetched by: npm pack NAME@VERSION
`
)

var (
	licenceName = regexp.MustCompile(`(?i)licen[cs]e|^copying`)
	noticeName  = regexp.MustCompile(`(?i)^(notice|copyright|patents)`)
)

// notices has the licences of all that is in a program which was built from source.
func notices(source, program string) ([]byte, error) {
	parts, err := linkedParts(source, program)
	if err != nil {
		return nil, err
	}
	text := bytes.NewBufferString(preface)
	for _, p := range parts {
		if err := p.writeNotices(text); err != nil {
			return nil, err
		}
	}
	err = writeConsoleNotices(text, filepath.Join(source, consoleLicences))
	return text.Bytes(), err
}

// part is a Go module, or the standard library.
type part struct {
	title, root string
	// packages has the directories of those that were compiled.
	packages []string
}

// linkedParts takes the modules from the program itself, and asks Go where their packages are.
func linkedParts(source, program string) ([]*part, error) {
	build, err := buildinfo.ReadFile(program)
	if err != nil {
		return nil, err
	}
	standard := &part{title: "Go standard library " + build.GoVersion}
	parts, byModule := []*part{standard}, map[string]*part{"": standard}
	for _, module := range build.Deps {
		byModule[module.Path] = &part{title: "Go module " + module.Path + "@" + module.Version}
		parts = append(parts, byModule[module.Path])
	}
	list := exec.Command("go", "list", "-deps", "-json=Dir,Root,Module", build.Path)
	list.Dir, list.Env, list.Stderr = source, os.Environ(), os.Stderr
	for _, setting := range build.Settings {
		if slices.Contains([]string{"GOOS", "GOARCH", "CGO_ENABLED"}, setting.Key) {
			list.Env = append(list.Env, setting.Key+"="+setting.Value)
		}
	}
	listed, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("list the program's packages: %w", err)
	}
	for packages := json.NewDecoder(bytes.NewReader(listed)); packages.More(); {
		var found struct {
			Dir, Root string
			Module    struct{ Path, Dir string }
		}
		if err := packages.Decode(&found); err != nil {
			return nil, err
		}
		if p := byModule[found.Module.Path]; p != nil {
			p.root, p.packages = cmp.Or(found.Module.Dir, found.Root), append(p.packages, found.Dir)
		}
	}
	return parts, nil
}

// legalFiles looks beside and above each package, since code that a module has copied keeps its own licence.
func (p *part) legalFiles() ([]string, error) {
	dirs := map[string]bool{}
	for _, dir := range p.packages {
		for ; !dirs[dir] && strings.HasPrefix(dir, p.root); dir = filepath.Dir(dir) {
			dirs[dir] = true
		}
	}
	var files []string
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && filepath.Ext(name) != ".go" && (licenceName.MatchString(name) || noticeName.MatchString(name)) {
				files = append(files, filepath.Join(dir, name))
			}
		}
	}
	return files, nil
}

func (p *part) writeNotices(text *bytes.Buffer) error {
	files, err := p.legalFiles()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(files, func(file string) bool {
		return filepath.Dir(file) == p.root && licenceName.MatchString(filepath.Base(file))
	}) {
		return fmt.Errorf("the %s is in the program, but has no licence file in %q, so the program cannot be distributed", p.title, p.root)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		writeSection(text, p.title+": "+filepath.ToSlash(file[len(p.root)+1:]), string(content))
	}
	return nil
}

func writeConsoleNotices(text *bytes.Buffer, file string) error {
	var packages []struct{ Name, Version, Identifier, Text string }
	content, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(content, &packages)
	}
	if err != nil {
		return fmt.Errorf("read the console's licences, which `make web` writes: %w", err)
	}
	for _, p := range packages {
		title := "npm package " + p.Name + "@" + p.Version
		if p.Text == "" && p.Identifier == "" {
			return fmt.Errorf("the %s is in the console, but names no licence, so the program cannot be distributed", title)
		}
		writeSection(text, title, cmp.Or(p.Text, "The package has no licence file, and declares the licence "+p.Identifier+"."))
	}
	return nil
}

func writeSection(text *bytes.Buffer, title, content string) {
	rule := strings.Repeat("=", 80)
	fmt.Fprintf(text, "\n%s\n%s\n%s\n\n%s\n", rule, title, rule, strings.Trim(content, "\r\n"))
}

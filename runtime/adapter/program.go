package adapter

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rouse/fault"
)

const (
	maxShebangBytes = 256
	versionTimeout  = time.Minute
)

// Program is a command with nothing left to look up, so that it starts the same inside a box.
type Program struct {
	Path string
	Args []string
	// Files lists what a box must be able to read in order to start it.
	Files []string
}

// Locate finds a command's program on searchPath, and with it the interpreter of a script.
// It fails with fault.AdapterMissing.
func Locate(command []string, searchPath string) (Program, error) {
	path, err := lookPath(command[0], searchPath)
	if err != nil {
		return Program{}, err
	}
	program := Program{Path: path, Args: slices.Clone(command[1:])}
	if interpreter := envInterpreter(path); len(interpreter) > 0 {
		program.Args = slices.Concat(interpreter[1:], []string{path}, program.Args)
		if program.Path, err = lookPath(interpreter[0], searchPath); err != nil {
			return Program{}, fault.New(fault.AdapterMissing, "%s cannot start: %w", command[0], err)
		}
	}
	for _, word := range append([]string{program.Path}, program.Args...) {
		if info, err := os.Stat(word); filepath.IsAbs(word) && err == nil && info.Mode().IsRegular() {
			program.Files = append(program.Files, installation(word))
		}
	}
	return program, nil
}

func lookPath(name, searchPath string) (string, error) {
	candidates := []string{name}
	if !filepath.IsAbs(name) {
		candidates = nil
		for _, dir := range filepath.SplitList(searchPath) {
			// A relative directory would be a different one for each worktree.
			if filepath.IsAbs(dir) {
				candidates = append(candidates, filepath.Join(dir, name))
			}
		}
	}
	for _, candidate := range candidates {
		if found, err := exec.LookPath(candidate); err == nil {
			return filepath.EvalSymlinks(found)
		}
	}
	return "", fault.New(fault.AdapterMissing, "the program %s was not found: install it on the server's PATH, or name it with --agent-command", name)
}

// envInterpreter returns the words that a script's first line gives to env, if it is such a script.
func envInterpreter(path string) []string {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	line, _ := bufio.NewReader(io.LimitReader(file, maxShebangBytes)).ReadString('\n')
	rest, ok := strings.CutPrefix(line, "#!")
	words := strings.Fields(rest)
	if !ok || len(words) < 2 || words[0] != "/usr/bin/env" {
		return nil
	}
	if words[1] == "-S" {
		return words[2:]
	}
	return words[1:]
}

// installation is the file itself, or for an npm package the tree that also holds its dependencies.
func installation(file string) string {
	modules := string(filepath.Separator) + "node_modules"
	if before, _, ok := strings.Cut(file, modules+string(filepath.Separator)); ok {
		return before + modules
	}
	return file
}

// Version asks the program for its version, in an empty home directory and with no credentials.
func (p Program) Version(ctx context.Context, searchPath string) (string, error) {
	home, err := os.MkdirTemp("", "rouse-version-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(home)
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, p.Path, append(slices.Clone(p.Args), "--version")...)
	command.Dir, command.Env, command.WaitDelay = home, []string{"HOME=" + home, "PATH=" + searchPath}, time.Second
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("%w: %s", err, firstLine(exit.Stderr))
	}
	if err != nil {
		return "", fault.New(fault.AdapterFailed, "%s --version: %w", p.Path, err)
	}
	return firstLine(output), nil
}

func firstLine(output []byte) string {
	line, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	return strings.TrimSpace(strings.ToValidUTF8(line[:min(len(line), 200)], ""))
}

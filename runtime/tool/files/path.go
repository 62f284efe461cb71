package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	maxPathBytes = 4096
	maxLinks     = 40
	separator    = string(filepath.Separator)
)

// place holds the working root and the working directory, both resolved.
//
// In this package a "path" is what the model wrote, and a "name" is a
// resolved path relative to the root.
type place struct{ root, dir string }

type outsideError struct{ path string }

func (e outsideError) Error() string {
	return fmt.Sprintf("%q leads outside the working root", e.path)
}

// target returns the absolute path of what path refers to, following every link.
func (p place) target(path string) (string, error) {
	switch {
	case len(path) > maxPathBytes:
		return "", fmt.Errorf("a path is limited to %d bytes", maxPathBytes)
	case strings.Contains(path, "\x00"):
		return "", errors.New("a path cannot contain NUL")
	case filepath.IsAbs(path):
		return resolve(path)
	}
	// Join would drop "link/.." without following the link.
	return resolve(p.dir + separator + path)
}

// entry is like target, but stops at a final link: that is what a deletion removes.
func (p place) entry(path string) (string, error) {
	parent, last := filepath.Split(path)
	parent, err := p.target(parent)
	return filepath.Join(parent, last), err
}

// locator is place.target or place.entry.
type locator func(path string) (string, error)

// name confines a path. This gives the clear refusal; os.Root is what holds
// if a link is swapped afterwards.
func (p place) name(locate locator, path string) (string, error) {
	absolute, err := locate(path)
	if err != nil {
		return "", err
	}
	name, err := filepath.Rel(p.root, absolute)
	if err != nil || !filepath.IsLocal(name) {
		return "", outsideError{path}
	}
	return name, nil
}

// intended returns a path as an Intent lists it. One that cannot be located
// is left out, since the call fails before it touches anything.
func intended(locate locator, path string) []string {
	absolute, err := locate(path)
	if err != nil {
		return nil
	}
	return []string{absolute}
}

// show returns a name as the model would write it.
func (p place) show(name string) string {
	path := filepath.Join(p.root, name)
	if relative, err := filepath.Rel(p.dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// resolve follows the links in an absolute path. Unlike filepath.EvalSymlinks
// it accepts missing parts, and follows a link whose target is missing.
func resolve(absolute string) (string, error) {
	done, rest := splitVolume(absolute)
	for links := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, separator)
		next := filepath.Join(done, part)
		link, err := os.Readlink(next)
		if err != nil {
			done = next
			continue
		}
		if links++; links > maxLinks {
			return absolute, fmt.Errorf("%s: too many levels of symbolic links", absolute)
		}
		if filepath.IsAbs(link) {
			done, link = splitVolume(link)
		}
		rest = link + separator + rest
	}
	return done, nil
}

func splitVolume(absolute string) (top, rest string) {
	volume := filepath.VolumeName(absolute)
	return volume + separator, filepath.FromSlash(absolute[len(volume):])
}

// Resolve makes each path absolute, from dir, and follows its symbolic links as far as they exist.
func Resolve(dir string, paths []string) []string {
	var resolved []string
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = dir + separator + path
		}
		// A loop of links leads nowhere, so the path as it was given will do.
		path, _ = resolve(path)
		resolved = append(resolved, path)
	}
	return resolved
}

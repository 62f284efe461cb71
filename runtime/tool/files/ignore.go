package files

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxIgnoreRules bounds the rules in force in one directory; further ones are not read.
const maxIgnoreRules = 20_000

// ignoreRule is one line of a .gitignore file.
type ignoreRule struct {
	// base is the name of the rule's directory with a final slash, and empty for the root.
	base    string
	pattern string
	// anchored patterns match the path below base, and others only its last part.
	anchored, dirOnly, negated bool
}

type ignoreRules []ignoreRule

// rulesIn returns the rules in force in a directory, given those of its parent.
// A repository starts afresh.
func (t tree) rulesIn(dir string, inherited ignoreRules) ignoreRules {
	rules, sources := slices.Clip(inherited), []string{".gitignore"}
	if _, err := t.fs.Lstat(filepath.Join(dir, ".git")); err == nil {
		rules, sources = nil, []string{".git/info/exclude", ".gitignore"}
	}
	base := filepath.ToSlash(dir) + "/"
	if dir == "." {
		base = ""
	}
	for _, source := range sources {
		// As for git, a file that cannot be read ignores nothing.
		raw, _ := t.loadText(filepath.Join(dir, source))
		_, body := splitMark(raw)
		for line := range strings.Lines(body) {
			if rule, ok := parseIgnoreRule(base, line); ok && len(rules) < maxIgnoreRules {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// literalBraces escapes the only syntax that doublestar has and git lacks.
var literalBraces = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

func parseIgnoreRule(base, line string) (ignoreRule, bool) {
	line, _ = splitEnding(line)
	pattern := strings.TrimRight(line, " ")
	if strings.HasSuffix(pattern, `\`) && pattern != line {
		pattern += " "
	}
	if pattern == "" || pattern[0] == '#' || len(pattern) > maxPathBytes {
		return ignoreRule{}, false
	}
	rule := ignoreRule{base: base}
	pattern, rule.negated = strings.CutPrefix(pattern, "!")
	pattern, rule.dirOnly = strings.CutSuffix(pattern, "/")
	rule.anchored = strings.Contains(pattern, "/")
	if strings.HasSuffix(pattern, "/**") {
		// To git this is what lies inside a directory, and not the directory too.
		pattern += "/*"
	}
	// A copy lets the file's text be freed.
	rule.pattern = strings.Clone(literalBraces.Replace(strings.TrimPrefix(pattern, "/")))
	return rule, doublestar.ValidatePattern(rule.pattern)
}

func (rules ignoreRules) ignore(name string, isDir bool) bool {
	last, name := filepath.Base(name), filepath.ToSlash(name)
	for _, rule := range slices.Backward(rules) {
		subject := last
		if rule.anchored {
			subject = name[len(rule.base):]
		}
		if (isDir || !rule.dirOnly) && doublestar.MatchUnvalidated(rule.pattern, subject) {
			return !rule.negated
		}
	}
	return false
}

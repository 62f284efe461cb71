package worktree

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ignoreRules are the gitignore patterns in force in one directory. The last that matches decides.
type ignoreRules []ignoreRule

type ignoreRule struct {
	base string // the directory that holds the pattern, with a slash; "" for the working root
	glob string
	// prefix and suffix are the glob's literal ends, which rule out most names cheaply.
	prefix, suffix             string
	anchored, dirOnly, negated bool
	// final is set below an ignored directory, where git lets no pattern bring a file back.
	final bool
}

var ignoreEverything = ignoreRules{{final: true}}

func (rules ignoreRules) ignores(name string, isDir bool) bool {
	if len(rules) > 0 && rules[0].final {
		return true
	}
	leaf := path.Base(name)
	for i := len(rules) - 1; i >= 0; i-- {
		rule, subject := &rules[i], leaf
		if rule.anchored {
			subject = name[len(rule.base):]
		}
		if (isDir || !rule.dirOnly) && strings.HasSuffix(subject, rule.suffix) && strings.HasPrefix(subject, rule.prefix) &&
			doublestar.MatchUnvalidated(rule.glob, subject) {
			return !rule.negated
		}
	}
	return false
}

// with adds the patterns of an ignore file in dir.
func (rules ignoreRules) with(dir, text string) ignoreRules {
	rules = slices.Clip(rules)
	base := strings.TrimPrefix(dir+"/", "./")
	for line := range strings.SplitSeq(strings.TrimPrefix(text, "\ufeff"), "\n") {
		if rule, ok := parseIgnoreRule(strings.TrimSuffix(line, "\r")); ok {
			rule.base = base
			rules = append(rules, rule)
		}
	}
	return rules
}

// escapeOrBrace finds braces, which are alternatives to doublestar but plain text to git.
var escapeOrBrace = regexp.MustCompile(`\\.|[{}]`)

// namedClasses spells out the character classes that doublestar lacks.
var namedClasses = strings.NewReplacer(
	"[:alnum:]", "0-9A-Za-z", "[:alpha:]", "A-Za-z", "[:digit:]", "0-9", "[:xdigit:]", "0-9A-Fa-f",
	"[:lower:]", "a-z", "[:upper:]", "A-Z", "[:blank:]", " \t", "[:space:]", " \t\n\r",
)

func parseIgnoreRule(line string) (rule ignoreRule, ok bool) {
	glob := strings.TrimRight(line, " ")
	if escapes := len(glob) - len(strings.TrimRight(glob, `\`)); escapes%2 == 1 && glob != line {
		glob += " "
	}
	glob, rule.negated = strings.CutPrefix(glob, "!")
	glob, rule.dirOnly = strings.CutSuffix(glob, "/")
	rule.anchored = strings.Contains(glob, "/")
	if strings.HasSuffix(glob, "/**") { // what is inside a directory, not the directory
		glob += "/*"
	}
	glob = namedClasses.Replace(strings.TrimPrefix(glob, "/"))
	rule.glob = escapeOrBrace.ReplaceAllStringFunc(glob, func(found string) string { return `\` + strings.TrimPrefix(found, `\`) })
	const special = `*?[]\/`
	rule.prefix, rule.suffix = glob, glob[strings.LastIndexAny(glob, special)+1:]
	if i := strings.IndexAny(glob, special); i >= 0 {
		rule.prefix = glob[:i]
	}
	return rule, glob != "" && line[0] != '#' && doublestar.ValidatePattern(rule.glob)
}

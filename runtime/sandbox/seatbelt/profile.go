//go:build unix

package seatbelt

import (
	_ "embed"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"rouse/runtime/sandbox/internal/view"
)

//go:embed base.sb
var baseProfile string

// systemPaths leaves out /System/Volumes, below which every user's files appear again.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/opt",
	"/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes",
	"/Library/Apple", "/Library/Developer/CommandLineTools", "/Library/Frameworks", "/Library/Java",
	"/Applications/Xcode.app", "/Library/Preferences/com.apple.dt.Xcode.plist",
	"/var/select", "/var/db/xcode_select_link", "/var/db/dyld", "/var/db/timezone",
	"/etc/localtime", "/etc/hosts", "/etc/passwd", "/etc/group", "/etc/protocols", "/etc/services",
	"/etc/ssl/cert.pem", "/etc/ssl/openssl.cnf",
}

// profile keeps paths out of its text, so that no file name can be read as a rule.
type profile struct {
	text       strings.Builder
	parameters []string
}

// newProfile relies on Seatbelt letting the last matching rule decide.
func newProfile(files view.View, port int) *profile {
	p := &profile{}
	p.text.WriteString(baseProfile)
	fmt.Fprintf(&p.text, "(allow network-outbound (remote tcp \"localhost:%d\"))\n", port)
	for _, rule := range files.Rules {
		path := p.parameter(rule.Path)
		read, write := "allow", "deny"
		switch rule.Access {
		case view.Writable:
			write = "allow"
		case view.Hidden:
			read = "deny"
		}
		fmt.Fprintf(&p.text, "(%s file-read* file-map-executable (subpath %s))\n(%s file-write* (subpath %[2]s))\n", read, path, write)
	}
	// Rules hold for names, so renaming a directory would carry what it holds out from under them.
	for _, path := range waysTo(files, func(view.Rule) bool { return true }) {
		fmt.Fprintf(&p.text, "(deny file-write-unlink (literal %s))\n", p.parameter(path))
	}
	for _, path := range waysTo(files, func(rule view.Rule) bool { return rule.Access != view.Hidden }) {
		fmt.Fprintf(&p.text, "(allow file-read-metadata (literal %s))\n", p.parameter(path))
	}
	return p
}

// parameter returns the expression that stands for path.
func (p *profile) parameter(path string) string {
	name := fmt.Sprintf("PATH_%d", len(p.parameters))
	p.parameters = append(p.parameters, name+"="+path)
	return fmt.Sprintf("(param %q)", name)
}

// waysTo lists the chosen rules' paths and the view's links, with every directory above them.
func waysTo(files view.View, chosen func(view.Rule) bool) []string {
	paths := map[string]bool{}
	add := func(path string) {
		for ; path != "/"; path = filepath.Dir(path) {
			paths[path] = true
		}
	}
	for _, rule := range files.Rules {
		if chosen(rule) {
			add(rule.Path)
		}
	}
	for _, link := range files.Links {
		add(link.Path)
	}
	return slices.Sorted(maps.Keys(paths))
}

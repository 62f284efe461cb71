//go:build linux

package bubblewrap

import (
	"os"
	"path/filepath"

	"rouse/runtime/sandbox/internal/view"
)

// systemPatterns names /etc entry by entry. File modes protect nothing when the
// server is root, and package managers' settings there can hold registry tokens.
var systemPatterns = []string{
	"/usr", "/bin", "/sbin", "/lib*", "/opt",
	"/etc/alternatives", "/etc/ld.so.*", "/etc/ld-musl-*", "/etc/os-release", "/etc/debian_version", "/etc/alpine-release",
	"/etc/localtime", "/etc/timezone", "/etc/locale.alias", "/etc/terminfo", "/etc/fonts",
	"/etc/protocols", "/etc/services", "/etc/mime.types",
	"/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ssl/ca-bundle.pem", "/etc/ssl/openssl.cnf", "/etc/crypto-policies",
	"/etc/ca-certificates/extracted", "/etc/pki/ca-trust/extracted", "/etc/pki/java",
	"/etc/pki/tls/cert.pem", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/pki/tls/openssl.cnf",
	"/etc/java", "/etc/java-*", "/etc/maven/m2.conf", "/etc/maven/logging", "/etc/perl", "/etc/python3*",
	"/etc/php/*/cli", "/etc/php/*/mods-available",
}

var generatedFiles = map[string]string{
	"/etc/passwd":        "agent:x:" + userID + ":" + userID + ":Agent:/tmp:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n",
	"/etc/group":         "agent:x:" + userID + ":\nnogroup:x:65534:\n",
	"/etc/hosts":         "127.0.0.1 localhost " + hostname + "\n::1 localhost\n",
	"/etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
}

func systemPaths() []string {
	var paths []string
	for _, pattern := range systemPatterns {
		matches, _ := filepath.Glob(pattern) // Only a malformed pattern fails.
		paths = append(paths, matches...)
	}
	return paths
}

// mountArgs builds the box's root. Directories turn read-only last, once the
// mount points and links inside them have been made.
func mountArgs(files view.View) []string {
	args := []string{"--proc", "/proc", "--dev", "/dev", "--tmpfs", "/dev/shm", "--tmpfs", "/tmp"}
	seal := []string{"--remount-ro", "/dev", "--remount-ro", "/"}
	if os.Geteuid() == 0 {
		// The kernel lets root's processes change its settings, capabilities or not.
		// Other users keep a writable /proc, which debuggers need.
		seal = append(seal, "--remount-ro", "/proc")
	}
	for _, rule := range files.Rules {
		switch {
		case rule.Access == view.Writable:
			args = append(args, "--bind", rule.Path, rule.Path)
		case rule.Access == view.ReadOnly:
			args = append(args, "--ro-bind", rule.Path, rule.Path)
		case !needsCover(files, rule.Path):
		case isDir(rule.Path):
			args = append(args, "--tmpfs", rule.Path)
			seal = append(seal, "--remount-ro", rule.Path)
		default:
			// A plain bind forbids devices, so opening this one is refused.
			args = append(args, "--ro-bind", os.DevNull, rule.Path)
		}
	}
	for _, link := range files.Links {
		args = append(args, "--symlink", link.Target, link.Path)
	}
	return append(args, seal...)
}

// needsCover reports whether a hidden path would otherwise be readable or writable.
func needsCover(files view.View, path string) bool {
	return files.Visible(filepath.Dir(path)) || view.Below(path, "/tmp") || view.Below(path, "/dev/shm")
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

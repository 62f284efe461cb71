package sandbox

import (
	"regexp"
	"slices"
	"strings"
)

const (
	maxDeniedLines  = 10
	maxDeniedLength = 500
	// scanWindow is how much is read at each end of a long output.
	scanWindow = 256 << 10
)

var (
	// A refusal follows a colon, a bracket or the like; prose and source code that merely name it mostly do not.
	readOnly     = regexp.MustCompile(`(?i)[:\](,-] ?"?read-only file ?system|\bEROFS: |\bcode EROFS\b`)
	notPermitted = regexp.MustCompile(`(?i)[:\](,-] ?"?operation not permitted`)
	// Seatbelt refuses everything with the same words, so other operations are told apart by name.
	otherOperation = regexp.MustCompile(`(?i)(^|[\s:(])(kill|ptrace|connect|dial|bind|listen|socket|sudo|ps|ls|cat|find|grep|scandir|l?stat|chown|mount|unshare)([\s:()]|$)`)
	fileOperation  = regexp.MustCompile(`(?i)/|['"‘]|\b(touch|mkdir|rm|rmdir|mv|cp|ln|tee|sh|bash|zsh):`)
)

// DeniedWrites returns the distinct lines of a tool's output that look like a
// write refused by a sandbox: at most 10, each cut to 500 bytes, from the first and
// last 256 KiB. It is an inference, since any program can print such a line.
func DeniedWrites(output string) []string {
	if len(output) > 2*scanWindow {
		output = output[:scanWindow] + "\n" + output[len(output)-scanWindow:]
	}
	var denied []string
	for line := range strings.Lines(output) {
		if !showsDeniedWrite(line) {
			continue
		}
		line = strings.TrimSpace(line)
		line = strings.Clone(strings.ToValidUTF8(line[:min(len(line), maxDeniedLength)], ""))
		if !slices.Contains(denied, line) {
			denied = append(denied, line)
		}
		if len(denied) == maxDeniedLines {
			break
		}
	}
	return denied
}

func showsDeniedWrite(line string) bool {
	// Nearly every line ends here, far faster than a pattern could reject it.
	if !strings.Contains(line, "ead-only file") && !strings.Contains(line, "EROFS") && !strings.Contains(line, "not permitted") {
		return false
	}
	return readOnly.MatchString(line) ||
		notPermitted.MatchString(line) && fileOperation.MatchString(line) && !otherOperation.MatchString(line)
}

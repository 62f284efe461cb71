package sandbox_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/runtime/sandbox"
)

func TestDeniedWritesRecognisesRefusals(t *testing.T) {
	for _, line := range []string{
		"touch: cannot touch '/usr/x': Read-only file system",
		"sh: 1: cannot create /etc/x: Read-only file system",
		"OSError: [Errno 30] Read-only file system: '/x'",
		"Error: EROFS: read-only file system, open '/x'",
		"npm error code EROFS",
		"open /x: read-only file system",
		"java.io.FileNotFoundException: /x (Read-only file system)",
		`Os { code: 30, kind: ReadOnlyFilesystem, message: "Read-only file system" }`,
		"touch: x: Operation not permitted",
		"bash: /opt/x: Operation not permitted",
		"PermissionError: [Errno 1] Operation not permitted: 'x'",
		"Error: EPERM: operation not permitted, mkdir '/x'",
	} {
		assert.Equal(t, []string{line}, sandbox.DeniedWrites("before\r\n  "+line+"\r\nafter\n"+line))
	}
}

func TestDeniedWritesIgnoresOtherText(t *testing.T) {
	for _, line := range []string{
		"",
		"cat: /x: Permission denied",
		"cat: /x: Operation not permitted",
		"bash: kill: (1) - Operation not permitted",
		"dial tcp 127.0.0.1:80: connect: operation not permitted",
		"if errors.Is(err, syscall.EROFS) {",
		"The image uses a read-only file system.",
		"ZEROFS: mounted",
	} {
		assert.Empty(t, sandbox.DeniedWrites(line), line)
	}
}

func TestDeniedWritesIsBounded(t *testing.T) {
	var many strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&many, "%d%s: Read-only file system\n", i, strings.Repeat("é", 400))
	}
	lines := sandbox.DeniedWrites(many.String())
	require.Len(t, lines, 10)
	assert.Len(t, lines[0], 499)
	assert.True(t, utf8.ValidString(lines[0]))

	filler := strings.Repeat("ok\n", 1<<20)
	lines = sandbox.DeniedWrites("first: Read-only file system\n" + filler + "middle: Read-only file system\n" + filler + "last: Read-only file system")
	assert.Equal(t, []string{"first: Read-only file system", "last: Read-only file system"}, lines)
}

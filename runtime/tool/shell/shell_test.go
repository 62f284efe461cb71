//go:build unix

package shell_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/none"
	"rouse/runtime/sandbox/supervisor"
	"rouse/runtime/tool"
	"rouse/runtime/tool/shell"
	"rouse/test/need"
)

func TestMain(m *testing.M) {
	supervisor.Main()
	goleak.VerifyTestMain(m)
}

type args map[string]any

type fixture struct {
	*testing.T
	dir  string
	bash tool.Tool
}

func setUp(t *testing.T) fixture {
	need.Program(t, "bash")
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	box, err := none.New().Open(t.Context(), sandbox.Spec{Writable: []string{dir}})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	return fixture{t, dir, shell.Tool(box, dir, []string{"PATH=" + os.Getenv("PATH"), "GREETING=hello"})}
}

func (f fixture) call(ctx context.Context, a args, progress func(string)) tool.Result {
	raw, err := json.Marshal(a)
	require.NoError(f, err)
	return f.bash.Run(ctx, raw, progress)
}

// run ends the call's context afterwards, as a caller may.
func (f fixture) run(command string) tool.Result {
	ctx, cancel := context.WithCancel(f.Context())
	defer cancel()
	return f.call(ctx, args{"command": command, "timeout_seconds": 60}, func(string) {})
}

func TestCommandsRunAsInAScript(t *testing.T) {
	f := setUp(t)
	for command, want := range map[string]tool.Result{
		`echo $GREETING; echo err >&2; pwd`: {Output: "hello\nerr\n" + f.dir + "\n"},
		"cat\necho after":                   {Output: "after\n"},
		"cat <<'END'\n$a \"b\" \\n\nEND":    {Output: "$a \"b\" \\n\n"},
		`printf 'a\0\377\303'`:              {Output: "a\uFFFD\uFFFD\uFFFD"},
		`true`:                              {Output: "[No output.]"},
		`printf oops; exit 3`:               {Output: "oops\n[Exit code 3.]", IsError: true},
		`exec >&- 2>&-; exit 4`:             {Output: "[Exit code 4.]", IsError: true},
	} {
		assert.Equal(t, want, f.run(command), command)
	}
	assert.Equal(t, tool.Intent{Command: "ls"}, f.bash.Intent(json.RawMessage(`{"command": "ls"}`)))
}

func TestLargeCommandArrivesWhole(t *testing.T) {
	result := setUp(t).run("wc -c <<END\n" + strings.Repeat("x", 300_000) + "\nEND")
	assert.Equal(t, "300001", strings.TrimSpace(result.Output))
}

func TestUnusableCallsNameTheCause(t *testing.T) {
	f := setUp(t)
	for want, a := range map[string]args{
		"empty": {"command": " "}, "NUL": {"command": "l\x00s"}, "4 MiB": {"command": strings.Repeat("x", 5<<20)},
		"1 to 7200": {"command": "true", "timeout_seconds": 7201},
	} {
		result := f.call(t.Context(), a, nil)
		assert.True(t, result.IsError)
		assert.Contains(t, result.Output, want)
	}
	require.NoError(t, os.Remove(f.dir))
	assert.Contains(t, f.run("true").Output, "Bash could not be run")
}

func TestProgressNeverSplitsACharacter(t *testing.T) {
	f := setUp(t)
	var pieces []string
	command := `printf 'a\344\270'; until [ -e seen ]; do sleep 0.01; done; printf '\226'`
	result := f.call(t.Context(), args{"command": command}, func(piece string) {
		pieces = append(pieces, piece)
		require.NoError(t, os.WriteFile(filepath.Join(f.dir, "seen"), nil, 0o644))
	})
	assert.Equal(t, []string{"a", "世"}, pieces)
	assert.Equal(t, "a世", result.Output)
}

func TestFloodIsBoundedAndKeepsBothEnds(t *testing.T) {
	var streamed strings.Builder
	result := setUp(t).call(t.Context(), args{"command": "echo first; yes | head -c 20000000; echo last; false"},
		func(piece string) { streamed.WriteString(piece) })
	assert.Regexp(t, `^first\n[y\n]+\[\.\.\. 19951011 bytes cut \.\.\.\][y\n]+last\n\[Exit code 1\.\]$`, result.Output)
	assert.Less(t, streamed.Len(), 257<<10)
	assert.Equal(t, 1, strings.Count(streamed.String(), "Live output stops"))
}

func TestTimeoutSaysSoAndKeepsOutput(t *testing.T) {
	result := setUp(t).call(t.Context(), args{"command": "echo begun; sleep 600", "timeout_seconds": 2}, func(string) {})
	assert.Equal(t, tool.Result{Output: "begun\n[The command timed out after 2 s and was stopped.]", IsError: true}, result)
}

func TestCancellationSaysSoAndKeepsOutput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := setUp(t).call(ctx, args{"command": "echo begun; sleep 600"}, func(string) { cancel() })
	assert.Equal(t, tool.Result{Output: "begun\n[The command was cancelled.]", IsError: true}, result)
}

func TestBackgroundProcessOutlivesTheCall(t *testing.T) {
	f := setUp(t)
	// Once asked, it writes more than a pipe holds to the first call's output, and then answers.
	server := `mkfifo ask answer; { read -r <ask; head -c 3000000 /dev/zero && echo alive >answer; sleep 600; } & echo started`
	assert.Equal(t, tool.Result{Output: "started\n"}, f.run(server))
	assert.Equal(t, tool.Result{Output: "alive\n"}, f.run("echo >ask; cat answer"))
}

func TestBackgroundFloodDoesNotHangTheCall(t *testing.T) {
	result := setUp(t).run("echo started; yes &")
	assert.False(t, result.IsError)
	assert.True(t, strings.HasPrefix(result.Output, "started\n"))
}

//go:build unix

package demo_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/adapter/harness"
	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/model/demo"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/none"
	"rouse/runtime/sandbox/supervisor"
	"rouse/runtime/tool"
	"rouse/runtime/tool/files"
	"rouse/runtime/tool/shell"
	"rouse/runtime/transcript"
	"rouse/test/gittest"
	"rouse/test/need"
)

func TestMain(m *testing.M) {
	supervisor.Main()
	goleak.VerifyTestMain(m)
}

// record is a run's sink.
type record struct {
	transcript.Fold
	mu  sync.Mutex
	seq int
}

func (r *record) Emit(e event.Event) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.seq++
	r.Add(r.seq, e)
	return nil
}

func (r *record) Sync() (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.seq, nil
}

// steps lists the tools called, with "!" after those that failed.
func (r *record) steps() string {
	var steps []string
	for _, s := range r.Segments() {
		if s.Kind == transcript.KindTool {
			steps = append(steps, *s.ToolName+map[bool]string{true: "!"}[s.IsError])
		}
	}
	return strings.Join(steps, " ")
}

func sample(t *testing.T) string {
	need.Program(t, "git")
	dir := filepath.Join(t.TempDir(), "sample")
	require.NoError(t, demo.Sample(t.Context(), dir))
	return dir
}

func writing(tool.Tool) bool      { return true }
func reviewing(t tool.Tool) bool  { return t.ReadOnly }
func withoutTools(tool.Tool) bool { return false }

// play runs the demo in dir, and checks what holds for every run.
func play(t *testing.T, dir string, has func(tool.Tool) bool, env ...string) *record {
	need.Program(t, "bash")
	box, err := none.New().Open(t.Context(), sandbox.Spec{Writable: []string{dir}})
	require.NoError(t, err)
	defer func() { assert.NoError(t, box.Close()) }()
	env = append(env, "PATH="+os.Getenv("PATH"), "HOME="+t.TempDir(), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Demo", "GIT_AUTHOR_EMAIL=demo@example.com", "GIT_COMMITTER_NAME=Demo", "GIT_COMMITTER_EMAIL=demo@example.com")
	tools := append(files.Tools(dir, dir), shell.Tool(box, dir, env))

	var r record
	require.NoError(t, harness.New(harness.Options{}).Run(t.Context(), adapter.Request{
		Prompt: demo.Task, Model: demo.Model, Provider: demo.New(),
		Tools: slices.DeleteFunc(tools, func(t tool.Tool) bool { return !has(t) }),
		Loop:  adapter.Loop{Boundary: func(context.Context, bool) ([]adapter.Steer, error) { return nil, nil }},
	}, box, &r))
	assert.Regexp(t, `^I am a scripted demo, not a model\.`, r.Reply())
	assert.Contains(t, r.LastWords(), "ANTHROPIC_API_KEY")
	return &r
}

func TestDemoFixesTheSampleAndCreditsTheCaller(t *testing.T) {
	t.Parallel()
	const coAuthor = `O'Owner "$(false)" <owner@example.com>`
	dir := sample(t)
	r := play(t, dir, writing, "ROUSE_CO_AUTHORED_BY="+coAuthor)
	assert.Equal(t, "bash! read edit bash bash", r.steps())
	assert.Contains(t, r.LastWords(), "Fixed")
	for i, kind := range []transcript.SegmentKind{transcript.KindThinking, transcript.KindText} {
		s := r.Segments()[i]
		assert.Equal(t, kind, s.Kind)
		assert.Greater(t, s.ToSeq-s.FromSeq, 5, "it streams in pieces")
	}
	assert.Empty(t, gittest.Git(t, dir, "status", "--porcelain"))
	assert.Equal(t, coAuthor, gittest.Git(t, dir, "log", "-1", "--format=%(trailers:key=Co-Authored-By,valueonly)"))

	again := play(t, dir, writing)
	assert.Equal(t, "bash", again.steps())
	assert.Contains(t, again.LastWords(), "already passes")
	assert.Contains(t, play(t, dir, reviewing).LastWords(), "does not have the one bug")
	assert.Equal(t, "2", gittest.Git(t, dir, "rev-list", "--count", "HEAD"))
}

func TestDemoAddsNoTrailerWithoutACoAuthor(t *testing.T) {
	t.Parallel()
	dir := sample(t)
	play(t, dir, writing)
	assert.Equal(t, "Count every 400th year as a leap year", gittest.Git(t, dir, "log", "-1", "--format=%B"))
}

func TestDemoRunsNothingFromAnotherRepo(t *testing.T) {
	t.Parallel()
	dir := gittest.NewRepo(t, map[string]string{"test.sh": "touch ran\n"})
	before := gittest.Snapshot(t, dir)
	assert.Contains(t, play(t, dir, writing).LastWords(), "This is not the sample repo")
	assert.Contains(t, play(t, dir, reviewing).LastWords(), "may not be the sample repo")
	assert.Equal(t, before, gittest.Snapshot(t, dir))
}

func TestDemoReportsWhatReallyHappened(t *testing.T) {
	for name, c := range map[string]struct {
		files         map[string]string
		has           func(tool.Tool) bool
		steps, report string
	}{
		"review mode":  {nil, reviewing, "read", "There is a bug"},
		"no tools":     {nil, withoutTools, "", "I did nothing"},
		"broken test":  {map[string]string{"test.sh": "exit 7"}, writing, "bash!", "Exit code 7"},
		"another bug":  {map[string]string{"leap.sh": "is_leap() { false; }"}, writing, "bash! read", "not from the one bug"},
		"still fails":  {map[string]string{"test.sh": "echo FAIL; false"}, writing, "bash! read edit bash!", "committed nothing"},
		"commit fails": {map[string]string{".git/index.lock": ""}, writing, "bash! read edit bash bash!", "the commit failed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := sample(t)
			gittest.Write(t, dir, c.files)
			r := play(t, dir, c.has)
			assert.Equal(t, c.steps, r.steps())
			assert.Contains(t, r.LastWords(), c.report)
			assert.Equal(t, "1", gittest.Git(t, dir, "rev-list", "--count", "HEAD"))
		})
	}
}

func TestStoppedStreamEndsWithTheCause(t *testing.T) {
	ctx, stop := context.WithCancelCause(t.Context())
	defer stop(nil)
	cause := errors.New("stopped")
	var errs []error
	for _, err := range demo.New().Stream(ctx, model.Request{}) {
		errs = append(errs, err)
		stop(cause)
	}
	assert.Equal(t, []error{nil, cause}, errs)
}

func TestSampleIsMadeOnceAndThenLeftAlone(t *testing.T) {
	need.Program(t, "git")
	dir := t.TempDir()
	var makers errgroup.Group
	for range 4 {
		makers.Go(func() error { return demo.Sample(t.Context(), dir) })
	}
	require.NoError(t, makers.Wait())
	assert.Equal(t, "## main", gittest.Git(t, dir, "status", "--porcelain", "--branch"))
	gittest.Write(t, dir, map[string]string{"leap.sh": "changed"})
	before := gittest.Snapshot(t, dir)
	require.NoError(t, demo.Sample(t.Context(), dir))
	assert.Equal(t, before, gittest.Snapshot(t, dir))
}

func TestSampleReplacesNothing(t *testing.T) {
	need.Program(t, "git")
	parent := t.TempDir()
	gittest.Write(t, parent, map[string]string{"file": "mine", "dir/file": "mine"})
	before := gittest.Snapshot(t, parent)
	for _, name := range []string{"file", "dir"} {
		assert.Equal(t, fault.Conflict, fault.CodeOf(demo.Sample(t.Context(), filepath.Join(parent, name))), name)
	}
	assert.Equal(t, before, gittest.Snapshot(t, parent))
}

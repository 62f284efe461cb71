package clitest

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

// killed is the exit code of a process that a signal ended. A shell shows 130 for SIGINT.
const killed = -1

// behindProxy sends the user's requests through spoil, which may change each answer.
func (u *user) behindProxy(spoil func(*http.Response) error) {
	target, err := url.Parse(u.server.URL)
	require.NoError(u.t, err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: u.server.HTTP.Transport, ModifyResponse: spoil,
		ErrorLog: log.New(io.Discard, "", 0),
	})
	u.t.Cleanup(proxy.Close)
	u.env = append(u.env, "ROUSE_SERVER="+proxy.URL, "ROUSE_TOKEN="+u.server.Token)
}

func requireEveryEventOnce(t *testing.T, u *user, run *process) {
	seqs := run.objects().Strings("seq")
	require.Len(t, seqs, len(u.server.Finish(run.runID())))
	for i, seq := range seqs {
		require.Equal(t, strconv.Itoa(i+1), seq)
	}
}

func TestALostAnswerDoublesNoMessageAndDroppedStreamsNoEvent(t *testing.T) {
	u := newUser(t, scripted.Turns(rig.Shell("echo out"), scripted.Turn{Text: "Done."}))
	var sends, streams atomic.Int32
	u.behindProxy(func(answer *http.Response) error {
		if strings.HasPrefix(answer.Header.Get("Content-Type"), "text/event-stream") {
			streams.Add(1)
			answer.Body = struct {
				io.Reader
				io.Closer
			}{io.LimitReader(answer.Body, 700), answer.Body}
			return nil
		}
		defer answer.Body.Close()
		body, err := io.ReadAll(answer.Body)
		if bytes.Contains(body, []byte(`"sendMessage"`)) && sends.Add(1) == 1 {
			return io.ErrUnexpectedEOF
		}
		answer.Body = io.NopCloser(bytes.NewReader(body))
		return err
	})

	run := u.rouse(0, "run", "--json", "go")

	require.EqualValues(t, 2, sends.Load())
	require.Greater(t, streams.Load(), int32(2))
	require.Len(t, u.rouse(0, "runs", "--json").objects(), 1)
	requireEveryEventOnce(t, u, run)
}

func TestARunIsFollowedIntoItsRecoveryOnAServerThatCrashedAndCameBackAtAnotherAddress(t *testing.T) {
	u := newUser(t, scripted.Sequence(scripted.Turn{Text: "Working.", Hold: make(chan struct{})}, scripted.Turn{Text: "Recovered."}))
	u.server.Stop()
	options := rig.Options{Data: u.server.Data, Flags: []string{"--lease", "2s"}}
	crashing := rig.StartProcess(t, options)
	run := u.startHeld("--json", "go")

	crashing.Kill()
	run.await(run.stderr, "Lost the server")
	u.server = rig.Start(t, options)

	require.Contains(t, run.exits(0).stderr.String(), "PROCESS_LOST")
	lost := run.runID()
	seqs := append(u.server.Finish(lost).Strings("seq"), u.server.Finish(u.server.Recovery(lost)).Strings("seq")...)
	require.Equal(t, seqs, run.objects().Strings("seq"))
}

func TestASecondCtrlCLeavesAtOnce(t *testing.T) {
	u := newUser(t, holding(make(chan struct{})))
	var down atomic.Bool
	u.behindProxy(func(*http.Response) error {
		if down.Load() {
			return io.ErrUnexpectedEOF
		}
		return nil
	})
	run := u.startHeld("go")
	down.Store(true)

	run.interrupt()
	run.await(run.stderr, "Lost the server")
	run.await(run.stderr, "Press Ctrl-C again")
	run.interrupt()

	run.exits(killed)
}

func TestWithNoServerACommandSaysHowToStartOne(t *testing.T) {
	u := newUser(t, nil)
	for _, command := range [][]string{{"run", "hi"}, {"demo"}, {"runs"}, {"logs"}} {
		require.Contains(t, u.rouse(3, append(command, "--data", t.TempDir())...).stderr.String(), "`make run` or `rouse serve`")
	}
}

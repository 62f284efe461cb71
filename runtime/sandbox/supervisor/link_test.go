//go:build unix

package supervisor

import (
	"bytes"
	"encoding/binary"
	"net"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/sandbox"
)

type unusedLauncher struct{ Launcher }

func TestBinaryWithoutMainIsNotStartedAgain(t *testing.T) {
	box := OnOwnNetwork(unusedLauncher{}, &net.TCPAddr{})
	defer box.Close()
	_, err := box.Start(t.Context(), sandbox.Command{Program: "true"})
	assert.ErrorContains(t, err, "supervisor.Main")
}

func TestMalformedReportsFailTheWait(t *testing.T) {
	encode := func(r report) []byte {
		data, err := binary.Append(nil, binary.LittleEndian, r)
		require.NoError(t, err)
		return data
	}
	l := &link{cmd: &exec.Cmd{}}
	for _, data := range [][]byte{nil, {4}, encode(report{exited, -1}), encode(report{exited, 256}), encode(report{started, 0}), bytes.Repeat([]byte{0xff}, 1000)} {
		conn, remote, err := socketPair()
		require.NoError(t, err)
		_, err = remote.Write(data)
		require.NoError(t, err)
		require.NoError(t, remote.Close())
		p := &process{done: make(chan struct{})}
		l.follow(t.Context(), p, conn)
		_, err = p.Wait()
		assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err), "%x", data)
	}
}

func TestUnexpectedDescriptorsAreClosed(t *testing.T) {
	conn, remote, err := socketPair()
	require.NoError(t, err)
	defer conn.Close()
	sender, err := adoptSocket(remote)
	require.NoError(t, err)
	defer sender.Close()
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer w.Close()
	require.NoError(t, sendFiles(sender, r, r))
	require.NoError(t, r.Close())

	_, err = receiveFiles(conn, 1)
	require.ErrorContains(t, err, "wrong number")
	_, err = w.WriteString("x")
	assert.ErrorContains(t, err, "broken pipe")
}

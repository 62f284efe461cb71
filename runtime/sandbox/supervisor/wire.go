//go:build unix

package supervisor

import (
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"syscall"
)

// The supervisor greets the server with one byte on the control socket, and with
// its listener if it was asked for one. After that each byte from the server
// carries four descriptors: a socket for one command, and that command's stdio.
//
// On a command's socket the server sends the command and, once it has the PID,
// one byte; shutting down its side asks for a kill. The supervisor sends only
// reports, which have a fixed size and no text, because it lives among the
// agent's processes and is not trusted. It closes the socket when the process
// group is empty.
const (
	marker       = "--sandbox-supervisor"
	controlFD    = 3
	commandFiles = 4
)

type report struct {
	Kind  reportKind
	Value int32
}

type reportKind int32

const (
	started    reportKind = iota + 1 // Value is the PID
	badDir                           // Value is an errno
	badProgram                       // Value is an errno
	exited                           // Value is the exit code
)

// writeReport has nobody to tell of a failure: the server has stopped listening.
func writeReport(w io.Writer, kind reportKind, value int) {
	_ = binary.Write(w, binary.LittleEndian, report{kind, int32(value)})
}

func readReport(r io.Reader) (report, error) {
	var rep report
	err := binary.Read(r, binary.LittleEndian, &rep)
	return rep, err
}

func socketPair() (*net.UnixConn, *os.File, error) {
	// macOS has no SOCK_CLOEXEC, so forks wait until the flag is set.
	syscall.ForkLock.RLock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(fds[0])
		syscall.CloseOnExec(fds[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	theirs := os.NewFile(uintptr(fds[1]), "socket")
	ours, err := adoptSocket(os.NewFile(uintptr(fds[0]), "socket"))
	if err != nil {
		closeFiles(theirs)
		return nil, nil, err
	}
	return ours, theirs, nil
}

// adoptSocket closes file in every case.
func adoptSocket(file *os.File) (*net.UnixConn, error) {
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		return nil, err
	}
	socket, ok := conn.(*net.UnixConn)
	if !ok {
		_ = conn.Close()
		return nil, errors.New("not a Unix socket")
	}
	return socket, nil
}

func sendFiles(conn *net.UnixConn, files ...*os.File) error {
	var rights []byte
	if len(files) > 0 {
		fds := make([]int, len(files))
		for i, file := range files {
			fds[i] = int(file.Fd())
		}
		rights = syscall.UnixRights(fds...)
	}
	_, _, err := conn.WriteMsgUnix([]byte{0}, rights, nil)
	return err
}

// receiveFiles returns exactly count files, each closed on exec.
func receiveFiles(conn *net.UnixConn, count int) ([]*os.File, error) {
	oob := make([]byte, syscall.CmsgSpace(4*commandFiles))
	n, oobn, _, _, err := conn.ReadMsgUnix(make([]byte, 1), oob)
	if err != nil {
		return nil, err
	}
	if n == 0 {
		return nil, io.EOF
	}
	messages, err := syscall.ParseSocketControlMessage(oob[:oobn])
	if err != nil {
		return nil, err
	}
	var files []*os.File
	for _, message := range messages {
		fds, _ := syscall.ParseUnixRights(&message) // Other kinds of message carry none.
		for _, fd := range fds {
			files = append(files, os.NewFile(uintptr(fd), "received"))
		}
	}
	if len(files) != count {
		closeFiles(files...)
		return nil, errors.New("wrong number of descriptors")
	}
	return files, nil
}

func closeFiles(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

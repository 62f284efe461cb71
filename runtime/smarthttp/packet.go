// Package smarthttp speaks the parts of git's smart HTTP protocol that Rouse cannot leave to git.
package smarthttp

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// The two services, as they are named in URLs.
const (
	UploadPack  = "git-upload-pack"
	ReceivePack = "git-receive-pack"
)

const (
	flush       = "0000"
	lengthBytes = 4
	maxPacket   = 65520
)

func packet(payload string) string { return fmt.Sprintf("%04x%s", len(payload)+lengthBytes, payload) }

// Banner opens a service's advertisement in versions 0 and 1 of the protocol.
func Banner(service string) string { return packet("# service="+service+"\n") + flush }

// readLine returns "" for a flush packet. It reads nothing past the packet.
func readLine(r io.Reader) (string, error) {
	var head [lengthBytes]byte
	if _, err := io.ReadFull(r, head[:]); err != nil || string(head[:]) == flush {
		return "", err
	}
	length, err := strconv.ParseUint(string(head[:]), 16, 16)
	if err != nil || length <= lengthBytes+1 || length > maxPacket {
		return "", errors.New("a packet has a bad length")
	}
	payload := make([]byte, length-lengthBytes)
	_, err = io.ReadFull(r, payload)
	return strings.TrimSuffix(string(payload), "\n"), err
}

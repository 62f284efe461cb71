package smarthttp

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
)

var creation = strings.Repeat("0", 40) + " " + strings.Repeat("a", 40) + " refs/heads/x"

func TestAWaitingClientIsKeptAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		body := strings.NewReader(packet("shallow 1234\n") + packet(creation+"\x00 side-band-64k") + flush + "PACK")
		req, err := ReadRequest(body)
		require.NoError(t, err)
		rest, _ := io.ReadAll(body)
		assert.Equal(t, "PACK", string(rest))

		var out strings.Builder
		require.NoError(t, req.Reply(&out, func() Outcome {
			time.Sleep(time.Minute + time.Second)
			return Outcome{Rejected: map[string]string{"refs/heads/x": "no\nok\x1b"}}
		}))
		report := packet("unpack ok\n") + packet("ng refs/heads/x no ok \n") + flush
		assert.Equal(t, strings.Repeat("0005\x01", 12)+packet("\x01"+report)+flush, out.String())
	})
}

func TestAMalformedPushIsBadInput(t *testing.T) {
	for _, body := range []string{
		"", "zzzz", "0001", "0004", "ffff", "0100short", packet(creation), packet("push-cert\x00") + flush,
		packet(creation+" y") + flush, packet("--all"+creation[5:]) + flush, strings.Repeat(packet("shallow "+creation), 50_000) + flush,
	} {
		_, err := ReadRequest(strings.NewReader(body))
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), "%.40q", body)
	}
}

package transport

import (
	"encoding/json"
	"fmt"
	"net"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
)

// member is one subscriber, with the feed that its resolver serves.
type member struct {
	socketClient
	*feed
}

// attend returns once the subscriber has joined its audience.
func (f *fixture) attend(t *testing.T, token, query, variables string) member {
	c := f.dial(t, currentProtocol, nil)
	c.write(strings.Replace(initMessage, goodToken, token, 1))
	require.Equal(t, typeAck, c.read().Type)
	c.write(fmt.Sprintf(`{"type":"subscribe","id":"1","payload":{"query":%q,"variables":%s}}`, query, variables))
	m := member{c, <-f.feeds}
	m.get(0)
	return m
}

func (m member) get(seq int) result {
	m.events <- strconv.Itoa(seq)
	return parse[result](m.t, m.read().Payload)
}

func TestAnEventIsExecutedOnceForAllWhoAskTheSame(t *testing.T) {
	f := serve(t, Options{})
	const query = `subscription($after: Int!) { numbered(after: $after) { seq } }`
	ada, bob := f.attend(t, goodToken, query, `{"after":0}`), f.attend(t, otherToken, query, `{"after":7}`)
	f.rendered.Store(0)

	const events = maxSharedResults + 2
	for seq := 1; seq <= events; seq++ {
		require.JSONEq(t, fmt.Sprintf(`{"numbered":{"seq":%d}}`, seq), string(ada.get(seq).Data))
	}
	for seq := 1; seq <= events; seq++ {
		require.JSONEq(t, fmt.Sprintf(`{"numbered":{"seq":%d}}`, seq), string(bob.get(seq).Data))
	}
	assert.EqualValues(t, events+2, f.rendered.Load(), "only what is no longer kept is executed again")

	ada.revoke(fault.New(fault.Forbidden, "not a member"))
	assert.Equal(t, typeError, ada.read().Type)
	assert.JSONEq(t, `{"numbered":{"seq":1000}}`, string(bob.get(1000).Data))
	close(bob.events)
	assert.Equal(t, typeComplete, bob.read().Type)
	assert.Empty(t, f.handler.audiences.byKey)
}

func TestNoResultIsSharedThatCouldDiffer(t *testing.T) {
	for name, tc := range map[string]struct{ query, adas, bobs, adaGets, bobGets string }{
		"the viewer":       {`{ numbered { viewer } }`, `{}`, `{}`, `{"viewer":"ada"}`, `{"viewer":"bob"}`},
		"an error":         {`{ numbered { broken } }`, `{}`, `{}`, `{"broken":null}`, `{"broken":null}`},
		"the stream":       {`($n: Int!) { numbered(stream: $n) { seq } }`, `{"n":1}`, `{"n":2}`, `{"seq":1}`, `{"seq":1}`},
		"a nested value":   {`($v: Any) { numbered { echo(value: [$v]) } }`, `{"v":"a"}`, `{"v":"b"}`, `{"echo":["a"]}`, `{"echo":["b"]}`},
		"a directive":      {`($on: Boolean!) { numbered { ... @include(if: $on) { seq } } }`, `{"on":true}`, `{"on":false}`, `{"seq":1}`, `{}`},
		"a fragment's own": {`($v: Any) { numbered { ...F } } fragment F on Event { echo(value: $v) }`, `{"v":"a"}`, `{}`, `{"echo":"a"}`, `{"echo":null}`},
	} {
		t.Run(name, func(t *testing.T) {
			f := serve(t, Options{})
			ada, bob := f.attend(t, goodToken, "subscription"+tc.query, tc.adas), f.attend(t, otherToken, "subscription"+tc.query, tc.bobs)
			f.rendered.Store(0)
			assert.JSONEq(t, `{"numbered":`+tc.adaGets+`}`, string(ada.get(1).Data))
			assert.JSONEq(t, `{"numbered":`+tc.bobGets+`}`, string(bob.get(1).Data))
			assert.EqualValues(t, 2, f.rendered.Load())
		})
	}
}

func TestAnAudienceKeepsBoundedBytes(t *testing.T) {
	var a audience
	for seq, size := range []int{maxSharedBytes / 2, maxSharedBytes / 2, 1, 2 * maxSharedBytes} {
		_, err := a.shared(seq+1, func() (outcome, error) { return outcome{result: make([]byte, size), impersonal: true}, nil })
		require.NoError(t, err)
		assert.Len(t, a.results, []int{1, 2, 2, 1}[seq])
	}
}

func TestAMemberThatStopsReadingHoldsUpNoOther(t *testing.T) {
	f := serve(t, Options{})
	query := `subscription { numbered { seq echo(value: "` + strings.Repeat("x", 1<<15) + `") } }`
	stalled, healthy := f.attend(t, goodToken, query, `{}`), f.attend(t, otherToken, query, `{}`)
	// Far more than the kernel holds for the one that is not reading.
	for seq := 1; seq <= 512; seq++ {
		select {
		case stalled.events <- strconv.Itoa(seq):
		default:
		}
		require.Equal(t, seq, parse[struct{ Numbered struct{ Seq int } }](t, healthy.get(seq).Data).Numbered.Seq)
	}
	require.NoError(t, stalled.Close())
}

func TestResultsHeldForTheNextComeBeforeAnyEnd(t *testing.T) {
	eachStream(t, func(t *testing.T, subscribe subscriber) {
		f := serve(t, Options{KeepAlive: time.Hour})
		for code, failure := range map[string]error{"": nil, "FORBIDDEN": fault.New(fault.Forbidden, "not a member")} {
			next, _ := subscribe(t, f, `subscription { numbered { seq } }`)
			source := <-f.feeds
			source.more.Store(true)
			const events = 600
			go func() {
				for seq := range events {
					source.events <- strconv.Itoa(seq + 1)
				}
				source.fail(failure)
			}()
			for seq := range events {
				require.Equal(t, json.RawMessage(fmt.Sprintf(`{"numbered":{"seq":%d}}`, seq+1)), next().Data)
			}
			last := next()
			assert.Equal(t, code, last.code())
			assert.Nil(t, last.Data)
		}
	})
}

type recordingConn struct {
	net.Conn
	written []byte
}

func (c *recordingConn) Write(p []byte) (int, error) {
	c.written = append(c.written, p...)
	return len(p), nil
}

func TestOnlyTextFramesAreHeldAndOnlySoMany(t *testing.T) {
	const text, closing = "\x81\x01a", "\x88\x00"
	wire := new(recordingConn)
	conn := &batchingConn{Conn: wire}
	conn.more.Store(true)
	write := func(frame string) string {
		_, err := conn.Write([]byte(frame))
		require.NoError(t, err)
		return string(wire.written)
	}
	assert.Empty(t, write(text))
	assert.Equal(t, text+closing, write(closing))
	for range maxHeldBytes / len(text) {
		require.Equal(t, text+closing, write(text))
	}
	assert.Equal(t, text+closing+strings.Repeat(text, maxHeldBytes/len(text)+1), write(text))
}

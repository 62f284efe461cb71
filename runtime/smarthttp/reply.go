package smarthttp

import (
	"io"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
)

const (
	keepAliveEvery = 5 * time.Second
	maxLineBytes   = 2000

	reportBand, messageBand = "\x01", "\x02"
)

// Outcome is how a push ended.
type Outcome struct {
	// Rejected holds a reason for each ref that did not move.
	Rejected map[string]string
	// Messages are lines for git to print.
	Messages []string
}

// Reply runs work and writes its outcome to w, which must not buffer. Meanwhile it sends empty
// packets, so that nothing on the way takes a person's deliberation for a dead connection.
func (req Request) Reply(w io.Writer, work func() Outcome) error {
	if !req.sideband {
		_, err := io.WriteString(w, req.report(work()))
		return err
	}
	outcome := keepAlive(w, work)
	var out strings.Builder
	for _, message := range outcome.Messages {
		out.WriteString(packet(messageBand + oneLine(message) + "\n"))
	}
	for piece := range slices.Chunk([]byte(req.report(outcome)), maxPacket-lengthBytes-len(reportBand)) {
		out.WriteString(packet(reportBand + string(piece)))
	}
	_, err := io.WriteString(w, out.String()+flush)
	return err
}

func keepAlive(w io.Writer, work func() Outcome) Outcome {
	done := make(chan struct{})
	var ticking sync.WaitGroup
	defer ticking.Wait()
	defer close(done)
	ticking.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(keepAliveEvery):
				_, _ = io.WriteString(w, packet(reportBand)) // a client that has left ends work's context
			}
		}
	})
	return work()
}

func (req Request) report(outcome Outcome) string {
	var out strings.Builder
	out.WriteString(packet("unpack ok\n"))
	for _, command := range req.Commands {
		ref := command.Ref[:min(len(command.Ref), maxLineBytes)]
		if reason, rejected := outcome.Rejected[command.Ref]; rejected {
			out.WriteString(packet("ng " + ref + " " + oneLine(reason) + "\n"))
		} else {
			out.WriteString(packet("ok " + ref + "\n"))
		}
	}
	return out.String() + flush
}

// oneLine keeps text from ending its packet's line or driving a terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text[:min(len(text), maxLineBytes)])
}

package smarthttp

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Response sends each write at once. Until the first, an error can still take its place.
type Response struct {
	To http.ResponseWriter
	// Stall, if set, is how long one write may wait for the client.
	Stall time.Duration
	// Banner goes before the first write.
	Banner string

	contentType string
	begun       bool
}

// Answers says what the response is to: a request for the service's advertisement, or a call of the service.
func (r *Response) Answers(service string, advertise bool) {
	if r.contentType = "application/x-" + service + "-result"; advertise {
		r.contentType = "application/x-" + service + "-advertisement"
	}
}

// Begun is true from the first write on. After that, git's own protocol carries a failure or shows the cut.
func (r *Response) Begun() bool { return r.begun }

func (r *Response) Write(p []byte) (int, error) {
	control := http.NewResponseController(r.To)
	if r.Stall > 0 {
		_ = control.SetWriteDeadline(time.Now().Add(r.Stall))
	}
	if !r.begun {
		r.begun = true
		header := r.To.Header()
		header.Set("Content-Type", r.contentType)
		header.Set("Cache-Control", cmp.Or(header.Get("Cache-Control"), "no-cache"))
		if _, err := io.WriteString(r.To, r.Banner); err != nil {
			return 0, err
		}
	}
	n, err := r.To.Write(p)
	if err == nil {
		err = control.Flush()
	}
	return n, err
}

// WantsVersion2 reports whether the client asks for that version of the protocol.
func WantsVersion2(r *http.Request) bool {
	return slices.Contains(strings.Split(r.Header.Get("Git-Protocol"), ":"), "version=2")
}

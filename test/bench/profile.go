//go:build linux

package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"
)

// profiler saves one server's profiles. Without -profile it does nothing.
type profiler struct {
	address, prefix string
	windows         int
}

// profiler removes the profiles that an earlier run saved under the name.
func (b *bench) profiler(r *rouse, name string) *profiler {
	if b.profiles == "" {
		return &profiler{}
	}
	check(os.MkdirAll(b.profiles, 0o755))
	p := &profiler{address: r.logged(`Serving profiles at http://([^/]+)/`), prefix: filepath.Join(b.profiles, name)}
	for _, old := range must(filepath.Glob(p.prefix + ".*.pprof")) {
		check(os.Remove(old))
	}
	return p
}

// during writes NAME.cpu.N.pprof for the time that work takes, and NAME.heap.pprof as it ends.
func (p *profiler) during(work func()) {
	if p.address == "" {
		work()
		return
	}
	// A CPU profile is asked for with its length. Hanging up one way ends it early, and leaves the answer readable.
	conn := must(net.Dial("tcp", p.address)).(*net.TCPConn)
	defer conn.Close()
	must(fmt.Fprintf(conn, "GET /debug/pprof/profile?seconds=%.0f HTTP/1.1\r\nHost: %s\r\n\r\n", patience.Seconds(), p.address))
	time.Sleep(5 * tick)
	work()
	check(conn.CloseWrite())
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	check(err)
	defer response.Body.Close()
	expect(response.StatusCode == http.StatusOK, "the CPU profile was answered with %s", response.Status)
	p.windows++
	check(os.WriteFile(fmt.Sprintf("%s.cpu.%d.pprof", p.prefix, p.windows), must(io.ReadAll(response.Body)), 0o644))
	check(os.WriteFile(p.prefix+".heap.pprof", fetch(http.MethodGet, "http://"+p.address+"/debug/pprof/heap?gc=1", "", nil), 0o644))
}

// unprofiled is for the side of a row that is not Rouse.
var unprofiled = &profiler{}

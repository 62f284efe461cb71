//go:build linux

package main

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// floor is the benchmark's handle on a relay process.
type floor struct{ *process }

// startFloor starts a relay that stores each delta in the journal at a path, or nowhere if that is empty.
func (b *bench) startFloor(journal string) floor {
	return floor{b.start(exec.Command(must(os.Executable()), floorCommand, b.model.url, journal), `relaying at (http://\S+)\s`)}
}

func (f floor) broadcast(c *cue, subscribers int) []*listener {
	listeners := make([]*listener, subscribers)
	for i := range listeners {
		listeners[i] = listen(dial(f.url, ""), c)
	}
	fetch(http.MethodPost, f.url+"/play", "", c.prompt)
	return listeners
}

func (f floor) perform(c *cue) *listener { return f.broadcast(c, 1)[0] }

// relay is the least that a server can do with a delta: at most one insert, one frame, and one write for each subscriber.
type relay struct {
	modelURL string
	insert   *sql.Stmt

	mu sync.Mutex
	// waiting has the sockets that the next answer goes to.
	waiting []*websocket.Conn
}

func serveFloor(modelURL, journal string) error {
	r := &relay{modelURL: modelURL}
	if journal != "" {
		db, err := openSQLite(journal, durable)
		if err != nil {
			return err
		}
		if r.insert, err = db.Prepare(insertRows("journal_entries", 1, false)); err != nil {
			return err
		}
	}
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /graphql", r.admit)
	mux.HandleFunc("POST /play", r.play)
	fmt.Printf("relaying at http://%s\n", socket.Addr())
	return http.Serve(socket, mux)
}

func (r *relay) admit(w http.ResponseWriter, request *http.Request) {
	conn, err := (&websocket.Upgrader{Subprotocols: []string{"graphql-transport-ws"}}).Upgrade(w, request, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	r.mu.Lock()
	r.waiting = append(r.waiting, conn)
	err = conn.WriteJSON(vars{"type": "connection_ack"})
	r.mu.Unlock()
	for err == nil {
		_, _, err = conn.NextReader()
	}
}

func (r *relay) play(_ http.ResponseWriter, request *http.Request) {
	prompt, _ := io.ReadAll(request.Body)
	r.mu.Lock()
	defer r.mu.Unlock()
	audience := r.waiting
	r.waiting = nil
	go func() {
		if err := r.pass(string(prompt), audience); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}()
}

// frame is what Rouse sends for followRun.
const frame = `{"type":"next","id":"1","payload":{"data":{"runEvents":{"__typename":%q,"runID":%q,"seq":%d,"at":%q,%q:%q}}}}`

func (r *relay) pass(prompt string, audience []*websocket.Conn) error {
	answer, err := askModel(r.modelURL, prompt)
	if err != nil {
		return err
	}
	defer answer.Close()
	run := newFloorRun()
	tell := func(kind string, seq int, field, value string) error {
		message := fmt.Appendf(nil, frame, kind, run.id, seq, time.Now().UTC().Truncate(time.Microsecond).Format(time.RFC3339Nano), field, value)
		for _, conn := range audience {
			if err := conn.WriteMessage(websocket.TextMessage, message); err != nil {
				return err
			}
		}
		return nil
	}
	for {
		text, err := answer.next()
		switch {
		case errors.Is(err, io.EOF):
			return tell("DoneEvent", run.seq+1, "status", "COMPLETED")
		case err != nil:
			return err
		case text == "":
			continue
		}
		if row := run.row(text); r.insert != nil {
			if _, err := r.insert.Exec(row...); err != nil {
				return err
			}
		}
		if err := tell("TextEvent", run.seq, "text", text); err != nil {
			return err
		}
	}
}

// Package pgserver runs a throw-away Postgres on loopback. The server stops and
// its files go when the process that started it ends, even if that is killed.
package pgserver

import (
	"bufio"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	_ "github.com/lib/pq" // Registers the "postgres" driver.
)

// ErrNotInstalled means that Postgres's server programs were not found.
var ErrNotInstalled = errors.New("initdb is neither on PATH nor under /usr/lib/postgresql")

// keeper owns the server and the directory $1. It talks over its standard streams: it says
// "initialized", and then obeys each line: a port to start on, or "crash". It cleans up when its input ends.
const keeper = `
trap '' PIPE
trap 'pg_ctl stop -D data -m immediate >/dev/null 2>&1; cd /; rm -rf "$1"' EXIT
printf '%s\n' "$PASSWORD" >password
initdb -D data -U rouse --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync 2>&1 >/dev/null || exit
cat >>data/postgresql.conf <<END
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 300
shared_buffers = 32MB
fsync = $DURABLE
full_page_writes = $DURABLE
END
echo initialized
while read -r order; do
	if [ "$order" = crash ]; then
		pg_ctl stop -D data -m immediate -t 300 2>&1 >/dev/null || exit
		echo stopped
	else
		pg_ctl start -D data -w -t 300 -l log -o "-p $order" >/dev/null 2>&1 || { cat log; exit; }
		echo started
	fi
done
`

// Server is a running Postgres.
type Server struct {
	keeper   *exec.Cmd
	input    io.WriteCloser
	output   *bufio.Reader
	password string
	port     int
	durable  bool
}

// Start returns once the server accepts connections. It leaves no goroutine running.
func Start() (*Server, error) { return start(false) }

// StartDurable is Start for a server that syncs its writes to disk, as one in production does.
func StartDurable() (*Server, error) { return start(true) }

func start(durable bool) (*Server, error) {
	programs, err := findPrograms()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "rouse-postgres-")
	if err != nil {
		return nil, err
	}
	s := &Server{password: rand.Text(), durable: durable}
	output, err := s.startKeeper(programs, dir)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	s.output = bufio.NewReader(output)
	if err := s.boot(); err != nil {
		s.Stop()
		return nil, fmt.Errorf("start Postgres: %w", err)
	}
	return s, nil
}

// Stop returns once the server and its files are gone.
func (s *Server) Stop() {
	_ = s.input.Close()
	_ = s.keeper.Wait() // Its status is that of the read that met the end of its input.
}

// CreateDatabase returns the URL of a new, empty database, and a function that drops it.
func (s *Server) CreateDatabase() (url string, drop func() error, err error) {
	return s.create("template1")
}

// CopyDatabase is CreateDatabase for a copy of the one at a URL, to which nobody may be connected.
func (s *Server) CopyDatabase(original string) (url string, drop func() error, err error) {
	name, _, _ := strings.Cut(path.Base(original), "?")
	return s.create(name)
}

func (s *Server) create(template string) (url string, drop func() error, err error) {
	name := "db_" + strings.ToLower(rand.Text())
	if err := s.exec("CREATE DATABASE " + name + " TEMPLATE " + template); err != nil {
		return "", nil, err
	}
	return s.url(name), func() error { return s.exec("DROP DATABASE " + name + " WITH (FORCE)") }, nil
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://rouse:%s@127.0.0.1:%d/%s?sslmode=disable", s.password, s.port, database)
}

func (s *Server) exec(statement string) error {
	admin, err := sql.Open("postgres", s.url("postgres"))
	if err != nil {
		return err
	}
	defer admin.Close()
	_, err = admin.Exec(statement)
	return err
}

func (s *Server) startKeeper(programs, dir string) (output io.Reader, err error) {
	s.keeper = exec.Command("/bin/sh", "-c", keeper, "keeper", dir)
	s.keeper.Dir = dir
	s.keeper.Env = []string{"PATH=" + programs + ":/usr/bin:/bin", "LC_ALL=C", "PASSWORD=" + s.password, "DURABLE=" + strconv.FormatBool(s.durable)}
	// In a group of its own, the keeper outlives a signal to the tests' group.
	s.keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() == 0 {
		if s.keeper.SysProcAttr.Credential, err = giveToNobody(dir); err != nil {
			return nil, err
		}
	}
	if s.input, err = s.keeper.StdinPipe(); err != nil {
		return nil, err
	}
	if output, err = s.keeper.StdoutPipe(); err != nil {
		return nil, err
	}
	return output, s.keeper.Start()
}

// boot picks the port after initdb, which leaves others the least time to take it.
func (s *Server) boot() error {
	if err := await(s.output, "initialized\n"); err != nil {
		return err
	}
	free, err := s.freePort()
	if err != nil {
		return err
	}
	s.port = free.Addr().(*net.TCPAddr).Port
	if err := free.Close(); err != nil {
		return err
	}
	return s.Restart()
}

// freePort keeps a server that will be restarted below the ports that the kernel hands out, so that it gets its own back.
func (s *Server) freePort() (free net.Listener, err error) {
	if !s.durable {
		return net.Listen("tcp", "127.0.0.1:0")
	}
	for range 20 {
		if free, err = net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", 20_000+mathrand.N(10_000))); err == nil {
			break
		}
	}
	return free, err
}

// Crash stops the server at once, with no checkpoint.
func (s *Server) Crash() error { return s.order("crash", "stopped\n") }

// Restart follows Crash. It returns once the server has replayed its log, and accepts connections on the same port.
func (s *Server) Restart() error { return s.order(strconv.Itoa(s.port), "started\n") }

func (s *Server) order(line, answer string) error {
	if _, err := fmt.Fprintln(s.input, line); err != nil {
		return err
	}
	return await(s.output, answer)
}

// await reads up to the line. If the keeper ends first, the error is what it said.
func await(output *bufio.Reader, want string) error {
	var said strings.Builder
	for {
		line, err := output.ReadString('\n')
		if line == want {
			return nil
		}
		said.WriteString(line)
		if err != nil {
			return fmt.Errorf("%w after: %s", err, said.String())
		}
	}
}

// findPrograms returns the directory of initdb and pg_ctl. Debian keeps it off PATH.
func findPrograms() (string, error) {
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path), nil
	}
	paths, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(paths) == 0 {
		return "", ErrNotInstalled
	}
	return filepath.Dir(paths[len(paths)-1]), nil
}

// giveToNobody hands dir to an unprivileged user, since Postgres refuses to run as root.
func giveToNobody(dir string) (*syscall.Credential, error) {
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return nil, err
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return nil, err
	}
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, os.Chown(dir, uid, gid)
}

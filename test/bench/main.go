//go:build linux

// Command bench measures a rouse binary beside OpenCode and beside bare floors. docs/performance.md has the methods.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// The program starts itself again in two roles.
const (
	// workDirVariable is set for the copy that measures, which has a network of its own.
	workDirVariable = "ROUSE_BENCH_DIR"
	floorCommand    = "floor"
)

type row struct {
	name    string
	measure func(*bench)
}

var rows = []row{
	{"deltas", deltas},
	{"events", eventsOnSQLite},
	{"events-postgres", eventsOnPostgres},
	{"delay", delay},
	{"warm", warmStart},
	{"cold", coldStart},
	{"fanout", fanOut},
	{"idle", idleMemory},
	{"crowd", crowd},
	{"scale", scale},
}

type options struct {
	rouse, openCode, profiles string
	quick                     bool
	rows                      []row
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	if len(os.Args) == 4 && os.Args[1] == floorCommand {
		return serveFloor(os.Args[2], os.Args[3])
	}
	opts, err := parseFlags()
	if err != nil {
		return err
	}
	if dir := os.Getenv(workDirVariable); dir != "" {
		return measure(opts, dir)
	}
	return isolate()
}

func parseFlags() (opts options, err error) {
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	flag.StringVar(&opts.rouse, "rouse", "bin/rouse", "the `binary` to measure")
	flag.StringVar(&opts.openCode, "opencode", "test/clients/node_modules/.bin/opencode", "the peer's `binary`; if it is missing or empty, the peer is left out")
	flag.StringVar(&opts.profiles, "profile", "", "save the server's CPU and heap profiles for each row in this `directory`")
	flag.BoolVar(&opts.quick, "quick", false, "use small sizes, for tuning")
	only := flag.String("only", strings.Join(names, ","), "the `rows` to measure")
	flag.Parse()
	if flag.NArg() > 0 {
		return opts, fmt.Errorf("%q is not a flag", flag.Arg(0))
	}
	for name := range strings.SplitSeq(*only, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return opts, fmt.Errorf("there is no row %q; choose from %s", name, strings.Join(names, ", "))
		}
		opts.rows = append(opts.rows, rows[i])
	}
	if opts.rouse, err = program(opts.rouse); err != nil {
		return opts, fmt.Errorf("%w; run `make build`, or name a binary with -rouse", err)
	}
	opts.openCode, _ = program(opts.openCode)
	return opts, nil
}

// program never looks on PATH, where a copy could be another version or signed in to an account.
func program(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return exec.LookPath(path)
}

// isolate runs the benchmark where loopback is the only network, so that the peer can reach no
// other and needs no relay to reach the model. It outlives an interrupt, to remove the files.
func isolate() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "rouse-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var disk unix.Statfs_t
	if err := unix.Statfs(dir, &disk); err != nil {
		return err
	}
	if disk.Type == unix.TMPFS_MAGIC {
		return fmt.Errorf("%s is in memory, where no commit is durable; set TMPDIR to a directory on a disk", os.TempDir())
	}
	inner := exec.Command("bwrap", append([]string{"--dev-bind", "/", "/", "--unshare-net", "--die-with-parent", self}, os.Args[1:]...)...)
	inner.Env = append(os.Environ(), workDirVariable+"="+dir)
	inner.Stdout, inner.Stderr = os.Stdout, os.Stderr
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	if err := inner.Start(); err != nil {
		return fmt.Errorf("bubblewrap is needed: %w", err)
	}
	go func() {
		<-signals
		_ = inner.Process.Kill()
	}()
	if inner.Wait() != nil {
		return errors.New("not every row was measured")
	}
	return nil
}

package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime"
	"rouse/runtime/secret"
	"rouse/runtime/worktree"
	"rouse/store"
)

// remoteTimeout bounds each check that waits for another machine.
const remoteTimeout = 20 * time.Second

// Health is how a check came out.
type Health string

const (
	Healthy Health = "ok"
	// Absent is an optional part that is not installed.
	Absent Health = "-"
	// Doubtful means that the server works, but less well or less safely, or that the check could not tell.
	Doubtful Health = "warn"
	Broken   Health = "FAIL"
)

// Finding is the result of one check. Unless it is healthy, its text includes the remedy.
type Finding struct {
	Subject string
	Health  Health
	Text    string
}

type doctor struct {
	config Config
	host   Host
	report func(Finding)
}

// Examine checks what Start would need, and goes on past a failure. It leaves the data
// directory and the database as they were, and works while a server is using them. The config has been validated.
func Examine(ctx context.Context, config Config, host Host, report func(Finding)) {
	d := &doctor{config, host, report}
	hasGit := d.checkGit(ctx)
	d.checkSandbox(ctx)
	d.checkDataDir(ctx, hasGit)
	db, readable := d.checkDatabase(ctx)
	if db != nil {
		defer db.Close()
	}
	if secrets := d.checkSecretKey(); readable {
		d.checkProviders(ctx, db, secrets)
	} else {
		d.say("provider", Doubtful, "not checked; mend the database first")
	}
	d.checkForge(ctx)
	d.checkAdapters(ctx)
}

func (d *doctor) say(subject string, health Health, format string, args ...any) {
	d.report(Finding{subject, health, strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "; ")})
}

func (d *doctor) checkGit(ctx context.Context) (works bool) {
	// With a backend named and a directory that exists, Open only checks git.
	_, err := worktree.Open(ctx, string(filepath.Separator), domain.WorktreeClone)
	var version []byte
	if err == nil {
		version, err = exec.CommandContext(ctx, "git", "version").Output()
	}
	if err != nil {
		d.say("git", Broken, "%v", err)
		return false
	}
	d.say("git", Healthy, "%s", strings.TrimSpace(string(version)))
	return true
}

func (d *doctor) checkSandbox(ctx context.Context) {
	const unconfined = "agents can do whatever this user can"
	switch backend, why, err := chooseSandbox(ctx, d.config.Sandbox); {
	case err != nil:
		d.say("sandbox", Broken, "%v", err)
	case why != "":
		d.say("sandbox", Doubtful, "none, so %s: %s", unconfined, why)
	case backend.Name() == domain.SandboxNone:
		d.say("sandbox", Doubtful, "off, so %s; leave out --sandbox off to confine them", unconfined)
	default:
		d.say("sandbox", Healthy, "%s refused a forbidden write in a real box", strings.ToLower(string(backend.Name())))
	}
}

// checkDataDir works in a stand-in for the data directory, on the same filesystem.
func (d *doctor) checkDataDir(ctx context.Context, hasGit bool) {
	nearest := d.config.Data
	for isMissing(nearest) && filepath.Dir(nearest) != nearest {
		nearest = filepath.Dir(nearest)
	}
	standIn, err := os.MkdirTemp(nearest, ".rouse-doctor-")
	if err != nil {
		d.say("data", Broken, "cannot write in %s (%v); make it a directory of this user's, or name another with --data", nearest, errors.Unwrap(err))
		d.say("worktrees", Doubtful, "not checked; mend the data directory first")
		return
	}
	defer os.RemoveAll(standIn)
	if _, err := readFormat(d.config.Data); err != nil {
		d.say("data", Broken, "%v", err)
	} else if nearest == d.config.Data {
		d.say("data", Healthy, "%s", d.config.Data)
	} else {
		d.say("data", Healthy, "%s will be made at the first start", d.config.Data)
	}
	if hasGit {
		d.checkWorktrees(ctx, standIn)
	} else {
		d.say("worktrees", Doubtful, "not checked; install git first")
	}
}

func (d *doctor) checkWorktrees(ctx context.Context, standIn string) {
	const choiceFile = "worktree-backend.json"
	recorded, err := os.ReadFile(filepath.Join(d.config.Data, choiceFile))
	if err == nil {
		err = os.WriteFile(filepath.Join(standIn, choiceFile), recorded, 0o600)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		d.say("worktrees", Broken, "%v; run this as the server's user", err)
		return
	}
	switch manager, err := worktree.Open(ctx, standIn, worktreeBackend(d.config.Worktrees)); {
	case err != nil:
		d.say("worktrees", Broken, "%s", strings.ReplaceAll(err.Error(), standIn, d.config.Data))
	case manager.Warning() != "":
		d.say("worktrees", Doubtful, "%s", manager.Warning())
	default:
		d.say("worktrees", Healthy, "the %s backend", strings.ToLower(string(manager.Backend())))
	}
}

// checkDatabase returns no database if that has still to be set up.
func (d *doctor) checkDatabase(ctx context.Context) (db *store.DB, readable bool) {
	ctx, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	found, err := store.Inspect(ctx, d.config.Data, d.config.Database)
	switch {
	case fault.CodeOf(err) == fault.Unavailable && d.config.Database == "":
		d.say("database", Broken, "%v; check who owns the file, or restore it from a backup", err)
	case fault.CodeOf(err) == fault.Unavailable:
		d.say("database", Broken, "%v; check that Postgres is running, and the user, password, database and sslmode in --database", err)
	case err != nil:
		d.say("database", Broken, "%v", err)
	case found.DB == nil:
		d.say("database", Healthy, "%s will be set up at the first start", found.Where)
	case found.Version < found.Known:
		d.say("database", Healthy, "%s, schema %d, which the next start migrates to %d", found.Where, found.Version, found.Known)
	default:
		d.say("database", Healthy, "%s, schema %d", found.Where, found.Version)
	}
	return found.DB, err == nil
}

// checkSecretKey returns nil unless there is a key.
func (d *doctor) checkSecretKey() *secret.Box {
	given, source := d.host.Getenv(secretKeyVariable), secretKeyVariable
	if given == "" {
		if source = filepath.Join(d.config.Data, secretKeyFile); isMissing(source) {
			d.say("secret key", Healthy, "none yet: the next start makes %s", source)
			return nil
		}
	}
	box, err := secret.Open(d.config.Data, given)
	switch _, unreadable := errors.AsType[*fs.PathError](err); {
	case unreadable:
		d.say("secret key", Broken, "%v; let this user read it, or set %s", err, secretKeyVariable)
	case err != nil:
		d.say("secret key", Broken, "%v", err)
	default:
		d.say("secret key", Healthy, "in %s", source)
	}
	return box
}

func (d *doctor) checkForge(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	broker, err := d.config.forge(d.host.Getenv)
	var working string
	if err == nil {
		working, err = broker.Check(ctx)
	}
	if working != "" {
		d.say("forge", Healthy, "%s", working)
	}
	switch _, unreadable := errors.AsType[*fs.PathError](err); {
	case unreadable:
		d.say("forge", Broken, "%v; name a key file that this user can read", err)
	case errors.Is(err, context.DeadlineExceeded):
		d.say("forge", Broken, "no answer in %v; check --github-url and the network", remoteTimeout)
	case err != nil:
		d.say("forge", Broken, "%v", err)
	}
}

// checkAdapters expects a program to be there only if a flag names it.
func (d *doctor) checkAdapters(ctx context.Context) {
	drivers, err := d.config.drivers(d.host)
	if err != nil {
		d.say("adapter", Broken, "%v", err)
		return
	}
	for _, info := range runtime.DescribeAdapters(ctx, drivers, false) {
		named := slices.ContainsFunc(d.config.AgentCommand, func(flag string) bool { return strings.HasPrefix(flag, info.Name+"=") })
		switch {
		case info.Problem != nil && named:
			d.say("adapter", Broken, "%s: %s", info.Name, *info.Problem)
		case info.Problem != nil:
			d.say("adapter", Absent, "%s (optional): %s", info.Name, *info.Problem)
		case info.Adapter == domain.AdapterHarness:
			d.say("adapter", Healthy, "%s: built in", info.Name)
		case info.Version == nil:
			d.say("adapter", Doubtful, "%s: installed, but it gives no version; check that it starts, by running it with --version", info.Name)
		default:
			d.say("adapter", Healthy, "%s: %s", info.Name, *info.Version)
		}
	}
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

package runtime

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/exchange"
)

// The names of the adapters that every node has.
const (
	HarnessName  = "harness"
	ClaudeName   = "claude-code"
	OpenCodeName = "opencode"
	GeminiName   = "gemini"
)

// askVersionAgainAfter is how long a failure to learn a version is remembered.
const askVersionAgainAfter = time.Minute

// Driver is an adapter as the server's owner has set it up.
type Driver struct {
	adapter.Adapter
	Kind domain.Adapter
	// Env is what its processes start from. A model credential in it pays for its runs instead.
	Env map[string]string
	// OwnLogin lets its program hold a credential and talk to its vendor by itself.
	OwnLogin bool

	versions sync.Map
}

// driverName is the key of an agent's adapter in Parts.Drivers.
func driverName(agent *ent.Agent) string {
	switch {
	case agent.Adapter == domain.AdapterHarness:
		return HarnessName
	case agent.Adapter == domain.AdapterClaudeCode:
		return ClaudeName
	case agent.AcpAgent == nil:
		return OpenCodeName
	}
	return *agent.AcpAgent
}

func (d *Dispatcher) driverOf(r *ent.Run) (*Driver, error) {
	if driver := d.parts.Drivers[r.Program]; driver != nil && driver.Kind == r.Adapter {
		return driver, nil
	}
	return nil, fault.New(fault.AdapterMissing, "the server knows no ACP agent named %q: its owner can register one with --agent-command", r.Program)
}

// isProgram is false for an agent that runs inside the server.
func (d *Driver) isProgram() bool { return len(d.Capabilities().Command) > 0 }

func (d *Driver) locate() (adapter.Program, error) {
	return adapter.Locate(d.Capabilities().Command, d.Env["PATH"])
}

// DescribeAdapters reports on each driver, from what it can do and from whether there is a sandbox.
func DescribeAdapters(ctx context.Context, drivers map[string]*Driver, confined bool) []*exchange.AdapterInfo {
	var infos []*exchange.AdapterInfo
	var asking sync.WaitGroup
	for _, name := range slices.Sorted(maps.Keys(drivers)) {
		driver := drivers[name]
		can := driver.Capabilities()
		info := &exchange.AdapterInfo{Adapter: driver.Kind, Name: name, Installed: true, Steers: can.Steers}
		if !driver.OwnLogin {
			info.Providers = can.Providers
		}
		for _, promise := range promises(can, confined, driver.OwnLogin) {
			if promise.holds {
				info.Enforces = append(info.Enforces, promise.text)
			} else {
				info.CannotEnforce = append(info.CannotEnforce, promise.text)
			}
		}
		if driver.isProgram() {
			asking.Go(func() { driver.inspect(ctx, info) })
		}
		infos = append(infos, info)
	}
	asking.Wait()
	return infos
}

// inspect asks each installation for its version once, since a program can take seconds to answer.
func (d *Driver) inspect(ctx context.Context, info *exchange.AdapterInfo) {
	program, err := d.locate()
	if err != nil {
		info.Installed, info.Problem = false, new(err.Error())
		return
	}
	var identity strings.Builder
	for _, word := range append([]string{program.Path}, program.Args...) {
		if file, err := os.Stat(word); err == nil {
			fmt.Fprintln(&identity, word, file.Size(), file.ModTime())
		}
	}
	ask, _ := d.versions.LoadOrStore(identity.String(), sync.OnceValue(func() string {
		// Not every ACP agent takes --version, and one that does not can still run.
		version, err := program.Version(context.WithoutCancel(ctx), d.Env["PATH"])
		if err != nil {
			time.AfterFunc(askVersionAgainAfter, func() { d.versions.Delete(identity.String()) })
		}
		return version
	}))
	if version := ask.(func() string)(); version != "" {
		info.Version = &version
	}
}

type promise struct {
	text  string
	holds bool
}

func promises(can adapter.Capabilities, confined, ownLogin bool) []promise {
	return []promise{
		{"Every tool call is judged by the guardrails before it runs.", can.GatesTools},
		{"Its environment holds no model key.", !ownLogin},
		{"Every model request is metered by the server.", !ownLogin},
		{"A push to origin is checked, and approved commit by commit.", true},
		{"Its processes can write only to the conversation's own directories.", confined},
		{"Its processes cannot read the data directory or the server user's home.", confined},
		{"Its processes reach the network only through the gateway.", confined},
		{"What a script or a build tool goes on to do is judged by the guardrails.", false},
	}
}

package runtime

import (
	"maps"
	"slices"

	"rouse/domain"
	"rouse/runtime/adapter"
)

// AdapterInfo says what holds for an adapter's runs on this node.
type AdapterInfo struct {
	Adapter                 domain.Adapter
	Enforces, CannotEnforce []string
}

// Adapters reports on each adapter, from what it can do and from the sandbox in use.
func (d *Dispatcher) Adapters() []*AdapterInfo {
	var infos []*AdapterInfo
	for _, name := range slices.Sorted(maps.Keys(d.parts.Adapters)) {
		info := &AdapterInfo{Adapter: name}
		for _, promise := range promises(d.parts.Adapters[name].Capabilities(), d.confined()) {
			if promise.holds {
				info.Enforces = append(info.Enforces, promise.text)
			} else {
				info.CannotEnforce = append(info.CannotEnforce, promise.text)
			}
		}
		infos = append(infos, info)
	}
	return infos
}

type promise struct {
	text  string
	holds bool
}

func promises(can adapter.Capabilities, confined bool) []promise {
	return []promise{
		{"Every tool call is judged by the guardrails before it runs.", can.GatesTools},
		{"Its environment holds no model key or forge credential.", true},
		{"A push to origin is checked, and approved commit by commit.", true},
		{"Its processes can write only to the conversation's own directories.", confined},
		{"Its processes cannot read the data directory or the server user's home.", confined},
		{"Its processes reach the network only through the gateway.", confined},
		{"What a script or a build tool goes on to do is judged by the guardrails.", false},
	}
}
